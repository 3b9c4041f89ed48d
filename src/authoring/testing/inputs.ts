import path from "node:path";
import { pointAt } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { Documents } from "../../eval/documents.js";
import { listFiles, readFileSource } from "../../sources/node/inputs.js";
import { openDocuments } from "../../sources/node/open.js";
import type { Reference } from "./test-file.js";

export const TEST_FILE = /\.test\.ya?ml$/i;

/** The files that tests name. An error in finding one points at the test. */
export class Inputs {
  readonly limits: Limits;
  /** Tests that follow one another often start from one bundle, and an archive is slow to open. */
  private latest: { readonly path: string; readonly documents: Documents } | undefined;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  /** A file has one name, however it is reached, so that coverage counts its outcomes once. */
  sources({ path: name, node }: Reference): Source[] {
    try {
      const files = listFiles(name).filter((file) => !TEST_FILE.test(file));
      return files.map((file) => readFileSource(file, this.limits, path.relative(".", file)));
    } catch (error) {
      throw pointAt(error, node.span);
    }
  }

  async documents({ path: name, node }: Reference): Promise<Documents> {
    try {
      if (this.latest?.path !== name) {
        this.latest = { path: name, documents: await openDocuments(name, { limits: this.limits }) };
      }
      return this.latest.documents;
    } catch (error) {
      throw pointAt(error, node.span);
    }
  }
}
