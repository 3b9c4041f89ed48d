import { KwhenError, throwFirstError, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import { dig, groupBy } from "../../../base/values/data.js";
import { selects } from "../../../base/values/selector.js";
import { CLUSTER, CLUSTER_NAME_LABEL, readCluster, type Cluster } from "../cluster.js";
import type { Manifests } from "../manifests.js";
import { HELM_CHART_PROXY, readProxy, type Proxy } from "./proxy.js";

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

function noteOn(proxy: Proxy, selectsAny: boolean): Diagnostic[] {
  const warnings = proxy.diagnostics.filter(({ severity }) => severity !== "error" || !selectsAny);
  const notes = warnings.map((diagnostic): Diagnostic => ({ ...diagnostic, severity: "warning" }));
  if (selectsAny) return notes;
  const message = `${proxy.name} selects no Cluster of the namespace ${proxy.namespace}`;
  return [...notes, { code: "nothing-selected", severity: "info", message }];
}

/** Pairs proxies with Clusters, Cluster by Cluster. Throws for an input that the API server would refuse. */
export function selectClusters(
  manifests: Manifests,
  limits: Limits,
): { selections: Selection[]; diagnostics: Diagnostic[] } {
  for (const kind of [HELM_CHART_PROXY, CLUSTER]) manifests.refuseMisspelled(kind);
  const proxies = manifests.ofKind(HELM_CHART_PROXY).map((node) => readProxy(node, limits));
  if (proxies.length === 0) {
    throw new KwhenError("empty", "there is no HelmChartProxy among the inputs", {
      hint: "name the files of the proxies and of the Clusters",
    });
  }
  for (const { diagnostics, ruleDiagnostics } of proxies) {
    throwFirstError(diagnostics.filter((found) => !ruleDiagnostics.includes(found)));
  }

  const proxiesByNamespace = groupBy(proxies, ({ namespace }) => namespace);
  const selections = manifests.ofKind(CLUSTER).flatMap((node) => {
    const cluster = readCluster(node, limits);
    const labels = liveLabels(cluster);
    const selecting =
      proxiesByNamespace.get(cluster.namespace)?.filter(({ selector }) => selects(selector, labels)) ?? [];
    return selecting.map((proxy) => ({ proxy, cluster, hold: holdOf(proxy, cluster) }));
  });
  const used = new Set(selections.map(({ proxy }) => proxy));
  return { selections, diagnostics: proxies.flatMap((proxy) => noteOn(proxy, used.has(proxy))) };
}
