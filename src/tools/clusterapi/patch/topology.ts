import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { digText, type DataMap } from "../../../base/values/data.js";
import { parseVersion } from "../../../base/values/version.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { Cluster } from "../cluster.js";
import type { Manifests } from "../manifests.js";
import type { Metadata, Reader } from "../reader.js";
import { CLUSTER_CLASS, type ClusterClass, type WorkerClass } from "./cluster-class.js";
import { WORKER_ROLES, type WorkerRole } from "./selector.js";
import type { VariableValues } from "./variable-values.js";

/** What a Cluster says of its control plane, or of one of its workers. */
export interface Machines {
  readonly node: YamlNode;
  readonly metadata: Metadata;
  readonly replicas: number | undefined;
  readonly overrides: DataMap;
}

export interface Worker extends Machines {
  readonly role: WorkerRole;
  readonly name: string;
  readonly className: string;
  readonly workerClass: WorkerClass;
}

export interface Topology {
  /** With its `v`. */
  readonly version: string;
  readonly variables: DataMap;
  readonly controlPlane: Machines;
  readonly workers: readonly Worker[];
}

export function findClass({ node, object, namespace: own, isV1beta1 }: Cluster, manifests: Manifests): YamlNode {
  const written = node.get("spec", "topology", ...(isV1beta1 ? ["class"] : ["classRef", "name"]));
  const [name, namespace] = ["name", "namespace"].map((key) => digText(object, "spec", "topology", "classRef", key));
  if (!name) {
    throw written.error("missing-field", "this Cluster names no ClusterClass", `set \`${written.path.join(".")}\``);
  }
  return manifests.require({ ...CLUSTER_CLASS, name, namespace: namespace || own }, written);
}

function readVersion(node: YamlNode, { kubernetesVersions }: ClusterClass, reader: Reader): string {
  const written = reader.requiredText(node);
  const text = written.startsWith("v") ? written : `v${written}`;
  const version = parseVersion(text);
  if (!written) return text;
  if (version?.numbers.length !== 3 || version.isSeries || !text.startsWith(`v${version.numbers.join(".")}`)) {
    reader.report(
      "bad-version",
      `${quote(written)} is no full Kubernetes version`,
      node.span,
      "write all three numbers, as in v1.33.2",
    );
  } else if (kubernetesVersions.length > 0 && !kubernetesVersions.includes(text)) {
    reader.report(
      "bad-version",
      `${text} is not among the class's \`kubernetesVersions\``,
      node.span,
      `they are: ${kubernetesVersions.join(", ")}`,
    );
  }
  return text;
}

export function readTopology(
  cluster: Cluster,
  clusterClass: ClusterClass,
  values: VariableValues,
  reader: Reader,
): Topology {
  const node = reader.openMap(cluster.node.get("spec", "topology"), [
    "version",
    "variables",
    "controlPlane",
    "workers",
  ]);

  const machines = (written: YamlNode): Machines => ({
    node: reader.openMap(written, ["metadata", "replicas", "variables"]),
    metadata: reader.metadata(written.get("metadata")),
    replicas: reader.count(written.get("replicas")),
    overrides: values.given(reader.closedMap(written.get("variables"), ["overrides"]).get("overrides")),
  });

  const workersOf = (role: WorkerRole): Worker[] =>
    [...reader.named(node.get("workers", `${role}s`), "name", "worker")].flatMap(([name, written]) => {
      const classes = clusterClass.workers[role];
      const className = reader.requiredText(written.get("class"));
      const workerClass = classes.get(className);
      if (className && !workerClass) {
        const message = `the ClusterClass has no class ${quote(className)} among its \`${role}s\``;
        reader.report(
          "unknown-name",
          message,
          written.get("class").span,
          suggestChoice(className, [...classes.keys()]),
        );
      }
      return workerClass ? { ...machines(written), role, name, className, workerClass } : [];
    });

  reader.closedMap(
    node.get("workers"),
    WORKER_ROLES.map((role) => `${role}s`),
  );
  return {
    version: readVersion(node.get("version"), clusterClass, reader),
    variables: values.clusterWide(node.get("variables")),
    controlPlane: machines(node.get("controlPlane")),
    workers: WORKER_ROLES.flatMap(workersOf),
  };
}
