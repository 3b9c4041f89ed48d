import { attempt, KwhenError } from "../base/diagnostics/error.js";
import { lazy } from "../base/values/memo.js";
import { compareText } from "../base/values/text.js";
import type { Batch, Collection, Documents } from "../eval/documents.js";
import { distinctKinds, fullName } from "../kubernetes/kinds.js";
import { withoutExtension } from "./bundle-files.js";
import { runsCollectors, type RunsCollectors } from "./collectors.js";
import { keyWithinKind } from "./manifests.js";

/** Undefined if the source cannot tell which kind is meant. */
function tryCollection(source: Documents, kind: string, namespace: string | undefined): Collection | undefined {
  const collection = attempt(() => source.collection(kind, namespace));
  if (!(collection instanceof KwhenError)) return collection;
  if (collection.code === "unknown-kind" || collection.code === "ambiguous-kind") return undefined;
  throw collection;
}

/** A failure in either stays one. What the base did not collect, the top can supply. */
function gapOf(base: Collection, top: Collection): KwhenError | undefined {
  const failure = [top.gap, base.gap].find((gap) => gap?.code === "collection-failed");
  return failure ?? (base.batches.length > 0 || top.gap ? base.gap : undefined);
}

/** Only a bundle's origins are paths, which another file can take the place of. */
function merge(base: Collection, top: Collection, replacesFiles: boolean): Collection {
  const { kind } = base;
  const replacedFiles = new Set(top.batches.map(({ origin }) => withoutExtension(origin)));
  const replacedObjects = lazy(
    () => new Set(top.batches.flatMap((batch) => batch.read().flatMap((object) => keyWithinKind(object, kind) ?? []))),
  );
  const remainder = (batch: Batch): Batch => ({
    origin: batch.origin,
    read: () => batch.read().filter((object) => !replacedObjects().has(keyWithinKind(object, kind) ?? "")),
  });
  const isReplaced = ({ origin }: Batch): boolean => replacesFiles && replacedFiles.has(withoutExtension(origin));
  const kept = base.batches.filter((batch) => !isReplaced(batch));
  const batches = [...(top.batches.length > 0 ? kept.map(remainder) : kept), ...top.batches];
  return { kind, batches: batches.sort((a, b) => compareText(a.origin, b.origin)), gap: gapOf(base, top) };
}

/** What is the same however several sources are put together. */
export function filesOfAll(sources: readonly Documents[]): Pick<Documents, "glob" | "expect" | "load" | "loadEach"> {
  return {
    glob: (pattern, budget) =>
      [...new Set(sources.flatMap((source) => source.glob(pattern, budget)))].sort(compareText),
    expect: (paths) => sources.forEach((source) => source.expect(paths)),
    async load() {
      for (const source of sources) await source.load();
    },
    async *loadEach(paths) {
      for (const source of sources) yield* source.loadEach?.(paths) ?? [];
    },
  };
}

/** `top` laid over any other documents: a file replaces a file, and an object an object. */
export function overlay(base: Documents, top: Documents): Documents & Partial<RunsCollectors> {
  return {
    ...(runsCollectors(base) && { withCollectors: (collectors) => overlay(base.withCollectors(collectors), top) }),
    ...filesOfAll([base, top]),
    name: base.name,
    sourceType: base.sourceType,
    collectedAt: () => base.collectedAt(),
    kinds: () => distinctKinds([...top.kinds(), ...base.kinds()]),
    collection(name, namespace) {
      // The name is resolved once, so that both are asked for the same kind: by the top, if it holds such objects.
      const own = tryCollection(top, name, namespace);
      const named = own && own.batches.length > 0 ? own : (tryCollection(base, name, namespace) ?? own);
      if (!named) return base.collection(name, namespace);
      const { kind } = named;
      // Either may have had to guess the plural, or the kind.
      const find = (source: Documents): Collection | undefined =>
        tryCollection(source, `${kind.kind}.${kind.group}`, namespace) ??
        tryCollection(source, fullName(kind), namespace);
      const [below, above] = named === own ? [find(base), own] : [named, find(top)];
      return below && above ? merge(below, above, top.sourceType === "bundle") : named;
    },
    file: (path) => top.file(path) ?? base.file(path),
    withStandIns: base.withStandIns && (() => overlay(base.withStandIns!(), top)),
    marksAreText: base.marksAreText,
    get misses() {
      return base.misses + top.misses;
    },
  };
}
