// What an install plan adds to a cluster before OLM looks at the requirements.
import type { DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { Csv } from "./csv.js";
import type { ClusterKind } from "./shapes.js";

export interface AddedObject {
  readonly kind: ClusterKind;
  /** The file that it comes from. */
  readonly origin: string;
  readonly object: unknown;
}

const ESTABLISHED = { conditions: ["Established", "NamesAccepted"].map((type) => ({ type, status: "True" })) };

function accountsOf({ node, spec }: Csv, namespace: string): AddedObject[] {
  const add = (kind: ClusterKind, name: string, fields?: DataMap): AddedObject => ({
    kind,
    origin: node.source.name,
    object: { metadata: { name }, ...fields },
  });
  const roles = { Role: spec.install.spec.permissions, ClusterRole: spec.install.spec.clusterPermissions };
  return (["Role", "ClusterRole"] as const).flatMap((kind) =>
    roles[kind].flatMap(({ serviceAccountName, rules }, index) => {
      // No object of the cluster has a name with a slash.
      const name = `${serviceAccountName}/${index}`;
      const subjects = [{ kind: "ServiceAccount", name: serviceAccountName, namespace }];
      return [
        add("ServiceAccount", serviceAccountName),
        add(kind, name, { rules }),
        add(`${kind}Binding`, name, { roleRef: { kind, name }, subjects }),
      ];
    }),
  );
}

/** The bundle's CRDs, and an account, a role and a binding for each entry of the permissions. */
export function installedBy(csv: Csv, manifests: readonly YamlNode[], namespace: string): AddedObject[] {
  const kind = "CustomResourceDefinition";
  const definitions = manifests
    .filter((node) => node.get("kind").value === kind && node.get("apiVersion").value === "apiextensions.k8s.io/v1")
    .map(({ source, value }): AddedObject => {
      return { kind, origin: source.name, object: { ...(value as DataMap), status: ESTABLISHED } };
    });
  return [...definitions, ...accountsOf(csv, namespace)];
}
