import type { Source } from "../base/diagnostics/source.js";
import { unlessUnreadable } from "../base/diagnostics/unless-unreadable.js";
import { digList, digText, type DataMap } from "../base/values/data.js";
import { lazy } from "../base/values/memo.js";
import { parseTime, type Time } from "../base/values/time.js";
import type { Documents } from "../eval/documents.js";
import { NOTHING_TO_LOAD, type Loader } from "./store.js";
import type { FileTree } from "./tree.js";

export interface ManifestFile {
  readonly origin: string;
  readonly documents: readonly unknown[];
}

export interface SavedDocuments extends Documents {
  /** Only manifests have it. It lets several sources of them be read as one. */
  readonly readManifests?: (() => readonly ManifestFile[]) | undefined;
}

/** How objects are found among files: by a bundle's paths, or by looking into every manifest. */
export interface Layout extends Pick<SavedDocuments, "sourceType" | "kinds" | "collection" | "readManifests"> {
  /** A file that is not there, but that the layout can make from what is. */
  derivedFile?(path: string): Source | undefined;
}

export interface SavedParts {
  readonly name: string;
  readonly tree: FileTree;
  readonly layout: Layout;
  readonly loader?: Loader | undefined;
  /** When it was collected, for documents that do not show it themselves. */
  fallbackTime(): Time;
}

type Timestamps = (object: DataMap) => (string | undefined)[];

const heartbeats: Timestamps = (node) =>
  digList(node, "status", "conditions").map((condition) => digText(condition, "lastHeartbeatTime"));
const renewals: Timestamps = (lease) => [digText(lease, "spec", "renewTime")];
const sightings: Timestamps = (event) => [digText(event, "lastTimestamp"), digText(event, "eventTime")];

/** A running cluster renews its leases every few seconds and its nodes' conditions every few minutes. */
export function lastSignOfLife(source: Pick<Documents, "collection">): Time | undefined {
  let latest: Time | undefined;
  const consider = (kind: string, timestamps: Timestamps): void => {
    // No rule asked for these files, so a broken one only fails to be evidence.
    unlessUnreadable(() => {
      for (const batch of source.collection(kind).batches) {
        for (const text of batch.read().flatMap(timestamps)) {
          const time = text ? parseTime(text) : undefined;
          if (time && (!latest || time.nanoseconds > latest.nanoseconds)) latest = time;
        }
      }
    });
  };
  consider("leases", renewals);
  if (latest) return latest;
  consider("nodes", heartbeats);
  // Events can narrow those minutes down. By themselves they show nothing, as a quiet cluster has no recent ones.
  if (latest) consider("events", sightings);
  return latest;
}

/** `Documents` over saved files. */
export function savedDocuments({
  name,
  tree,
  layout,
  loader = NOTHING_TO_LOAD,
  fallbackTime,
}: SavedParts): SavedDocuments {
  return {
    name,
    sourceType: layout.sourceType,
    readManifests: layout.readManifests,
    collectedAt: lazy(() => lastSignOfLife(layout) ?? fallbackTime()),
    kinds: () => layout.kinds(),
    collection: (kind, namespace) => layout.collection(kind, namespace),
    file: (path) => tree.file(path) ?? layout.derivedFile?.(path),
    glob: (pattern, budget) => tree.glob(pattern, budget),
    expect: (paths) => tree.expect(paths),
    get misses() {
      return loader.misses;
    },
    load: () => loader.load(),
    loadEach: (paths) => tree.loadEach(paths, loader),
  };
}
