// The GeneratePatches request of Cluster API's Runtime SDK.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { dig, digText, isMap, type DataMap } from "../../../base/values/data.js";
import { capitalize } from "../../../base/values/text.js";
import type { Engine, Target } from "./engine.js";
import { Draft, type JsonOperation } from "./json-patch.js";
import type { PatchSet } from "./patch-set.js";
import { WORKER_ROLES, type Role } from "./selector.js";
import { targetName, type ClusterTarget, type Part } from "./targets.js";

interface Holder {
  readonly role: Role;
  readonly part?: Part;
  /** Any, for a control plane. */
  readonly kind?: string;
  readonly fieldPath: string;
}

/** A request tells a template's place only by the object and the field that refer to it. */
const HOLDERS: readonly Holder[] = [
  { role: "infrastructureCluster", kind: "Cluster", fieldPath: "spec.infrastructureRef" },
  { role: "controlPlane", kind: "Cluster", fieldPath: "spec.controlPlaneRef" },
  { role: "controlPlane", part: "machineInfrastructure", fieldPath: "spec.machineTemplate.spec.infrastructureRef" },
  { role: "controlPlane", part: "machineInfrastructure", fieldPath: "spec.machineTemplate.infrastructureRef" },
  ...WORKER_ROLES.flatMap((role): Holder[] => [
    { role, part: "bootstrap", kind: capitalize(role), fieldPath: "spec.template.spec.bootstrap.configRef" },
    { role, part: "infrastructure", kind: capitalize(role), fieldPath: "spec.template.spec.infrastructureRef" },
  ]),
];

/** A target's own variables laid over the cluster-wide ones. Only `builtin` is merged. */
export function mergeVariables(clusterWide: DataMap, own: DataMap): DataMap {
  return { ...clusterWide, ...own, builtin: { ...(clusterWide.builtin as DataMap), ...(own.builtin as DataMap) } };
}

export function listVariables(variables: DataMap): DataMap[] {
  return Object.entries(variables).map(([name, value]) => ({ name, value }));
}

/** An item as Cluster API would send it, as far as a handler reads it. */
export function requestItem({ name, reference, part }: ClusterTarget, object: unknown, variables: DataMap): DataMap {
  const { kind, fieldPath } = HOLDERS.find((holder) => holder.role === reference.role && holder.part === part)!;
  return { uid: name, holderReference: { kind, fieldPath }, object, variables: listVariables(variables) };
}

export function malformed(problem: string): KwhenError {
  return new KwhenError("bad-request", `the request is malformed: ${problem}`);
}

function readVariables(list: unknown, where: string): DataMap {
  if (list == null) return {};
  if (!Array.isArray(list) || !list.every((entry) => digText(entry, "name"))) {
    throw malformed(`${where} must be a list of names and values`);
  }
  const variables: DataMap = Object.fromEntries(list.map((entry) => [entry.name, entry.value ?? null]));
  if (!isMap(variables.builtin ?? {})) throw malformed(`\`builtin\` in ${where} must be a map`);
  return variables;
}

function readItem(item: unknown, where: string, clusterWide: DataMap): Target & { readonly uid: string } {
  const text = (...path: string[]): string => {
    const found = digText(item, ...path);
    if (!found) throw malformed(`${where} has no ${path.join(".")}`);
    return found;
  };
  const [uid, fieldPath] = [text("uid"), text("holderReference", "fieldPath")];
  const holderKind = digText(item, "holderReference", "kind");
  const holder = HOLDERS.find((known) => known.fieldPath === fieldPath && (known.kind ?? holderKind) === holderKind);
  if (!holder) {
    throw malformed(`${where} is held by ${quote(`${holderKind} ${fieldPath}`)}, which is no place of a template`);
  }

  const { role, part } = holder;
  const variables = mergeVariables(clusterWide, readVariables(dig(item, "variables"), `${where}.variables`));
  const isWorker = part === "bootstrap" || part === "infrastructure";
  const [workerClass, workerName] = isWorker
    ? ["class", "topologyName"].map((key) => digText(variables, "builtin", role, key))
    : [];
  if (isWorker && !workerClass) throw malformed(`${where} has no variable builtin.${role}.class`);
  const slot = { role, workerClass, apiVersion: text("object", "apiVersion"), kind: text("object", "kind") };
  return { ...slot, uid, name: targetName(role, workerName, part), draft: new Draft(dig(item, "object")), variables };
}

/** For each item of a request, in order, what a PatchSet does to it. The request is not changed. */
export function generatePatches(
  { patches }: PatchSet,
  request: DataMap,
  engine: Engine,
): { uid: string; operations: JsonOperation[] }[] {
  if (!Array.isArray(request.items)) throw malformed("`items` must be a list");
  const clusterWide = readVariables(request.variables, "variables");
  const copySteps = Object.keys(clusterWide).length + Object.keys(clusterWide.builtin ?? {}).length;
  return request.items.map((item, index) => {
    // Each item gets its own copy of the variables.
    engine.budget.charge(copySteps);
    const target = readItem(item, `items[${index}]`, clusterWide);
    return { uid: target.uid, operations: patches.flatMap((patch) => engine.apply(patch, target)) };
  });
}
