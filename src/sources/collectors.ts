// What a spec's collector is to a live cluster: the files that it saves, the rights that it needs and how it gets them.
import { KwhenError } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import type { DataMap } from "../base/values/data.js";
import type { Documents } from "../eval/documents.js";
import { globsOverlap } from "./glob.js";
import { segmentsInside } from "./tree.js";

/** One rule of a Role. */
export interface Right {
  /** Empty for the core group. */
  readonly group: string;
  /** `pods`, or `pods/log`. */
  readonly resource: string;
  readonly verbs: readonly ("get" | "list")[];
  /** Absent for all namespaces, and for a cluster-scoped resource. */
  readonly namespace?: string | undefined;
  /** Absent for all objects. */
  readonly names?: readonly string[] | undefined;
}

export interface TextRequest {
  readonly path: string;
  /** The rest is not wanted. */
  readonly bytes?: number | undefined;
  /** The status by which the server says that there is no such text. */
  readonly statusIfAbsent?: number | undefined;
}

/** The GET requests that a collector may send. Each failure is a `KwhenError`. */
export interface ClusterApi {
  list(path: string, selector: readonly string[]): Promise<DataMap[]>;
  /** Undefined if there is no such object. */
  object(path: string): Promise<DataMap | undefined>;
  text(request: TextRequest): Promise<string | undefined>;
}

/** Something that is fetched when a rule first reads it. */
export interface Pending<Value> {
  /** For people. */
  readonly what: string;
  /** Where Troubleshoot says that it failed. */
  readonly errorsFile?: string | undefined;
  fetch(api: ClusterApi): Promise<Value>;
}

/** Its text is undefined if it turns out not to be there. */
export interface PendingFile extends Pending<string | undefined> {
  readonly path: string;
  /** Another path, which is a link to this one. */
  readonly link?: string;
  /** Its text is somebody else's, so it may hold anything. */
  readonly mayHoldSecrets?: boolean;
}

export interface Collector {
  readonly kind: string;
  /** Globs of the files that it may save. A last `**` stands for any depth. */
  readonly saves: readonly string[];
  readonly rights: readonly Right[];
  /** Absent if only Troubleshoot can run it, and an error if its settings cannot be used. */
  readonly files?: Pending<readonly PendingFile[]> | KwhenError | undefined;
}

/** What a live cluster's `file` gives for a collector's file. */
export interface CollectorFile extends Source {
  /** The path at which a bundle has its text. It is not `name` if that is a link. */
  readonly savedAt: string;
  readonly mayHoldSecrets: boolean;
}

export const isCollectorFile = (source: Source): source is CollectorFile => "savedAt" in source;

export class CollectorFailure extends KwhenError {
  readonly errorsFile: string | undefined;

  constructor(failure: KwhenError, errorsFile: string | undefined) {
    super(failure.code, failure.message, failure);
    this.errorsFile = errorsFile;
  }
}

/** Whether the error says only that kwhen does not collect a file from a live cluster. */
export const needsTroubleshoot = ({ code }: KwhenError): boolean =>
  code === "needs-bundle" || code === "needs-collector";

/** Those that may save a file which the glob matches. */
export function collectorsSaving(glob: string, collectors: readonly Collector[]): Collector[] {
  const wanted = segmentsInside(glob);
  return collectors.filter(({ saves }) => saves.some((saved) => globsOverlap(saved.split("/"), wanted)));
}

export interface RunsCollectors {
  withCollectors(collectors: () => readonly Collector[]): Documents;
}

export const runsCollectors = (documents: Documents): documents is Documents & RunsCollectors =>
  "withCollectors" in documents;
