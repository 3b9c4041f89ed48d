import { diagnostic, type Diagnostic } from "../../../base/diagnostics/error.js";
import { dig } from "../../../base/values/data.js";
import { groupBy } from "../../../base/values/group-by.js";
import { selects } from "../../../base/values/selector.js";
import type { RuleDocument } from "../../../rules/document.js";
import { CLUSTER, CLUSTER_NAME_LABEL, type Cluster } from "../cluster.js";
import { noneAmongInputs, type Manifests } from "../manifests.js";
import { HELM_CHART_PROXY, type Proxy } from "./proxy.js";

/** A proxy with a Cluster that it selects. */
export interface Selection {
  readonly proxy: Proxy;
  readonly cluster: Cluster;
  /** Why the provider leaves it alone for now. */
  readonly hold: "the Cluster is being deleted" | "the Cluster is paused" | "the proxy is paused" | undefined;
}

function holdOf(proxy: Proxy, { object }: Cluster): Selection["hold"] {
  if (dig(object, "metadata", "deletionTimestamp")) return "the Cluster is being deleted";
  if (dig(object, "spec", "paused") === true) return "the Cluster is paused";
  return proxy.isPaused ? "the proxy is paused" : undefined;
}

/** Cluster API gives a Cluster with a topology the label of its name. */
function liveLabels({ labels, hasTopology, name }: Cluster): Cluster["labels"] {
  return hasTopology ? { ...labels, [CLUSTER_NAME_LABEL]: name } : labels;
}

function noteOn({ value: proxy, diagnostics }: RuleDocument<Proxy>, selectsAny: boolean): Diagnostic[] {
  const warnings = diagnostics.filter(({ severity }) => severity !== "error" || !selectsAny);
  const notes = warnings.map((found) => diagnostic("warning", found.code, found.message, found));
  if (selectsAny) return notes;
  const message = `${proxy.name} selects no Cluster of the namespace ${proxy.namespace}`;
  return [...notes, { code: "nothing-selected", severity: "info", message }];
}

/** `namespace/name` */
export const clusterOf = ({ cluster }: Selection): string => `${cluster.namespace}/${cluster.name}`;

/** Without one there is nothing to check. In a comparison, one side may have none. */
export function requireCluster(...sides: Manifests[]): void {
  if (sides.some((side) => side.allOfKind(CLUSTER).length > 0)) return;
  throw noneAmongInputs("Cluster", "name the files of the Clusters too");
}

/** Pairs proxies with Clusters, Cluster by Cluster. Throws for an input that the API server would refuse. */
export function selectClusters(manifests: Manifests): { selections: Selection[]; diagnostics: Diagnostic[] } {
  const documents = manifests.documentsOf(HELM_CHART_PROXY);
  const proxies = documents.map(({ value }) => value);
  if (proxies.length === 0) {
    throw noneAmongInputs("HelmChartProxy", "name the files of the proxies and of the Clusters");
  }
  const proxiesByNamespace = groupBy(proxies, ({ namespace }) => namespace);
  const selections = manifests.documentsOf(CLUSTER).flatMap(({ value: cluster }) => {
    const labels = liveLabels(cluster);
    const selecting =
      proxiesByNamespace.get(cluster.namespace)?.filter(({ selector }) => selects(selector, labels)) ?? [];
    return selecting.map((proxy) => ({ proxy, cluster, hold: holdOf(proxy, cluster) }));
  });
  const used = new Set(selections.map(({ proxy }) => proxy));
  return { selections, diagnostics: documents.flatMap((document) => noteOn(document, used.has(document.value))) };
}
