import type { DataMap } from "../../../base/values/data.js";
import { groupBy } from "../../../base/values/group-by.js";
import { compareText } from "../../../base/values/text.js";
import type { Right } from "../../../sources/collectors.js";

/** One verb on one resource. An empty namespace or name stands for all. */
type Grant = readonly [namespace: string, group: string, resource: string, verb: string, name: string];

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)].sort(compareText);

/** Without those that a wider one holds. */
function grantsOf(rights: readonly Right[]): Grant[] {
  const all = rights.flatMap(({ namespace = "", group, resource, verbs, names = [""] }) =>
    verbs.flatMap((verb) => names.map((name): Grant => [namespace, group, resource, verb, name])),
  );
  const keys = new Set(all.map(String));
  const isHeld = ([namespace, group, resource, verb, name]: Grant): boolean =>
    (namespace !== "" && [name, ""].some((one) => keys.has(String(["", group, resource, verb, one])))) ||
    (name !== "" && keys.has(String([namespace, group, resource, verb, ""])));
  return all.filter((grant) => !isHeld(grant)).sort((a, b) => compareText(String(a), String(b)));
}

/** One rule for each group and verb, but a resource that is limited to some names has its own. */
function rulesOf(grants: readonly Grant[]): DataMap[] {
  const alike = groupBy(grants, ([, group, resource, verb, name]) => String([group, verb, name && resource]));
  return Array.from(alike.values(), (own) => {
    const [, group, , verb, isNamed] = own[0]!;
    return {
      apiGroups: [group],
      resources: distinct(own.map(([, , resource]) => resource)),
      ...(isNamed && { resourceNames: distinct(own.map(([, , , , name]) => name)) }),
      verbs: [verb],
    };
  });
}

/** The ClusterRole, if one is needed, and then a Role for each namespace. */
export function rolesFor(rights: readonly Right[], name: string): DataMap[] {
  return Array.from(
    groupBy(grantsOf(rights), ([namespace]) => namespace),
    ([namespace, grants]) => ({
      apiVersion: "rbac.authorization.k8s.io/v1",
      kind: namespace ? "Role" : "ClusterRole",
      metadata: { name, ...(namespace && { namespace }) },
      rules: rulesOf(grants),
    }),
  );
}
