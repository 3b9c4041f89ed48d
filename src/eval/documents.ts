import { attempt, KwhenError } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import type { Budget } from "../base/values/budget.js";
import type { DataMap } from "../base/values/data.js";
import type { Time } from "../base/values/time.js";

/** Where `file` finds the server's version, as `{info: {gitVersion}, string}`, in any source that knows it. */
export const SERVER_VERSION_FILE = "cluster-info/cluster_version.json";
/** Where `file` finds API discovery, as an array of resource lists, in any source that knows it. */
export const DISCOVERY_FILE = "cluster-resources/resources.json";
/** Where `file` finds the API groups with their versions, even those whose resources could not be listed. */
export const API_GROUPS_FILE = "cluster-resources/groups.json";

/** A kind of Kubernetes object, as API discovery describes it. */
export interface Kind {
  /** `Deployment` */
  readonly kind: string;
  /** `apps`; empty for the core group. */
  readonly group: string;
  /** `deployments` */
  readonly plural: string;
  readonly namespaced: boolean;
}

/**
 * The objects of one kind that one file holds. Parsing waits for `read`, so that a caller can take a file at a time.
 */
export interface Batch {
  /** Where they come from, for people: the path in a bundle, a manifest's name, or the API's path. */
  readonly origin: string;
  /** Each has its `kind` and `apiVersion`. They are shared, so nobody may change them. */
  read(): readonly DataMap[];
}

export interface Collection {
  readonly kind: Kind;
  /** In the order of their origins. None, and no gap, where a bundle has no file but shows that there is no object. */
  readonly batches: readonly Batch[];
  /**
   * Why there may be more objects than the batches hold. Its code is `not-collected` where the source has nothing to
   * say, and `collection-failed` where it was asked and could not answer.
   */
  readonly gap?: KwhenError | undefined;
}

/**
 * What rules can see of a cluster: a support bundle, manifests, objects in memory or a live API server.
 *
 * Reading is synchronous. A source that must fetch first (an archive, a cluster) notes what was asked for, counts a
 * miss and throws; `withDocuments` then loads what was missed and runs the work again.
 */
export interface Documents {
  readonly name: string;
  /** A `cluster` is live. Objects in memory count as `manifests`. */
  readonly sourceType: "bundle" | "manifests" | "cluster";
  /** The moment that `age` counts from. */
  collectedAt(): Time;
  /** The kinds that it holds, for completion and hints. */
  kinds(): readonly Kind[];
  /**
   * `kind` is any name that kubectl takes; one that names no kind is an `unknown-kind` error. Without a namespace, or
   * for a cluster-scoped kind, all objects.
   */
  collection(kind: string, namespace?: string): Collection;
  /** A file's text by its path from the bundle's root, or undefined. A path that leads outside is an error. */
  file(path: string): Source | undefined;
  /**
   * The paths of the files that match, sorted: `*`, `?` and `[a-z]` as in Go, never across a `/`. Each name that is looked
   * at is charged to `budget`.
   */
  glob(pattern: string, budget?: Budget): readonly string[];
  /** Says that these files are about to be read, so that one load can fetch them all. */
  expect(paths: readonly string[]): void;
  /** Whether `collect` found that this rule gives the same verdicts with and without the secrets that it removed. */
  vouchesFor?(rule: unknown): boolean;
  /** The same documents, with plain text in place of each `Removed` value. Absent if there can be no such value. */
  withStandIns?(): Documents;
  /** True of what `withStandIns` gives: a rule may test its marks. */
  readonly marksAreText?: boolean | undefined;
  /** Reads since the last `load` that had to throw because their data was not loaded yet. */
  readonly misses: number;
  load(): Promise<void>;
  /**
   * Loads those of these files that need it, one at a time and in an order of its own, and gives their paths. Each can be
   * read until the next is taken, and is then dropped.
   */
  loadEach?(paths: readonly string[]): AsyncIterable<string>;
}

/** Runs synchronous work, such as a rule, loading whatever it turns out to read. The work may run several times. */
export async function withDocuments<Result>(documents: Documents | undefined, work: () => Result): Promise<Result> {
  let result = attempt(work);
  while (documents?.misses) {
    await documents.load();
    result = attempt(work);
  }
  if (result instanceof KwhenError) throw result;
  return result;
}
