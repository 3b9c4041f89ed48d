import type { Diagnostic, KwhenError } from "../../../base/diagnostics/error.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { copyData, dig, digText, type DataMap } from "../../../base/values/data.js";
import { groupBy } from "../../../base/values/group-by.js";
import { CLUSTER_NAME_LABEL, LAST_APPLIED_ANNOTATION, type Cluster } from "../cluster.js";
import { Manifests, type ManifestOptions } from "../manifests.js";
import { CHARTS, VERSION_FIELDS } from "./proxy.js";
import { resolveRelease, type Release } from "./releases.js";
import { requireCluster, selectClusters, type Selection } from "./selection.js";

export interface EmitResult {
  /** None if anything failed: the provider uninstalls a release whose proxy is left out. */
  readonly proxies: readonly DataMap[];
  readonly failed: readonly Release[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The provider puts a proxy's name in a label. */
const LONGEST_NAME = 63;

const nameFor = ({ proxy, cluster }: Selection): string => `${proxy.name}-${cluster.name}`;

/** The command is meant to be pasted into a shell, so only what Kubernetes allows in a name goes into it. */
const shellWord = (name: string): string => (/^[a-z\d][a-z\d.-]*$/.test(name) ? name : "NAME");

function checkLabel({ node, name, namespace, labels, hasTopology }: Cluster): KwhenError[] {
  const label = digText(labels, CLUSTER_NAME_LABEL);
  if (hasTopology || label === name) return [];
  const problem =
    label === undefined
      ? "has neither a topology nor the label"
      : `has ${quote(label)}, and not its name, in the label`;
  const command = `kubectl label cluster ${shellWord(name)} -n ${shellWord(namespace)} ${CLUSTER_NAME_LABEL}=${shellWord(name)}`;
  const message = `the Cluster ${namespace}/${name} ${problem} ${CLUSTER_NAME_LABEL}, so no proxy could select it alone`;
  const hint = `run \`${command}${label === undefined ? "" : " --overwrite"}\`, and add the label to this file`;
  return [node.get("metadata", "name").error("unlabelled-cluster", message, hint)];
}

function checkName([first, second]: readonly Selection[]): KwhenError[] {
  const name = nameFor(first!);
  if (!second && name.length <= LONGEST_NAME) return [];
  const problem = second
    ? `and so would that of ${second.proxy.name} for ${second.cluster.name}`
    : `which is longer than the ${LONGEST_NAME} characters that the provider can use`;
  const message = `the proxy for ${first!.cluster.name} would be named ${name}, ${problem}`;
  return [first!.proxy.node.get("metadata", "name").error("bad-name", message, "give this proxy another name")];
}

function pinnedProxy(selection: Selection, version: string): DataMap {
  const { proxy, cluster } = selection;
  const { apiVersion, kind, metadata, spec } = copyData(proxy.node.value) as Record<string, DataMap>;
  for (const field of VERSION_FIELDS) delete spec![field];
  if (version) spec!.version = version;
  const selector = spec!.clusterSelector as DataMap;
  selector.matchLabels = { ...(selector.matchLabels as DataMap), [CLUSTER_NAME_LABEL]: cluster.name };

  // The rest of the metadata is the server's record of the original.
  const { [LAST_APPLIED_ANNOTATION]: _, ...annotations } = (dig(metadata, "annotations") ?? {}) as DataMap;
  const { namespace, labels } = metadata!;
  const kept = {
    ...(namespace ? { namespace } : {}),
    ...(labels ? { labels } : {}),
    ...(Object.keys(annotations).length > 0 && { annotations }),
  };
  return { apiVersion, kind, metadata: { name: nameFor(selection), ...kept }, spec };
}

/** HelmChartProxies that an unmodified provider accepts: one for each proxy and Cluster, with its version resolved. */
export function emitProxies(sources: readonly Source[], options: ManifestOptions = {}): EmitResult {
  const manifests = Manifests.read(sources, CHARTS, options);
  const selected = selectClusters(manifests);
  requireCluster(manifests);
  // What is paused keeps its proxy, or its release would be uninstalled.
  const selections = selected.selections.filter(({ hold }) => hold !== "the Cluster is being deleted");
  const releases = selections.map((selection) => resolveRelease(selection, manifests, options));
  const namesakes = groupBy(selections, (selection) => `${selection.proxy.namespace}/${nameFor(selection)}`);
  const errors = [
    ...[...new Set(selections.map(({ cluster }) => cluster))].flatMap(checkLabel),
    ...[...namesakes.values()].flatMap(checkName),
  ];
  const failed = releases.filter(({ error }) => error);
  const isWhole = errors.length === 0 && failed.length === 0;
  const proxies = isWhole
    ? selections.map((selection, index) => pinnedProxy(selection, releases[index]!.version!))
    : [];
  return { proxies, failed, diagnostics: [...selected.diagnostics, ...errors] };
}
