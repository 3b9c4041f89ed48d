import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { digText, type DataMap } from "../../../base/values/data.js";
import { parseVersion } from "../../../base/values/version.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { ObjectName } from "../../../kubernetes/object-name.js";
import {
  namedList,
  optional,
  record,
  refined,
  refuseSlips,
  wholeNumber,
  type Field,
  type ValuesOf,
} from "../../../rules/fields.js";
import type { Reader } from "../../../rules/reader.js";
import type { Cluster } from "../cluster.js";
import { METADATA, requiredText, type Metadata } from "../fields.js";
import { CLUSTER_CLASS, type ClusterClass, type WorkerClass } from "./cluster-class.js";
import type { WorkerRole } from "./selector.js";
import { clusterWideValues, variableValues, type DeclaredVariables } from "./variable-values.js";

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

/** The name is empty if the Cluster has none. */
export function classNameOf({ object, namespace: own }: Cluster): ObjectName {
  const [name = "", namespace] = ["name", "namespace"].map((key) =>
    digText(object, "spec", "topology", "classRef", key),
  );
  return { group: CLUSTER_CLASS.group, kind: CLUSTER_CLASS.kind, name, namespace: namespace || own };
}

function checkVersion(written: string, node: YamlNode, { kubernetesVersions }: ClusterClass, reader: Reader): string {
  const text = written.startsWith("v") ? written : `v${written}`;
  const version = parseVersion(text);
  if (!written) return text;
  if (version?.numbers.length !== 3 || version.isSeries || !text.startsWith(`v${version.numbers.join(".")}`)) {
    const message = `${quote(written)} is no full Kubernetes version`;
    reader.report("bad-version", message, node.span, "write all three numbers, as in v1.33.2");
  } else if (kubernetesVersions.length > 0 && !kubernetesVersions.includes(text)) {
    const message = `${text} is not among the class's \`kubernetesVersions\``;
    reader.report("bad-version", message, node.span, `they are: ${kubernetesVersions.join(", ")}`);
  }
  return text;
}

/** A Cluster's `spec.topology`, which its class gives the choices of. */
export function topologyOf(clusterClass: ClusterClass, declared: DeclaredVariables): Field<Topology> {
  const machines = {
    metadata: METADATA,
    replicas: optional(wholeNumber),
    variables: record({ overrides: variableValues(declared) }),
  };
  const toMachines = ({ metadata, replicas, variables }: ValuesOf<typeof machines>, node: YamlNode): Machines => ({
    node,
    metadata,
    replicas,
    ...variables,
  });
  const workers = (role: WorkerRole): Field<Worker[]> => {
    const classes = clusterClass.workers[role];
    const fields = record({ name: requiredText, class: requiredText, ...machines }, refuseSlips);
    const worker = refined(fields, (values, node, reader): Worker[] => {
      const { name, class: className } = values;
      const workerClass = classes.get(className);
      if (className && !workerClass) {
        const message = `the ClusterClass has no class ${quote(className)} among its \`${role}s\``;
        reader.report("unknown-name", message, node.get("class").span, suggestChoice(className, [...classes.keys()]));
      }
      return workerClass ? [{ ...toMachines(values, node), role, name, className, workerClass }] : [];
    });
    return refined(namedList(worker, "name", "worker"), (named) => [...named.values()].flat());
  };
  const lists = record({ machineDeployments: workers("machineDeployment"), machinePools: workers("machinePool") });
  const fields = {
    version: refined(requiredText, (written, node, reader) => checkVersion(written, node, clusterClass, reader)),
    variables: clusterWideValues(declared),
    controlPlane: refined(record(machines, refuseSlips), toMachines),
    workers: refined(lists, ({ machineDeployments, machinePools }) => [...machineDeployments, ...machinePools]),
  };
  return record(fields, refuseSlips);
}
