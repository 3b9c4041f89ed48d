import { pointAt } from "../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { Documents } from "../../eval/documents.js";
import type { LibraryOptions } from "../../rules/load.js";

export const TEST_FILE = /\.test\.ya?ml$/i;

/** Where the files that tests name are: on disk, or in memory. */
export interface FileSystem {
  /** The path of what is written as `name` in the file `from`. */
  resolve(name: string, from: string): string;
  /** A file stands for itself, and a folder for the YAML and JSON files below it. */
  list(path: string): string[];
  /** A file has one name, however it is reached, so that coverage counts its outcomes once. */
  read(path: string, limits: Limits): Source;
  open(path: string, limits: Limits): Promise<Documents>;
}

/** The files that tests name. An error in finding one points at the test. */
export class Inputs {
  readonly limits: Limits;
  /** Those that every test has. */
  readonly libraries: LibraryOptions["libraries"];
  private readonly files: FileSystem;
  /** Tests that follow one another often start from one bundle, and an archive is slow to open. */
  private latest: { readonly path: string; readonly documents: Documents } | undefined;

  constructor(files: FileSystem, options: LimitOptions & LibraryOptions) {
    this.files = files;
    this.limits = limitsOf(options);
    this.libraries = options.libraries;
  }

  private pathOf({ spelling, source }: YamlNode): string {
    return this.files.resolve(spelling, source.name);
  }

  sources(node: YamlNode): Source[] {
    try {
      const files = this.files.list(this.pathOf(node)).filter((file) => !TEST_FILE.test(file));
      return files.map((file) => this.files.read(file, this.limits));
    } catch (error) {
      throw pointAt(error, node.span);
    }
  }

  async documents(node: YamlNode): Promise<Documents> {
    const name = this.pathOf(node);
    try {
      if (this.latest?.path !== name) {
        this.latest = { path: name, documents: await this.files.open(name, this.limits) };
      }
      return this.latest.documents;
    } catch (error) {
      throw pointAt(error, node.span);
    }
  }
}
