import type { DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { namespaceOf } from "../../kubernetes/object-name.js";
import { anyNode, flag, record, refined, refuseSlips } from "../../rules/fields.js";
import { objectOf, type RuleKind } from "../../rules/tool.js";
import { toV1beta2 } from "./convert.js";
import { API_VERSIONS, inNamespace, isV1beta1, OWN_METADATA, type Metadata } from "./fields.js";

export const CLUSTER_NAME_LABEL = "cluster.x-k8s.io/cluster-name";
export const LAST_APPLIED_ANNOTATION = "kubectl.kubernetes.io/last-applied-configuration";

export interface Cluster extends Metadata {
  readonly node: YamlNode;
  readonly name: string;
  readonly namespace: string;
  readonly isV1beta1: boolean;
  readonly hasTopology: boolean;
  /** As the API server would give it: in v1beta2 shape, and with its namespace. */
  readonly object: DataMap;
}

const FIELDS = objectOf({
  metadata: OWN_METADATA,
  spec: record(
    { topology: anyNode, paused: flag, clusterNetwork: anyNode, controlPlaneRef: anyNode, infrastructureRef: anyNode },
    refuseSlips,
  ),
});

export const CLUSTER: RuleKind<Cluster> = {
  group: "cluster.x-k8s.io",
  kind: "Cluster",
  versions: API_VERSIONS,
  holdsNoRules: true,
  fields: refined(FIELDS, ({ metadata, spec }, node): Cluster => {
    const [written, namespace] = [node.value as DataMap, namespaceOf(node.value)];
    const isOld = isV1beta1(node);
    const object = inNamespace(isOld ? toV1beta2(written) : written, namespace);
    return { node, ...metadata, namespace, isV1beta1: isOld, hasTopology: spec.topology.value != null, object };
  }),
};
