// What can be told of the classes and the Clusters among some files, without patching. Anything may be missing from them.
import { attempt, KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import type { RuleDocument } from "../../../rules/document.js";
import { documentsOf, type Loaded } from "../../../rules/load.js";
import { Reader } from "../../../rules/reader.js";
import { CLUSTER } from "../cluster.js";
import { Manifests, nearestOf } from "../manifests.js";
import { checkCluster } from "./check-cluster.js";
import { checkPaths } from "./check-paths.js";
import { checkReads } from "./check-reads.js";
import { CLUSTER_CLASS, type ClusterClass } from "./cluster-class.js";
import { resolveExternals } from "./externals.js";
import { readHandlers, type Handlers } from "./patch-set.js";
import { plannedFor } from "./planned.js";
import { Providers } from "./providers.js";
import { classNameOf } from "./topology.js";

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

/** Each finding has a span, which may be in any of the files. */
export function reviewManifests(files: readonly Loaded[], limits: Limits): Diagnostic[] {
  const [classes, clusters] = [documentsOf(files, CLUSTER_CLASS), documentsOf(files, CLUSTER)];
  if (classes.length + clusters.length === 0) return [];
  const uncertain = new Set(files.flatMap((file) => file.uncertain));
  const manifests = new Manifests(files, (object) => !uncertain.has(object));
  const providers = new Providers(manifests, limits, true);
  const handlers = attempt(() => readHandlers(manifests));
  const ofClasses = classes
    .filter(({ node }) => !uncertain.has(node))
    .flatMap((document) => reviewClass(document, providers, handlers instanceof KwhenError ? new Map() : handlers));
  const ofClusters = clusters.flatMap((document) => {
    const cluster = uncertain.has(document.node) ? undefined : document.partialValue;
    const found = cluster && nearestOf(manifests.named(classNameOf(cluster)), document.node);
    return cluster ? checkCluster(document, found && manifests.documentOf(found, CLUSTER_CLASS).partialValue) : [];
  });
  return [...ofClasses, ...ofClusters];
}
