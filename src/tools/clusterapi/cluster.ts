import { throwFirstError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { suggestChoice } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import type { DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { splitApiVersion, type GroupKind } from "../../kubernetes/object-name.js";
import { toV1beta2 } from "./convert.js";
import { nameOfObject } from "./manifests.js";
import { Reader, type Metadata } from "./reader.js";

export const CLUSTER: GroupKind = { group: "cluster.x-k8s.io", kind: "Cluster" };
export const CLUSTER_NAME_LABEL = "cluster.x-k8s.io/cluster-name";
export const LAST_APPLIED_ANNOTATION = "kubectl.kubernetes.io/last-applied-configuration";

const API_VERSIONS = ["v1beta1", "v1beta2"];

export interface Cluster extends Metadata {
  readonly node: YamlNode;
  readonly name: string;
  readonly namespace: string;
  readonly isV1beta1: boolean;
  readonly hasTopology: boolean;
  /** As the API server would give it: in v1beta2 shape, and with its namespace. */
  readonly object: DataMap;
}

/** For a Cluster or a ClusterClass. Any version but v1beta1 and v1beta2 is reported. */
export function isV1beta1(node: YamlNode, reader: Reader): boolean {
  const apiVersion = node.get("apiVersion");
  const { version } = splitApiVersion(apiVersion.spelling);
  if (!API_VERSIONS.includes(version)) {
    const message = `kwhen does not read version ${quote(version)} of Cluster API`;
    reader.report("unknown-value", message, apiVersion.span, suggestChoice(version, API_VERSIONS));
  }
  return version === "v1beta1";
}

export function readCluster(node: YamlNode, limits: Limits): Cluster {
  const reader = new Reader(limits);
  const isOld = isV1beta1(node, reader);
  const name = reader.requiredText(node.get("metadata", "name"));
  const metadata = reader.metadata(node.get("metadata"));
  const spec = reader.openMap(node.get("spec"), [
    "topology",
    "paused",
    "clusterNetwork",
    "controlPlaneRef",
    "infrastructureRef",
  ]);
  reader.flag(spec.get("paused"));
  throwFirstError(reader.diagnostics);

  const { namespace } = nameOfObject(node.value);
  const written = node.value as DataMap;
  const object = {
    ...(isOld ? toV1beta2(written) : written),
    metadata: { ...(written.metadata as DataMap), namespace },
  };
  return {
    node,
    name,
    namespace,
    ...metadata,
    isV1beta1: isOld,
    hasTopology: spec.get("topology").value != null,
    object,
  };
}
