import { throwFirstError, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { loadManifests, Manifests, noneAmongInputs } from "../manifests.js";
import { chooser, Clusters, gatherDiagnostics, requireTarget, skippedNotices } from "./clusters.js";
import type { PatchOptions } from "./patch-cluster.js";
import { PATCHES } from "./patch-set.js";
import { patchResult, type ClusterPreview, type PatchResult } from "./result.js";

/** Throws if there is none. */
export function requireClusters(manifests: Manifests, options: PatchOptions): Clusters {
  const clusters = new Clusters(manifests, options);
  if (clusters.all.length > 0) return clusters;
  throwFirstError(manifests.errorsByFile.flat());
  throw noneAmongInputs("Cluster", "name the files of a Cluster, its ClusterClass and the templates");
}

/** The Clusters that the options choose, and the diagnostics that are about none of them. */
export function previewClusters(
  manifests: Manifests,
  options: PatchOptions,
): { previews: ClusterPreview[]; others: Diagnostic[] } {
  const clusters = requireClusters(manifests, options);
  const chosen = clusters.all.filter(chooser(clusters.all, options.only));
  const [patched, skipped] = splitIdle(chosen, (one) => clusters.hasNoClass(one));
  const previews = patched.map((one) => clusters.preview(one));
  requireTarget(previews, options.target);
  return { previews, others: [...clusters.diagnosticsBeside(previews), ...skippedNotices(skipped)] };
}

/** If all are idle, none is passed over: each then fails, as nothing else would be checked. */
export function splitIdle<Item>(all: readonly Item[], isIdle: (one: Item) => boolean): [busy: Item[], idle: Item[]] {
  const busy = all.filter((one) => !isIdle(one));
  return busy.length > 0 ? [busy, all.filter(isIdle)] : [[...all], []];
}

/** With one Cluster there is nothing to go on with, so what keeps it from being patched is raised. */
function refuseLone(previews: readonly ClusterPreview[], others: readonly Diagnostic[]): void {
  if (previews.length === 1) throwFirstError([...others, ...(previews[0]!.plan ? [] : previews[0]!.diagnostics)]);
}

/**
 * The templates of each Cluster in the files, as its ClusterClass patches them. A Cluster's failure is an error among
 * the result's `diagnostics`. It throws if the input cannot be used, or if the only Cluster is refused before any patch.
 */
export function previewPatches(sources: readonly Source[], options: PatchOptions = {}): PatchResult {
  const { previews, others } = previewClusters(new Manifests(loadManifests(sources, PATCHES, options)), options);
  refuseLone(previews, others);
  return patchResult(previews, gatherDiagnostics(previews, others), options.explain);
}
