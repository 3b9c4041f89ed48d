// What Cluster API refuses in a Cluster, whatever the patches are.
import type { Diagnostic } from "../../../base/diagnostics/error.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { parseNetwork } from "../../../base/values/address.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { dnsSubdomain } from "../../../dialects/openapi/names.js";
import type { RuleDocument } from "../../../rules/document.js";
import { listOf, refined, text } from "../../../rules/fields.js";
import { namingPlaceholder, wholePlaceholderError } from "../../../rules/placeholders/unfilled.js";
import { Reader } from "../../../rules/reader.js";
import type { Cluster } from "../cluster.js";
import type { ClusterClass } from "./cluster-class.js";
import { WORKER_ROLES } from "./selector.js";
import { LONGEST_NAME } from "./targets.js";

const AUTOSCALER_ANNOTATIONS = ["min", "max"].map(
  (bound) => `cluster.x-k8s.io/cluster-api-autoscaler-node-group-${bound}-size`,
);

const CIDR_BLOCKS = listOf(
  refined(text, (block, { value, span }, reader) => {
    // Go takes zeros before the prefix's length, and not in the address.
    if (block !== (value ?? "") || parseNetwork(block.replace(/\/0+(?=\d)/, "/"), "strict")) return;
    const hint = "write an address and the length of its prefix, as in 10.96.0.0/12";
    reader.report("bad-cidr", `${quote(block)} is no CIDR block`, span, hint);
  }),
);

function checkWorkerName({ value: name, span }: YamlNode, reader: Reader): void {
  if (typeof name !== "string" || !name || (name.length <= LONGEST_NAME && dnsSubdomain(name).length === 0)) return;
  const hint = `use at most ${LONGEST_NAME} lower-case letters, digits, \`-\` and \`.\`, with a letter or a digit at each end`;
  reader.report("bad-name", `${quote(name)} cannot be the name of a worker`, span, hint);
}

function checkReplicas(deployment: YamlNode, clusterClass: ClusterClass | undefined, reader: Reader): void {
  const replicas = deployment.get("replicas");
  const ofClass = clusterClass?.workers.machineDeployment.get(deployment.get("class").spelling)?.metadata.annotations;
  const own = AUTOSCALER_ANNOTATIONS.find((key) => deployment.get("metadata", "annotations", key).value !== undefined);
  const annotation = own ?? AUTOSCALER_ANNOTATIONS.find((key) => ofClass?.[key] !== undefined);
  if (replicas.value == null || !annotation) return;
  const message = `\`replicas\` cannot be set, as this worker${own ? "" : "'s class"} has the annotation ${annotation}`;
  reader.report("conflicting-fields", message, replicas.keySpan, "remove `replicas`: the autoscaler sets it");
}

/** Without the class, for what can be told of the Cluster alone. */
export function checkCluster(cluster: RuleDocument<Cluster>, clusterClass: ClusterClass | undefined): Diagnostic[] {
  const { node, settings, masks } = cluster;
  const reader = new Reader(settings, masks);
  const topology = node.get("spec", "topology");
  const workers = WORKER_ROLES.flatMap((role) => topology.get("workers", `${role}s`).items());
  for (const range of ["pods", "services"])
    CIDR_BLOCKS.read(node.get("spec", "clusterNetwork", range, "cidrBlocks"), reader);
  for (const worker of workers) checkWorkerName(worker.get("name"), reader);
  for (const deployment of topology.get("workers", "machineDeployments").items())
    checkReplicas(deployment, clusterClass, reader);

  const overrides = [topology.get("controlPlane"), ...workers].map((one) => one.get("variables", "overrides"));
  const values = [topology.get("variables"), ...overrides].flatMap((list) =>
    list.items().map((one) => one.get("value")),
  );
  const unfilled = values.flatMap((value) => wholePlaceholderError(value, node) ?? []);
  return [...reader.problems.map((problem) => namingPlaceholder(problem, node)), ...unfilled];
}
