import type { Source } from "../../../base/diagnostics/source.js";
import { describeObject } from "../../../kubernetes/object-name.js";
import { CLUSTER } from "../cluster.js";
import { Manifests, nameOfObject, noneAmongInputs } from "../manifests.js";
import { patchCluster, type PatchOptions } from "./patch-cluster.js";
import { PATCHES } from "./patch-set.js";
import type { PatchResult } from "./result.js";

export function patchManifests(manifests: Manifests, options: PatchOptions): PatchResult {
  const [cluster, second] = manifests.ofKind(CLUSTER);
  if (!cluster) {
    throw noneAmongInputs("Cluster", "name the files of a Cluster, its ClusterClass and the templates");
  }
  if (second) {
    const message = `the inputs hold more than one Cluster: ${describeObject(nameOfObject(cluster.value))} and this one`;
    throw second.get("metadata", "name").error("several-clusters", message, "give one Cluster at a time");
  }
  return patchCluster(cluster, manifests, options);
}

/**
 * The templates of the one Cluster in the files, as its ClusterClass patches them. It throws if the input cannot be
 * used. A patch that fails, or a result that its CRD refuses, is an error among the result's `diagnostics`.
 */
export function previewPatches(sources: readonly Source[], options: PatchOptions = {}): PatchResult {
  return patchManifests(Manifests.read(sources, PATCHES, options), options);
}
