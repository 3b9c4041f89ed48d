import { flag, listOf, record, text, textMap, type Decoded } from "./decode.js";

// The fields of each object that OLM's check depends on.

const texts = listOf(text);
const conditions = listOf(record({ type: text, status: text }));

const metadata = record({
  name: text,
  namespace: text,
  uid: text,
  labels: textMap,
  annotations: textMap,
  ownerReferences: listOf(record({ apiVersion: text, kind: text, name: text, uid: text })),
});

/** In the order in which OLM prints them. */
const policyRule = record({
  verbs: texts,
  apiGroups: texts,
  resources: texts,
  resourceNames: texts,
  nonResourceURLs: texts,
});

const permissions = listOf(record({ serviceAccountName: text, rules: listOf(policyRule) }));
const definitions = listOf(record({ name: text, version: text, kind: text }));
const apis = listOf(record({ group: text, version: text, kind: text, deploymentName: text }));

export const clusterServiceVersion = record({
  metadata,
  spec: record({
    displayName: text,
    version: text,
    replaces: text,
    skips: texts,
    minKubeVersion: text,
    customresourcedefinitions: record({ owned: definitions, required: definitions }),
    apiservicedefinitions: record({ owned: apis, required: apis }),
    nativeAPIs: apis,
    install: record({
      strategy: text,
      spec: record({ deployments: listOf(record({ name: text })), permissions, clusterPermissions: permissions }),
    }),
  }),
});

const role = record({ metadata, rules: listOf(policyRule) });

const binding = record({
  metadata,
  roleRef: record({ kind: text, name: text }),
  subjects: listOf(record({ kind: text, name: text, namespace: text })),
});

/** What is read of the cluster: each kind's full name, and its shape. */
export const CLUSTER_KINDS = {
  ServiceAccount: ["serviceaccounts", record({ metadata })],
  Role: ["roles.rbac.authorization.k8s.io", role],
  ClusterRole: ["clusterroles.rbac.authorization.k8s.io", role],
  RoleBinding: ["rolebindings.rbac.authorization.k8s.io", binding],
  ClusterRoleBinding: ["clusterrolebindings.rbac.authorization.k8s.io", binding],
  APIService: ["apiservices.apiregistration.k8s.io", record({ metadata, status: record({ conditions }) })],
  CustomResourceDefinition: [
    "customresourcedefinitions.apiextensions.k8s.io",
    record({
      metadata,
      spec: record({ versions: listOf(record({ name: text, served: flag })) }),
      status: record({ conditions }),
    }),
  ],
  ClusterServiceVersion: [
    "clusterserviceversions.operators.coreos.com",
    record({ metadata, spec: record({ replaces: text }), status: record({ reason: text }) }),
  ],
} as const;

export type ClusterKind = keyof typeof CLUSTER_KINDS;
export type ClusterObject<Kind extends ClusterKind> = Decoded<(typeof CLUSTER_KINDS)[Kind][1]>;
export type Metadata = Decoded<typeof metadata>;
export type PolicyRule = Decoded<typeof policyRule>;

export function hasCondition(
  { status }: { status: { conditions: Decoded<typeof conditions> } },
  type: string,
): boolean {
  return status.conditions.some((condition) => condition.type === type && condition.status === "True");
}
