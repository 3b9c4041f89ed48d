import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import type { Source } from "../../../base/diagnostics/source.js";
import type { Collection, Documents, Kind } from "../../../eval/documents.js";
import { describeObjects } from "../../../kubernetes/kinds.js";
import { segmentsInside } from "../../../sources/tree.js";

export interface AskedList extends Collection {
  readonly namespace: string | undefined;
}

/** What a cluster was asked, with its answers. */
export interface Readings {
  readonly kinds: Map<string, Kind | KwhenError>;
  readonly lists: Map<string, AskedList>;
  readonly files: Map<string, Source | undefined | KwhenError>;
  readonly globs: Map<string, readonly string[] | KwhenError>;
}

/** The same documents, which note all that is read through them. */
export function recording(cluster: Documents): { documents: Documents; readings: Readings } {
  const readings: Readings = { kinds: new Map(), lists: new Map(), files: new Map(), globs: new Map() };

  function noting<Answer>(answers: Map<string, Answer | KwhenError>, key: string, read: () => Answer): Answer {
    const answer = attempt(read);
    // These two errors say nothing of the cluster.
    const isNoAnswer = answer instanceof KwhenError && (answer.code === "not-loaded" || answer.code === "usage");
    if (!isNoAnswer) answers.set(key, answer);
    if (answer instanceof KwhenError) throw answer;
    return answer;
  }

  const documents: Documents = {
    name: cluster.name,
    sourceType: cluster.sourceType,
    collectedAt: () => cluster.collectedAt(),
    kinds: () => cluster.kinds(),
    collection(name, wanted) {
      const kind = noting(readings.kinds, name, () => cluster.collection(name, wanted).kind);
      const namespace = kind.namespaced ? wanted : undefined;
      const collection = cluster.collection(name, wanted);
      readings.lists.set(describeObjects(kind, namespace), { ...collection, namespace });
      return collection;
    },
    file: (path) => noting(readings.files, segmentsInside(path).join("/"), () => cluster.file(path)),
    glob: (pattern) => noting(readings.globs, segmentsInside(pattern).join("/"), () => cluster.glob(pattern)),
    expect: (paths) => cluster.expect(paths),
    get misses() {
      return cluster.misses;
    },
    load: () => cluster.load(),
  };
  return { documents, readings };
}
