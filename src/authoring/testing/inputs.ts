import path from "node:path";
import { pointAt } from "../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { Documents } from "../../eval/documents.js";
import type { LibraryOptions } from "../../rules/load.js";
import { listFiles, readInputFile } from "../../sources/node/inputs.js";
import { openDocuments } from "../../sources/node/open.js";

export const TEST_FILE = /\.test\.ya?ml$/i;

/** A path in a test file, from the current folder. */
function pathOf({ spelling, source }: YamlNode): string {
  return path.isAbsolute(spelling) ? spelling : path.join(path.dirname(source.name), spelling);
}

/** The files that tests name. An error in finding one points at the test. */
export class Inputs {
  readonly limits: Limits;
  /** Those that every test has. */
  readonly libraries: LibraryOptions["libraries"];
  /** Tests that follow one another often start from one bundle, and an archive is slow to open. */
  private latest: { readonly path: string; readonly documents: Documents } | undefined;

  constructor(options: LimitOptions & LibraryOptions) {
    this.limits = limitsOf(options);
    this.libraries = options.libraries;
  }

  /** A file has one name, however it is reached, so that coverage counts its outcomes once. */
  sources(node: YamlNode): Source[] {
    try {
      const files = listFiles(pathOf(node)).filter((file) => !TEST_FILE.test(file));
      return files.map((file) => readInputFile(file, this.limits, path.relative(".", file)));
    } catch (error) {
      throw pointAt(error, node.span);
    }
  }

  async documents(node: YamlNode): Promise<Documents> {
    const name = pathOf(node);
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
