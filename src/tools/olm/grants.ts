import { quote } from "../../base/diagnostics/wording.js";
import type { Budget } from "../../base/values/budget.js";
import type { ClusterView } from "./cluster.js";
import type { ClusterObject, Metadata, PolicyRule } from "./shapes.js";

/** A rule of a role that is bound to an account, or that looks as if it were. */
export interface Grant {
  readonly rule: PolicyRule;
  /** The role and its binding, for people. */
  readonly source: string;
  readonly isClusterWide: boolean;
  /** Why OLM does not count it. */
  readonly obstacle: string | undefined;
}

export interface Grants {
  readonly grants: readonly Grant[];
  /** About each binding of the account whose role is missing. */
  readonly brokenBindings: readonly string[];
}

/**
 * The ClusterServiceVersion that is being checked. Its uid may have to be looked up, so that waits until it matters.
 */
export interface Owner {
  readonly name: string;
  hasUid(uid: string): boolean;
}

type Subject = ClusterObject<"RoleBinding">["subjects"][number];

/** OLM compares `apiVersion` with a bare `v1alpha1`, so that the references that it writes itself never match. */
function belongsToAnother({ ownerReferences }: Metadata, owner: Owner): boolean {
  const csvs = ownerReferences.filter(
    ({ kind, apiVersion }) => kind === "ClusterServiceVersion" && apiVersion === "v1alpha1",
  );
  return csvs.length > 0 && !csvs.some(({ name, uid }) => name === owner.name && owner.hasUid(uid));
}

/** Undefined if the binding has nothing to do with the account. */
function reach(
  subjects: readonly Subject[],
  account: string,
  namespace: string,
  defaultNamespace: string,
): { obstacle?: string } | undefined {
  const namesakes = subjects.filter(({ kind, name }) => kind === "ServiceAccount" && name === account);
  const isBound =
    namesakes.some((subject) => (subject.namespace || defaultNamespace) === namespace) ||
    subjects.some(({ kind, name }) => kind === "User" && name === `system:serviceaccount:${namespace}:${account}`);
  if (isBound) return {};
  const groups = ["system:serviceaccounts", `system:serviceaccounts:${namespace}`, "system:authenticated"];
  const group = subjects.find(({ kind, name }) => kind === "Group" && groups.includes(name));
  if (group) return { obstacle: `grants it to the Group ${group.name}, and OLM ignores groups` };
  const [namesake] = namesakes;
  return namesake && { obstacle: `grants it to an account of that name in namespace ${quote(namesake.namespace)}` };
}

export function findGrants(account: string, owner: Owner, cluster: ClusterView, budget: Budget): Grants {
  const grants: Grant[] = [];
  const brokenBindings: string[] = [];
  for (const bindingKind of ["ClusterRoleBinding", "RoleBinding"] as const) {
    const isClusterWide = bindingKind === "ClusterRoleBinding";
    for (const [name, { metadata, subjects, roleRef }] of cluster.objects(bindingKind)) {
      budget.charge(1 + subjects.length);
      const reached = reach(subjects, account, cluster.namespace, isClusterWide ? "" : cluster.namespace);
      if (!reached) continue;
      const isUsable = roleRef.kind === "ClusterRole" || (roleRef.kind === "Role" && !isClusterWide);
      const role = isUsable ? cluster.objects(roleRef.kind).get(roleRef.name) : undefined;
      if (!role) {
        if (!reached.obstacle) {
          brokenBindings.push(`${bindingKind} ${name} refers to ${roleRef.kind} ${roleRef.name}, which is not there`);
        }
        continue;
      }
      const isForeign = belongsToAnother(metadata, owner) || belongsToAnother(role.metadata, owner);
      const obstacle =
        reached.obstacle ?? (isForeign ? "grants it, but belongs to another ClusterServiceVersion" : undefined);
      const source = `${roleRef.kind} ${roleRef.name} (through ${bindingKind} ${name})`;
      budget.charge(role.rules.length);
      for (const rule of role.rules) grants.push({ rule, source, isClusterWide, obstacle });
    }
  }
  return { grants, brokenBindings };
}
