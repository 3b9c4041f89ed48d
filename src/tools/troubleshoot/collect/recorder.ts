import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { hideSecretsInText } from "../../../base/secrets/secrets-in-text.js";
import { dig, type DataMap } from "../../../base/values/data.js";
import { remembered } from "../../../base/values/memo.js";
import type { Batch, Collection, Documents, Kind } from "../../../eval/documents.js";
import { describeObjects } from "../../../kubernetes/kinds.js";
import { namespaceOf } from "../../../kubernetes/object-name.js";
import { objectsFile } from "../../../sources/collected-record.js";
import { isCollectorFile } from "../../../sources/collectors.js";
import { segmentsInside } from "../../../sources/tree.js";
import { Reads, type Part } from "./reads.js";
import { redact } from "../../../base/secrets/redact.js";

/** The objects of one kind in one namespace, which make one file. */
export interface RecordedBatch extends Batch {
  /** `""` for a cluster-scoped kind. */
  readonly namespace: string;
  readonly path: string;
  /** What has been read of each object. */
  parts(): Part[];
}

export interface AskedList extends Collection {
  readonly namespace: string | undefined;
  readonly batches: readonly RecordedBatch[];
}

/** What a cluster was asked, with its answers. */
export interface Readings {
  readonly kinds: Map<string, Kind | KwhenError>;
  readonly lists: Map<string, AskedList>;
  readonly files: Map<string, Source | undefined | KwhenError>;
  readonly globs: Map<string, readonly string[] | KwhenError>;
}

const IDENTITY = [["apiVersion"], ["kind"], ["metadata", "name"], ["metadata", "namespace"]];

/** What it goes by stays, even where a password is a word as common as `postgres`. */
function redactObject(object: DataMap, passwords: readonly string[]): DataMap {
  const redacted = redact(object, passwords) as DataMap;
  for (const path of IDENTITY) {
    const [holder, key, value] = [dig(redacted, ...path.slice(0, -1)), path.at(-1)!, dig(object, ...path)];
    if (value !== undefined) (holder as DataMap)[key] = value;
  }
  return redacted;
}

function recordObjects(redacted: readonly DataMap[], areWhole: boolean): Pick<RecordedBatch, "read" | "parts"> {
  if (areWhole) return { read: () => redacted, parts: () => redacted.map((data) => ({ data, notes: true })) };
  const reads = redacted.map((object) => new Reads(object));
  const views = reads.map(({ view }) => view);
  for (const view of views) for (const path of IDENTITY) dig(view, ...path);
  return { read: () => views, parts: () => reads.map((one) => one.part()) };
}

/**
 * The same documents without their secrets, which note all that is read through them. No rule can then make a key, a
 * path or any other question out of a secret, and so bring it into the record.
 */
export function recording(
  cluster: Documents,
  wholeObjects: boolean,
  passwords: readonly string[],
): { documents: Documents; readings: Readings } {
  const readings: Readings = { kinds: new Map(), lists: new Map(), files: new Map(), globs: new Map() };
  const batchesByPath = new Map<string, RecordedBatch>();
  const redactedFiles = new Map<string, Source>();

  function recordBatch({ origin, read }: Batch, kind: Kind, wanted: string | undefined): RecordedBatch {
    const namespace = kind.namespaced ? (wanted ?? namespaceOf(read()[0])) : "";
    const path = objectsFile(kind, namespace);
    return remembered(batchesByPath, path, () => {
      const redacted = read().map((object) => redactObject(object, passwords));
      return { origin, namespace, path, ...recordObjects(redacted, wholeObjects) };
    });
  }

  function noting<Answer>(answers: Map<string, Answer | KwhenError>, key: string, read: () => Answer): Answer {
    const answer = attempt(read);
    // These two errors say nothing of the cluster.
    const isNoAnswer = answer instanceof KwhenError && (answer.code === "not-loaded" || answer.code === "usage");
    if (!isNoAnswer) answers.set(key, answer);
    if (answer instanceof KwhenError) throw answer;
    return answer;
  }

  function fileWithoutSecrets(path: string): Source | undefined {
    const file = cluster.file(path);
    if (!file || !isCollectorFile(file) || !file.mayHoldSecrets) return file;
    return remembered(redactedFiles, file.name, () => ({ ...file, text: hideSecretsInText(file.text, passwords) }));
  }

  const documents: Documents = {
    name: cluster.name,
    sourceType: cluster.sourceType,
    marksAreText: true,
    collectedAt: () => cluster.collectedAt(),
    kinds: () => cluster.kinds(),
    collection(name, wanted) {
      const kind = noting(readings.kinds, name, () => cluster.collection(name, wanted).kind);
      const namespace = kind.namespaced ? wanted : undefined;
      const { batches, gap } = cluster.collection(name, wanted);
      const list = { kind, namespace, gap, batches: batches.map((batch) => recordBatch(batch, kind, namespace)) };
      readings.lists.set(describeObjects(kind, namespace), list);
      return list;
    },
    file: (path) => noting(readings.files, segmentsInside(path).join("/"), () => fileWithoutSecrets(path)),
    glob(pattern, budget) {
      const paths = noting(readings.globs, segmentsInside(pattern).join("/"), () => cluster.glob(pattern));
      // Charged apart, as a rule that runs out of steps has learned nothing of the cluster.
      return budget ? cluster.glob(pattern, budget) : paths;
    },
    expect: (paths) => cluster.expect(paths),
    get misses() {
      return cluster.misses;
    },
    load: () => cluster.load(),
  };
  return { documents, readings };
}
