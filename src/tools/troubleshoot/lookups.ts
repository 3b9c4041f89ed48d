import type { KwhenError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { Budget } from "../../base/values/budget.js";
import type { Collection, Documents } from "../../eval/documents.js";

/** The path or glob of a file, or the gap in a kind's objects. */
export type Missing = string | KwhenError;

/** The documents as one analyzer sees them. They note all that it asks for and that is not there. */
export class Lookups {
  readonly name: string;
  readonly sourceType: Documents["sourceType"];
  /** Whether it has asked for anything that is there. */
  hasFound = false;
  private readonly documents: Documents;
  private readonly latestFile: Map<string, Source | undefined>;
  private readonly noted = new Map<string, Missing>();
  private firstOptional: Missing | undefined;
  private isOptional = false;

  constructor(documents: Documents, latestFile: Map<string, Source | undefined>) {
    this.name = documents.name;
    this.sourceType = documents.sourceType;
    this.documents = documents;
    this.latestFile = latestFile;
  }

  file(path: string): Source | undefined {
    // An analyzer that may read a file with stand-ins for its secrets must not hand it on to one that may not.
    const key = `${this.documents.marksAreText} ${path}`;
    if (!this.latestFile.has(key)) {
      this.latestFile.clear();
      this.latestFile.set(key, this.documents.file(path));
    }
    const source = this.latestFile.get(key);
    this.noteAnswer(source !== undefined, source ? undefined : path);
    return source;
  }

  glob(pattern: string, budget?: Budget): readonly string[] {
    const paths = this.documents.glob(pattern, budget);
    this.noteAnswer(paths.length > 0, paths.length > 0 ? undefined : pattern);
    return paths;
  }

  collection(kind: string, namespace?: string): Collection {
    const collection = this.documents.collection(kind, namespace);
    this.noteAnswer(!collection.gap || collection.batches.length > 0, collection.gap);
    return collection;
  }

  expect(paths: readonly string[]): void {
    this.documents.expect(paths);
  }

  /** Runs `read`, for data that the analyzer can do without, or that may be in one of several places. */
  optional<Result>(read: () => Result): Result {
    const wasOptional = this.isOptional;
    this.isOptional = true;
    try {
      return read();
    } finally {
      this.isOptional = wasOptional;
    }
  }

  noteMissing(missing: Missing): void {
    this.noted.set(typeof missing === "string" ? missing : missing.message, missing);
  }

  /** What was optional counts too, if nothing at all was found. */
  get missing(): Missing[] {
    if (this.noted.size > 0 || this.hasFound) return [...this.noted.values()];
    return this.firstOptional === undefined ? [] : [this.firstOptional];
  }

  private noteAnswer(isFound: boolean, missing: Missing | undefined): void {
    this.hasFound ||= isFound;
    if (missing === undefined) return;
    if (this.isOptional) this.firstOptional ??= missing;
    else this.noteMissing(missing);
  }
}
