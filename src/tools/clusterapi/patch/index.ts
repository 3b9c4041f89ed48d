import { limitsOf } from "../../../base/diagnostics/limits.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { describeObject } from "../../../kubernetes/object-name.js";
import { CLUSTER } from "../cluster.js";
import { Manifests, nameOfObject, noneAmongInputs } from "../manifests.js";
import { checkClass } from "./check-class.js";
import { CLUSTER_CLASS } from "./cluster-class.js";
import { patchCluster, type PatchOptions } from "./patch-cluster.js";
import { PATCHES, readHandlers } from "./patch-set.js";
import { Providers } from "./providers.js";
import type { PatchResult } from "./result.js";
import { findClass } from "./topology.js";

export function patchManifests(manifests: Manifests, options: PatchOptions): PatchResult {
  const [cluster, second] = manifests.ofKind(CLUSTER);
  if (!cluster) {
    throw noneAmongInputs("Cluster", "name the files of a Cluster, its ClusterClass and the templates");
  }
  if (second) {
    const message = `the inputs hold more than one Cluster: ${describeObject(nameOfObject(cluster.value))} and this one`;
    throw second.get("metadata", "name").error("several-clusters", message, "give one Cluster at a time");
  }
  const document = manifests.documentOf(cluster, CLUSTER);
  const classDocument = manifests.documentOf(findClass(document.value, manifests), CLUSTER_CLASS);
  const providers = new Providers(manifests, limitsOf(options));
  const checked = checkClass(classDocument, providers, readHandlers(manifests), options.skipExternal ?? false);
  return patchCluster(document, checked, options);
}

/**
 * The templates of the one Cluster in the files, as its ClusterClass patches them. It throws if the input cannot be
 * used. A patch that fails, or a result that its CRD refuses, is an error among the result's `diagnostics`.
 */
export function previewPatches(sources: readonly Source[], options: PatchOptions = {}): PatchResult {
  return patchManifests(Manifests.read(sources, PATCHES, options), options);
}
