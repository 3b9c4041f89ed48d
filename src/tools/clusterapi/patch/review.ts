// What can be told of the classes and the Clusters among some files, without patching. Anything may be missing from them.
import { attempt, isError, KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import type { RuleDocument } from "../../../rules/document.js";
import { documentsOf } from "../../../rules/load.js";
import type { Loaded } from "../../../rules/loader.js";
import { isUnfilled, namingPlaceholder } from "../../../rules/placeholders/unfilled.js";
import { Reader } from "../../../rules/reader.js";
import { CLUSTER, type Cluster } from "../cluster.js";
import { Manifests } from "../manifests.js";
import { nearestOf } from "../nearest.js";
import { checkCluster } from "./check-cluster.js";
import { checkPaths } from "./check-paths.js";
import { checkReads } from "./check-reads.js";
import { CLUSTER_CLASS, type ClusterClass } from "./cluster-class.js";
import { resolveExternals } from "./externals.js";
import { readHandlers, type Handlers } from "./patch-set.js";
import { plannedFor } from "./planned.js";
import { Providers } from "./providers.js";
import { classNameOf, topologyOf } from "./topology.js";

function reviewClass(
  { partialValue: clusterClass, settings }: RuleDocument<ClusterClass>,
  providers: Providers,
  handlers: Handlers,
): Diagnostic[] {
  if (!clusterClass) return [];
  const reader = new Reader(settings);
  const templates = reader.attempt(clusterClass.node.span, () => providers.templatesOf(clusterClass, reader)) ?? [];
  // A handler that is not at hand may be any extension's.
  const externals = resolveExternals(clusterClass, handlers, true, new Reader(settings));
  const ofPatches = [...templates].flatMap(([reference, template]) => {
    const planned = plannedFor(reference, clusterClass, externals);
    const { missingPaths, lostLists } = checkPaths(planned, reference, template);
    return [...missingPaths, ...lostLists, ...planned.flatMap((one) => checkReads(one, reference))];
  });
  return [...reader.problems, ...ofPatches];
}

/** A Cluster's version, workers and variables, against a class that can be relied on. */
function reviewTopology(
  cluster: RuleDocument<Cluster>,
  document: RuleDocument<ClusterClass>,
  handlers: Handlers,
): Diagnostic[] {
  if (!document.partialValue || document.problems.some(isError)) return [];
  const externals = resolveExternals(document.value, handlers, true, new Reader(document.settings));
  const reader = new Reader(cluster.settings, cluster.masks);
  const topology = cluster.node.get("spec", "topology");
  reader.attempt(topology.span, () => topologyOf(document.value, externals).read(topology, reader));
  return reader.problems.map((problem) => namingPlaceholder(problem, cluster.node));
}

/** Each finding has a span, which may be in any of the files. */
export function reviewManifests(files: readonly Loaded[], limits: Limits): Diagnostic[] {
  const [classes, clusters] = [documentsOf(files, CLUSTER_CLASS), documentsOf(files, CLUSTER)];
  if (classes.length + clusters.length === 0) return [];
  const uncertain = new Set(files.flatMap((file) => file.uncertain));
  const manifests = new Manifests(files, (object) => !uncertain.has(object));
  const providers = new Providers(manifests, limits, true);
  const read = attempt(() => readHandlers(manifests));
  const handlers: Handlers = read instanceof KwhenError ? new Map() : read;
  const ofClasses = classes
    .filter(({ node }) => !uncertain.has(node))
    .flatMap((document) => reviewClass(document, providers, handlers));
  const ofClusters = clusters.flatMap((document) => {
    const cluster = uncertain.has(document.node) ? undefined : document.partialValue;
    if (!cluster) return [];
    const found = nearestOf(manifests.named(classNameOf(cluster)), document.node);
    const ofClass = found && manifests.documentOf(found, CLUSTER_CLASS);
    const own = checkCluster(document, ofClass?.partialValue);
    const isKnown = ofClass && !own.some(isUnfilled) && manifests.errorsAround(found).length === 0;
    return isKnown ? [...own, ...reviewTopology(document, ofClass, handlers)] : own;
  });
  return [...ofClasses, ...ofClusters];
}
