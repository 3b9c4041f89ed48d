import type { Budget } from "../../base/values/budget.js";
import { groupBy } from "../../base/values/group-by.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { ClusterView } from "./cluster.js";
import type { Csv } from "./csv.js";
import { findGrants, type Owner } from "./grants.js";
import type { RequirementStatus, Assessment } from "./result.js";
import { checkRule } from "./rules.js";
import type { PolicyRule } from "./shapes.js";

interface WantedRule {
  readonly rule: PolicyRule;
  readonly clusterWide: boolean;
  readonly node: YamlNode;
}

/** A file that was never applied has no uid. It then stands for the installed object of its name, if there is one. */
function ownerOf({ metadata: { name, uid } }: Csv, cluster: ClusterView): Owner {
  const ownUid = (): string | undefined => uid || cluster.objects("ClusterServiceVersion").get(name)?.metadata.uid;
  return { name, hasUid: (other) => other !== "" && other === ownUid() };
}

function checkValid({ rule, node }: WantedRule): void {
  if (rule.verbs.length === 0) {
    throw node.error("invalid-rule", "a policy rule must have at least one verb", "add `verbs`, or remove the rule");
  }
  const namesResources = [rule.apiGroups, rule.resources, rule.resourceNames].some((list) => list.length > 0);
  if (namesResources && rule.nonResourceURLs.length > 0) {
    const message = "a policy rule cannot apply to both resources and non-resource URLs";
    throw node.error("invalid-rule", message, "give `nonResourceURLs` a rule of their own, without `apiGroups`");
  }
}

function assess(
  name: string,
  rules: readonly WantedRule[],
  csv: Csv,
  cluster: ClusterView,
  budget: Budget,
): Assessment {
  const account = cluster.objects("ServiceAccount").get(name);
  if (!account) {
    cluster.noteGaps("ServiceAccount");
    return { status: "NotPresent", message: "Service account does not exist" };
  }
  const owner = ownerOf(csv, cluster);
  const { ownerReferences } = account.metadata;
  const owningCsv = ownerReferences.find(({ kind }) => kind === "ClusterServiceVersion");
  if (owningCsv && !ownerReferences.some(({ uid }) => owner.hasUid(uid))) {
    if (!csv.metadata.uid) cluster.noteGaps("ClusterServiceVersion");
    const message = "Service account is owned by another ClusterServiceVersion";
    const hint = `its owner is ${owningCsv.name}, with uid ${owningCsv.uid}`;
    return { status: "PresentNotSatisfied", message, hint };
  }
  if (rules.length === 0) return { status: "Present" };

  rules.forEach(checkValid);
  const grants = findGrants(name, owner, cluster, budget);
  const dependents = rules.map(({ rule, clusterWide }) => checkRule(rule, clusterWide, grants, budget));
  const unsatisfied = rules.filter((_, at) => dependents[at]!.status === "NotSatisfied");
  if (unsatisfied.length === 0) return { status: "Present", dependents };
  cluster.noteGaps("ClusterRole", "ClusterRoleBinding");
  if (unsatisfied.some(({ clusterWide }) => !clusterWide)) cluster.noteGaps("Role", "RoleBinding");
  return { status: "PresentNotSatisfied", message: "Policy rule not satisfied for service account", dependents };
}

export function checkAccounts(csv: Csv, cluster: ClusterView, budget: Budget): RequirementStatus[] {
  const entries = (["permissions", "clusterPermissions"] as const).flatMap((list) =>
    csv.spec.install.spec[list].map(({ serviceAccountName, rules }, entry) => ({
      serviceAccountName,
      rules: rules.map((rule, index) => ({
        rule,
        clusterWide: list === "clusterPermissions",
        node: csv.node.get("spec", "install", "spec", list, entry, "rules", index),
      })),
    })),
  );
  return [...groupBy(entries, (entry) => entry.serviceAccountName)].map(([name, own]) => {
    const rules = own.flatMap((entry) => entry.rules);
    return { group: "", version: "v1", kind: "ServiceAccount", name, ...assess(name, rules, csv, cluster, budget) };
  });
}
