// One Cluster, before and after a change.
import type { Diagnostic } from "../../../base/diagnostics/error.js";
import { groupBy } from "../../../base/values/group-by.js";
import { pairBy } from "../baseline.js";
import { changesBetween, type Change } from "./changes.js";
import type { PatchOptions } from "./patch-cluster.js";
import type { ClusterName, ClusterPreview, PatchedItem } from "./result.js";
import { combineEffects, kindRefusal, settingEffects, templateEffect, type Effect } from "./rollout.js";

/** Stands for the settings that can roll machines, and that are in no template. */
export const TOPOLOGY = "topology";

export interface TargetChange extends ClusterName {
  /** Null where the whole Cluster comes, goes, starts to fail or no longer fails. */
  readonly target: string | null;
  readonly change: "changed" | "added" | "removed" | "fails" | "mended";
  readonly paths: readonly string[];
  /** With `diff`, the values at the paths. */
  readonly changes?: readonly Change[] | undefined;
  /** The error that comes or goes. */
  readonly error?: Diagnostic | undefined;
}

export interface MachineChange extends ClusterName, Effect {
  /** `controlPlane`, `machineDeployment/NAME` or `machinePool/NAME`; `infrastructureCluster` only if that is refused. */
  readonly machines: string;
}

export interface ClusterComparison {
  readonly label: string;
  readonly changes: readonly TargetChange[];
  readonly machines: readonly MachineChange[];
  /** So nothing is known of what changes. */
  readonly failsOnBothSides: boolean;
}

/** A template's name is left out, as each Cluster has its own copy under another. */
const contentOf = ({ apiVersion, kind, spec }: PatchedItem): object => ({ apiVersion, kind, spec });

function compareTargets(
  name: ClusterName,
  old: ClusterPreview,
  now: ClusterPreview,
): Omit<ClusterComparison, "label" | "failsOnBothSides"> {
  const targets = pairBy(old.items, now.items, ({ target }) => target).flatMap((pair) => {
    const { before, after } = pair;
    const changes =
      before && after
        ? changesBetween(contentOf(before), contentOf(after), [])
        : [{ path: "/spec", before: before?.spec, after: after?.spec }];
    return changes.length > 0 ? { ...pair, changes } : [];
  });
  const groups = pairBy(old.plan!.groups, now.plan!.groups, (group) => group.name);
  const settings = groups.flatMap(({ key, before, after }) =>
    before && after ? changesBetween(before.settings, after.settings, key.split("/")) : [],
  );
  const entry = (target: string, change: TargetChange["change"], changes: readonly Change[]): TargetChange => {
    return { ...name, target, change, paths: changes.map(({ path }) => path), changes };
  };

  const controlPlane = now.items.find(({ target }) => target === "controlPlane")!;
  const targetsByGroup = groupBy(targets, ({ key }) => key.replace(/\/[^/]*$/, ""));
  const machines = groups.flatMap(({ key, before, after }): MachineChange[] => {
    if (!before) return [{ ...name, machines: key, effect: "created", reason: "the worker is new" }];
    if (!after) return [{ ...name, machines: key, effect: "deleted", reason: "the worker is gone" }];
    const ofTemplates = (targetsByGroup.get(key) ?? []).map((one) =>
      templateEffect(after, one.before, one.after, controlPlane),
    );
    const effect = combineEffects([...ofTemplates, ...settingEffects(before, after, controlPlane)], after);
    return effect ? [{ ...name, machines: key, ...effect }] : [];
  });
  const refusals = (targetsByGroup.get("infrastructureCluster") ?? []).flatMap(({ key, before, after }) => {
    const refusal = kindRefusal(before!, after!);
    return refusal ? { ...name, machines: key, ...refusal } : [];
  });
  return {
    changes: [
      ...targets.map(({ key, before, after, changes }) =>
        entry(key, before ? (after ? "changed" : "removed") : "added", changes),
      ),
      ...(settings.length > 0 ? [entry(TOPOLOGY, "changed", settings)] : []),
    ],
    machines: [...refusals, ...machines],
  };
}

/** One side may lack the Cluster. */
export function compareCluster(
  old: ClusterPreview | undefined,
  now: ClusterPreview | undefined,
  { target, diff }: PatchOptions,
): ClusterComparison {
  const { cluster, clusterFile, label } = (now ?? old)!;
  const name = { cluster, clusterFile };
  const unchanged = { label, changes: [], machines: [], failsOnBothSides: false };
  const whole = (change: TargetChange["change"], error?: Diagnostic): ClusterComparison => ({
    ...unchanged,
    changes: [{ ...name, target: null, change, paths: [], error }],
  });
  if (!old || !now) return whole(now ? "added" : "removed", now?.error);
  if (old.error && now.error) return { ...unchanged, failsOnBothSides: true };
  if (old.error || now.error) return whole(now.error ? "fails" : "mended", now.error ?? old.error);

  const { changes, machines } = compareTargets(name, old, now);
  const shown = changes.filter((one) => (target ?? one.target) === one.target);
  return { ...unchanged, changes: diff ? shown : shown.map((one) => ({ ...one, changes: undefined })), machines };
}
