import {
  flag,
  ignoreOthers,
  listOf,
  mapOf,
  record,
  refined,
  refuseSlips,
  text,
  type Field,
  type Fields,
  type ValueOf,
  type ValuesOf,
} from "../../rules/fields.js";

// The fields of each object that OLM's check depends on.

/** The objects have many more fields than these. */
const part = <Own extends Fields>(fields: Own): Field<ValuesOf<Own>> => record(fields, ignoreOthers);
/** In the ClusterServiceVersion, a slip in a key would drop a requirement. */
const ownPart = <Own extends Fields>(fields: Own): Field<ValuesOf<Own>> => record(fields, refuseSlips);

const textMap = refined(mapOf(text), (map): ReadonlyMap<string, string> => new Map(Object.entries(map)));
const texts = listOf(text);
const conditions = listOf(part({ type: text, status: text }));

const metadata = part({
  name: text,
  namespace: text,
  uid: text,
  labels: textMap,
  annotations: textMap,
  ownerReferences: listOf(part({ apiVersion: text, kind: text, name: text, uid: text })),
});

/** In the order in which OLM prints them. */
const POLICY_RULE = {
  verbs: texts,
  apiGroups: texts,
  resources: texts,
  resourceNames: texts,
  nonResourceURLs: texts,
};
const policyRule = part(POLICY_RULE);

const permissions = listOf(ownPart({ serviceAccountName: text, rules: listOf(ownPart(POLICY_RULE)) }));
const definitions = listOf(ownPart({ name: text, version: text, kind: text }));
const apis = listOf(ownPart({ group: text, version: text, kind: text, deploymentName: text }));

export const clusterServiceVersion = part({
  metadata,
  spec: ownPart({
    displayName: text,
    version: text,
    replaces: text,
    skips: texts,
    minKubeVersion: text,
    customresourcedefinitions: ownPart({ owned: definitions, required: definitions }),
    apiservicedefinitions: ownPart({ owned: apis, required: apis }),
    nativeAPIs: apis,
    install: ownPart({
      strategy: text,
      spec: ownPart({ deployments: listOf(ownPart({ name: text })), permissions, clusterPermissions: permissions }),
    }),
  }),
});

const role = part({ metadata, rules: listOf(policyRule) });

const binding = part({
  metadata,
  roleRef: part({ kind: text, name: text }),
  subjects: listOf(part({ kind: text, name: text, namespace: text })),
});

/** What is read of the cluster: each kind's full name, and its shape. */
export const CLUSTER_KINDS = {
  ServiceAccount: ["serviceaccounts", part({ metadata })],
  Role: ["roles.rbac.authorization.k8s.io", role],
  ClusterRole: ["clusterroles.rbac.authorization.k8s.io", role],
  RoleBinding: ["rolebindings.rbac.authorization.k8s.io", binding],
  ClusterRoleBinding: ["clusterrolebindings.rbac.authorization.k8s.io", binding],
  APIService: ["apiservices.apiregistration.k8s.io", part({ metadata, status: part({ conditions }) })],
  CustomResourceDefinition: [
    "customresourcedefinitions.apiextensions.k8s.io",
    part({
      metadata,
      spec: part({ versions: listOf(part({ name: text, served: flag })) }),
      status: part({ conditions }),
    }),
  ],
  ClusterServiceVersion: [
    "clusterserviceversions.operators.coreos.com",
    part({ metadata, spec: part({ replaces: text }), status: part({ reason: text }) }),
  ],
} as const;

export type ClusterKind = keyof typeof CLUSTER_KINDS;
export type ClusterObject<Kind extends ClusterKind> = ValueOf<(typeof CLUSTER_KINDS)[Kind][1]>;
export type Metadata = ValueOf<typeof metadata>;
export type PolicyRule = ValueOf<typeof policyRule>;

export function hasCondition(
  { status }: { status: { conditions: ValueOf<typeof conditions> } },
  type: string,
): boolean {
  return status.conditions.some((condition) => condition.type === type && condition.status === "True");
}
