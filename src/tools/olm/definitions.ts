import { compareText } from "../../base/values/text.js";
import type { ClusterView } from "./cluster.js";
import { listedOnce, type Csv } from "./csv.js";
import type { Assessment, RequirementStatus } from "./result.js";
import { hasCondition, type ClusterObject } from "./shapes.js";

type Definition = ClusterObject<"CustomResourceDefinition">;

/** OLM copies a ClusterServiceVersion into each namespace that its operator watches. */
function isCopy({ metadata, status }: ClusterObject<"ClusterServiceVersion">, namespace: string): boolean {
  const home = metadata.annotations.get("olm.operatorNamespace") ?? namespace;
  return status.reason === "Copied" || metadata.labels.has("olm.copiedFrom") || home !== namespace;
}

/** The older versions of this operator that a definition still belongs to. */
function findBlockers(definition: Definition, csv: Csv, cluster: ClusterView): string[] {
  const alongside = new Set<string>();
  for (const [key, value] of definition.metadata.annotations) {
    const [namespace, name, ...more] = value.split("/");
    const isOurs = namespace === cluster.namespace && name && more.length === 0;
    if (isOurs && key.startsWith("operatorframework.io/installed-alongside-")) alongside.add(name);
  }
  if (alongside.has(csv.metadata.name)) return [];
  const blockers: string[] = [];
  for (let name = csv.spec.replaces; alongside.delete(name);) {
    const older = cluster.objects("ClusterServiceVersion").get(name);
    if (!older) cluster.noteGaps("ClusterServiceVersion");
    if (!older || isCopy(older, cluster.namespace)) break;
    blockers.push(name);
    name = older.spec.replaces;
  }
  return blockers.sort(compareText);
}

function assess(name: string, version: string, isOwned: boolean, csv: Csv, cluster: ClusterView): Assessment {
  const definition = cluster.objects("CustomResourceDefinition").get(name);
  if (!definition) {
    cluster.noteGaps("CustomResourceDefinition");
    return { status: "NotPresent", message: "CRD is not present" };
  }
  const blockers = isOwned ? findBlockers(definition, csv, cluster) : [];
  if (blockers.length > 0) {
    return { status: "PresentNotSatisfied", message: `CRD installed alongside other CSV(s): ${blockers.join(", ")}` };
  }
  const served = definition.spec.versions.filter((entry) => entry.served).map((entry) => entry.name);
  if (!served.includes(version)) {
    const hint = `${version || "no version"} is asked for, and the cluster serves ${served.join(", ") || "none"}`;
    return { status: "NotPresent", message: "CRD version not served", hint };
  }
  const lacking = ["Established", "NamesAccepted"].filter((type) => !hasCondition(definition, type));
  if (lacking.length > 0) {
    const message = "CRD is present but the Established condition is False (not available)";
    const hint = `its status does not have ${lacking.join(" or ")} as "True"`;
    return { status: "PresentNotAvailable", message, hint };
  }
  return { status: "Present", message: "CRD is present and Established condition is true" };
}

export function checkDefinitions(csv: Csv, cluster: ClusterView): RequirementStatus[] {
  return listedOnce(csv.spec.customresourcedefinitions, ({ name }) => name).map(({ name, entry, isOwned }) => ({
    group: "apiextensions.k8s.io",
    version: "v1",
    kind: "CustomResourceDefinition",
    name,
    ...assess(name, entry.version, isOwned, csv, cluster),
  }));
}
