// Several sources as one: any number of manifests, alone or laid over one bundle or cluster.
import { KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { quote } from "../base/diagnostics/wording.js";
import { writeJson } from "../base/values/json.js";
import { lazy } from "../base/values/memo.js";
import { isBlank } from "../base/yaml/objects.js";
import { DISCOVERY_FILE, type Documents } from "../eval/documents.js";
import { parseDataFile } from "./bundle-files.js";
import { ManifestLayout } from "./manifests.js";
import { filesOfAll, overlay } from "./overlay.js";
import { lastSignOfLife, type SavedDocuments } from "./saved.js";

const namesOf = (sources: readonly Documents[]): string => sources.map(({ name }) => name).join(" and ");

/** As with an object, a file that is there twice counts once, and two that differ cannot both be the cluster's. */
function agreedFile(sources: readonly Documents[], path: string): Source | undefined {
  const [first, ...others] = sources.flatMap((source) => {
    const file = source.file(path);
    return file ? { source, file } : [];
  });
  const rival = others.find(({ file }) => file.text !== first!.file.text);
  if (!rival) return first?.file;
  throw new KwhenError(
    "duplicate-file",
    `${quote(path)} is in ${namesOf([first!.source, rival.source])}, and differs`,
    {
      hint: "remove the one that is out of date",
    },
  );
}

/** Each source may know some of the cluster's APIs. */
function joinedDiscovery(sources: readonly Documents[], limits: Limits): Source | undefined {
  const files = sources.flatMap((source) => source.file(DISCOVERY_FILE) ?? []).filter((file) => !isBlank(file));
  if (files.length < 2) return files[0];
  const lists = files.flatMap((file) => parseDataFile(file, limits).flat());
  return { name: DISCOVERY_FILE, text: writeJson(lists, { pretty: true }) };
}

/** As if they were all in one folder. */
function joinManifests(sources: readonly SavedDocuments[], discovery: () => Source | undefined): Documents {
  const name = namesOf(sources);
  const layout = new ManifestLayout(name, () => sources.flatMap((source) => source.readManifests!()));
  return {
    ...filesOfAll(sources),
    name,
    sourceType: layout.sourceType,
    collectedAt: lazy(
      () =>
        lastSignOfLife(layout) ??
        sources.map((source) => source.collectedAt()).reduce((a, b) => (b.nanoseconds > a.nanoseconds ? b : a)),
    ),
    kinds: () => layout.kinds(),
    collection: (kind, namespace) => layout.collection(kind, namespace),
    file: (path) => (path === DISCOVERY_FILE ? discovery() : agreedFile(sources, path)),
    get misses() {
      return sources.reduce((total, { misses }) => total + misses, 0);
    },
  };
}

/** The order of the sources does not matter. */
export function mergeDocuments(sources: readonly SavedDocuments[], limits: Limits): Documents {
  if (sources.length === 0) throw new KwhenError("usage", "there is no source to open", { hint: "name at least one" });
  if (sources.length === 1) return sources[0]!;
  const clusters = sources.filter(({ readManifests }) => !readManifests);
  if (clusters.length > 1) {
    throw new KwhenError("ambiguous-source", `${namesOf(clusters)} cannot be merged: each shows a whole cluster`, {
      hint: "give one bundle or live cluster at a time; manifests may stand beside it",
    });
  }
  const manifests = joinManifests(
    sources.filter(({ readManifests }) => readManifests),
    lazy(() => joinedDiscovery(sources, limits)),
  );
  return clusters[0] ? overlay(clusters[0], manifests) : manifests;
}
