import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { findWord, wholeSpan } from "../../../base/diagnostics/source.js";
import { dig, digText, type DataMap } from "../../../base/values/data.js";
import type { TemplateSite } from "../../../rules/sites.js";
import type { Cluster } from "../cluster.js";
import { inNamespace } from "../fields.js";
import { missingObject, type Manifests } from "../manifests.js";

/** What a proxy's rules can see of one Cluster. */
export interface Facts {
  readonly cluster: DataMap;
  readonly controlPlane: DataMap | undefined;
  readonly infraCluster: DataMap | undefined;
  /** As it was written. */
  readonly kubernetes: string | undefined;
}

function referenced(cluster: Cluster, field: string, manifests: Manifests): DataMap | undefined {
  const reference = dig(cluster.object, "spec", field);
  if (reference == null) return undefined;
  const [group = "", kind = "", name = ""] = ["apiGroup", "kind", "name"].map((key) => digText(reference, key));
  const wanted = { group, kind, name, namespace: cluster.namespace };
  const object = manifests.find(wanted)?.value as DataMap | undefined;
  if (object) return inNamespace(object, cluster.namespace);
  const hint = group
    ? `add it, with an \`apiVersion\` of the group ${group}`
    : `give the reference its \`${cluster.isV1beta1 ? "apiVersion" : "apiGroup"}\``;
  throw missingObject(wanted, cluster.node.get("spec", field), hint);
}

export function factsOf(cluster: Cluster, manifests: Manifests): Facts {
  const controlPlane = referenced(cluster, "controlPlaneRef", manifests);
  const infraCluster = referenced(cluster, "infrastructureRef", manifests);
  const version =
    dig(controlPlane, "spec", "version") || dig(cluster.object, "spec", "topology", "version") || undefined;
  if (version !== undefined && typeof version !== "string") {
    const message = "the Kubernetes version of this Cluster is not text";
    throw cluster.node.get("metadata", "name").error("type", message, "put quotes around it, or 1.30 becomes 1.3");
  }
  return { cluster: cluster.object, controlPlane, infraCluster, kubernetes: version };
}

const REFERENCES = { ControlPlane: "controlPlaneRef", InfraCluster: "infrastructureRef" };

/** It fails if the template reads an object that the Cluster does not refer to yet, as its values are then not known. */
export function renderValues({ template, source }: TemplateSite, facts: Facts): string {
  const data = templateData(facts);
  const read = new Set<string>();
  // Only the rendering can tell whether the branch that names one is taken.
  for (const key of Object.keys(REFERENCES).filter((name) => !data[name])) {
    Object.defineProperty(data, key, { enumerable: true, get: () => void read.add(key) });
  }
  const output = attempt(() => template.render(data));
  // Without a topology, nothing adds the reference later, so a template may well test for it.
  const isAnswer =
    typeof output === "string" && !dig(facts.cluster, "spec", "topology") && !output.includes("<no value>");
  for (const [key, field] of isAnswer ? [] : Object.entries(REFERENCES)) {
    const span = read.has(key) && findWord(wholeSpan(source), key);
    if (!span) continue;
    const message = `the values read \`.${key}\`, and this Cluster has no \`spec.${field}\` yet`;
    const hint = "give the Cluster and that object as a management cluster has them, or read `.Cluster.spec.topology`";
    throw new KwhenError("missing-reference", message, { span, hint });
  }
  if (output instanceof KwhenError) throw output;
  return output;
}

/** The data of both templates. A reference that is not set leaves its key out. */
export function templateData({ cluster, controlPlane, infraCluster }: Facts): DataMap {
  return {
    Cluster: cluster,
    ...(controlPlane && { ControlPlane: controlPlane }),
    ...(infraCluster && { InfraCluster: infraCluster }),
  };
}
