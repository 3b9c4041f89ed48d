// What Cluster API v1.14 does to the machines of a Cluster when its templates or its topology change.
import { splitApiVersion } from "../../../base/values/api-version.js";
import { dig, isContainer, isMap, type DataMap } from "../../../base/values/data.js";
import { sameData } from "../../../base/values/identity.js";
import type { MachineGroup } from "./machine-groups.js";
import type { PatchedItem } from "./result.js";

/** From the mildest. Of several for one group, the gravest counts. */
const EFFECTS = ["stay", "depends", "roll", "created", "deleted", "refused"] as const;

export interface Effect {
  readonly effect: (typeof EFFECTS)[number];
  readonly reason: string;
}

/** What the kubeadm control plane leaves out when it compares a machine's configuration with its own. */
const NOT_COMPARED = new Set([
  "/clusterConfiguration/controlPlaneEndpoint",
  "/clusterConfiguration/dns",
  "/clusterConfiguration/apiServer/timeoutForControlPlane",
  "/initConfiguration/timeouts/controlPlaneComponentHealthCheckSeconds",
  "/joinConfiguration/timeouts/controlPlaneComponentHealthCheckSeconds",
  "/joinConfiguration/discovery",
]);
const KUBEADM_DEFAULTS = new Map<string, unknown>([
  ["/format", "cloud-config"],
  ["/initConfiguration/nodeRegistration/imagePullPolicy", "IfNotPresent"],
  ["/joinConfiguration/nodeRegistration/imagePullPolicy", "IfNotPresent"],
]);

/** A value without its nulls, its empty maps and lists, and what `isDropped` names. */
function pruned(value: unknown, isDropped = (_path: string, _value: unknown) => false, path = ""): unknown {
  if (value == null || isDropped(path, value)) return undefined;
  if (!isContainer(value)) return value;
  const entries = Object.entries(value).map(([key, part]) => [key, pruned(part, isDropped, `${path}/${key}`)] as const);
  const kept = entries.filter(([, part]) => part !== undefined);
  // An empty list of taints is not the default ones.
  if (kept.length === 0) return path.endsWith("/nodeRegistration/taints") ? [] : undefined;
  return isMap(value) ? Object.fromEntries(kept) : kept.map(([, part]) => part);
}

function kubeadmEffect(before: PatchedItem, after: PatchedItem): Effect {
  const [[oldInit, oldRest], [init, rest]] = [before, after].map(({ spec }) => {
    const isDropped = (path: string, value: unknown): boolean =>
      NOT_COMPARED.has(path) || KUBEADM_DEFAULTS.get(path) === value;
    const config = pruned(dig(spec, "template", "spec", "kubeadmConfigSpec"), isDropped);
    const { initConfiguration, ...others } = isMap(config) ? config : ({} as DataMap);
    return [initConfiguration, others];
  }) as [unknown[], unknown[]];
  if (!sameData(oldRest, rest)) return { effect: "roll", reason: "`kubeadmConfigSpec` changes" };
  return sameData(oldInit, init)
    ? { effect: "stay", reason: "the control plane is updated in place" }
    : { effect: "depends", reason: "`initConfiguration` can roll only the first machine, if that is still there" };
}

const groupKindOf = ({ apiVersion, kind }: PatchedItem): string => `${kind}.${splitApiVersion(apiVersion).group}`;
const isKubeadm = (item: PatchedItem): boolean =>
  groupKindOf(item) === "KubeadmControlPlaneTemplate.controlplane.cluster.x-k8s.io";

const OF_POOL: Effect = { effect: "depends", reason: "a MachinePool is updated in place, and its provider decides" };
const ofControlPlane = ({ kind }: PatchedItem): Effect => ({
  effect: "depends",
  reason: `the provider of ${kind} decides`,
});

/** Only a MachineDeployment's bootstrap template may become one of another kind. */
export function kindRefusal(before: PatchedItem, after: PatchedItem): Effect | undefined {
  if (groupKindOf(before) === groupKindOf(after) || /^machineDeployment\/.*\/bootstrap$/.test(after.target))
    return undefined;
  return { effect: "refused", reason: `Cluster API does not let ${groupKindOf(before)} become ${groupKindOf(after)}` };
}

/** For a target of the group that differs. `controlPlane` is the control plane's own template, as it is now. */
export function templateEffect(
  { role }: MachineGroup,
  before: PatchedItem | undefined,
  after: PatchedItem | undefined,
  controlPlane: PatchedItem,
): Effect {
  if (!before || !after)
    return { effect: "refused", reason: "Cluster API does not let `machineInfrastructure` come or go" };
  const refusal = kindRefusal(before, after);
  if (refusal) return refusal;
  if (role === "machinePool") return OF_POOL;
  if (role === "controlPlane" && !isKubeadm(controlPlane)) return ofControlPlane(controlPlane);
  const replaced: Effect = { effect: "roll", reason: `the ${before.kind} is replaced` };
  if (groupKindOf(before) !== groupKindOf(after)) return replaced;
  if (before.apiVersion !== after.apiVersion) {
    return { effect: "depends", reason: `its provider's conversion decides whether the ${after.kind} differs` };
  }
  if (after.target === "controlPlane") return kubeadmEffect(before, after);
  const [old, now] = [before, after].map(({ spec }) => pruned(dig(spec, "template")));
  return sameData(old, now)
    ? { effect: "depends", reason: `only what is empty or outside \`spec.template\` differs in the ${after.kind}` }
    : replaced;
}

/** For each of the group's settings that differs. */
export function settingEffects(before: MachineGroup, after: MachineGroup, controlPlane: PatchedItem): Effect[] {
  const changed = Object.entries(after.settings).filter(([key, value]) => !sameData(before.settings[key], value));
  return changed.map(([key, value]): Effect => {
    if (after.role === "machinePool") return OF_POOL;
    if (after.role === "controlPlane" && !isKubeadm(controlPlane)) return ofControlPlane(controlPlane);
    if (key !== "rolloutAfter") return { effect: "roll", reason: `\`${key}\` changes` };
    return value
      ? { effect: "roll", reason: "`rollout.after` is set, for the machines that are older" }
      : { effect: "stay", reason: "`rollout.after` is removed" };
  });
}

/** What comes of several changes to one group. */
export function combineEffects(effects: readonly Effect[], { waitsForDeletion }: MachineGroup): Effect | undefined {
  const effect = EFFECTS.findLast((known) => effects.some((one) => one.effect === known));
  const reason = [...new Set(effects.flatMap((one) => (one.effect === effect ? one.reason : [])))].join("; ");
  if (effect !== "roll" || !waitsForDeletion) return effect && { effect, reason };
  return {
    effect: "depends",
    reason: `${reason}, but with \`OnDelete\` a machine is replaced only when it is deleted`,
  };
}
