import { attempt, isError, throwFirstError } from "../../../base/diagnostics/error.js";
import { limitsOf } from "../../../base/diagnostics/limits.js";
import { dig, type DataMap } from "../../../base/values/data.js";
import type { RuleDocument } from "../../../rules/document.js";
import { namingPlaceholder } from "../../../rules/placeholders/unfilled.js";
import { Reader } from "../../../rules/reader.js";
import type { Cluster } from "../cluster.js";
import type { ManifestOptions } from "../manifests.js";
import { fileOf } from "../nearest.js";
import { changesBetween } from "./changes.js";
import type { CheckedClass } from "./check-class.js";
import { checkCluster } from "./check-cluster.js";
import { Engine } from "./engine.js";
import { Draft } from "./json-patch.js";
import { machineGroups } from "./machine-groups.js";
import type { Patch } from "./model.js";
import {
  assumedPathNotices,
  extensionNotices,
  extensionUses,
  lostPatchNotices,
  noValueNotices,
  randomNameNotices,
  usesInSteps,
} from "./notices.js";
import { checkAgainstCrd } from "./providers.js";
import { generatePatches, listVariables, mergeVariables, requestItem } from "./request.js";
import type { ClusterName, ClusterPlan, Patched, PatchedItem } from "./result.js";
import { unstampSpec } from "./stamp.js";
import { clusterBuiltin, listTargets, type ClusterTarget } from "./targets.js";
import { topologyOf } from "./topology.js";
import type { Variables } from "./variables.js";

export interface PatchOptions extends ManifestOptions {
  /** Preview only these Clusters, each given by its name, by `namespace/name` or by its file. */
  readonly only?: readonly string[] | undefined;
  /** Give only this target. The others are still patched, and can still fail. */
  readonly target?: string | undefined;
  /** Give each item its `changes`. */
  readonly diff?: boolean | undefined;
  /** Put the steps in the JSON form too, with the values inside each `when` that does not hold. */
  readonly explain?: boolean | undefined;
  /** Go on without the external patches that have no PatchSet among the inputs. */
  readonly skipExternal?: boolean | undefined;
}

type DraftTarget = ClusterTarget & { readonly draft: Draft };

/** A patch sees only the variables that were declared for it. */
function visible(values: DataMap, declared: Variables, builtin: unknown): DataMap {
  return { ...Object.fromEntries(Object.entries(values).filter(([name]) => declared.has(name))), builtin };
}

function applyPatch(
  patch: Patch,
  { clusterClass, externals }: CheckedClass,
  values: DataMap,
  targets: readonly DraftTarget[],
  engine: Engine,
): void {
  const call = externals.calls.get(patch);
  const declared = call?.variables ?? clusterClass.variables;
  const clusterWide = visible(values, declared, values.builtin);
  const ownVariables = ({ overrides, builtin }: ClusterTarget): DataMap => visible(overrides, declared, builtin);
  if (call) {
    const items = targets.map((target) => requestItem(target, target.draft.root, ownVariables(target)));
    const answers = generatePatches(call.patchSet, { variables: listVariables(clusterWide), items }, engine);
    for (const [index, { operations }] of answers.entries()) {
      for (const operation of operations) targets[index]!.draft.apply(operation);
    }
  } else if (patch.external) {
    engine.assumesPaths ||= patch.external.generate !== undefined;
  } else {
    for (const target of targets) {
      const variables = mergeVariables(clusterWide, ownVariables(target));
      engine.apply(patch, { ...target.reference, name: target.name, draft: target.draft, variables });
    }
  }
}

function toItem(owner: ClusterName, { name: target, reference, template, specStamp, draft }: DraftTarget): PatchedItem {
  const spec = dig(draft.root, "spec") ?? null;
  const { apiVersion, kind, name } = reference;
  return {
    ...owner,
    target,
    apiVersion,
    kind,
    name,
    spec: specStamp ? unstampSpec(spec, template.spec, specStamp) : spec,
  };
}

function withChanges(item: PatchedItem, target: DraftTarget): PatchedItem {
  const unpatched = toItem(item, { ...target, draft: new Draft(target.stamped) });
  return { ...item, changes: changesBetween(unpatched.spec, item.spec, ["spec"]) };
}

/** One Cluster of a class. It throws for what Cluster API would refuse before any patch runs. */
export function patchCluster(
  owner: ClusterName,
  document: RuleDocument<Cluster>,
  checked: CheckedClass,
  options: PatchOptions,
): Patched & { readonly plan: ClusterPlan } {
  const { clusterClass, templates, externals } = checked;
  const [cluster, limits] = [document.value, limitsOf(options)];
  throwFirstError(checkCluster(document, clusterClass));
  const reader = new Reader({ limits });
  const topology = topologyOf(clusterClass, externals).read(cluster.node.get("spec", "topology"), reader);
  throwFirstError(reader.problems.map((problem) => namingPlaceholder(problem, cluster.node)));

  const listed = listTargets(cluster, clusterClass, topology, (reference) => templates.get(reference)!.object);
  const targets = listed.map((target) => ({ ...target, draft: new Draft(target.stamped) }));
  const isShown = (name: string): boolean => (options.target ?? name) === name;
  const plan = {
    classFile: fileOf(clusterClass.node),
    targets: targets.map(({ name }) => name),
    groups: machineGroups(topology),
  };

  const engine = new Engine(limits, options.explain);
  const values = { ...topology.variables, builtin: { cluster: clusterBuiltin(cluster, clusterClass, topology) } };
  const uses = extensionUses(clusterClass.patches);
  const failure = attempt(() => {
    for (const patch of clusterClass.patches) {
      const first = engine.steps.length;
      applyPatch(patch, checked, values, targets, engine);
      if (!patch.external) for (const use of usesInSteps(engine.steps.slice(first))) uses.push(use);
    }
  });
  const steps = engine.steps.filter(({ target }) => isShown(target));
  const notices = [
    ...checked.notices,
    ...reader.diagnostics,
    ...extensionNotices(uses),
    ...assumedPathNotices(engine.steps),
    ...lostPatchNotices(engine.steps, clusterClass, topology),
  ];
  if (failure) return { plan, items: [], steps, diagnostics: [...notices, failure] };

  const patched = targets.map((target) => ({ target, item: toItem(owner, target) }));
  const crdFindings = patched.flatMap(({ target, item }) =>
    checkAgainstCrd(item, templates.get(target.reference)!, engine.steps),
  );
  if (crdFindings.some(isError)) return { plan, items: [], steps, diagnostics: [...notices, ...crdFindings] };
  const items = patched
    .filter(({ item }) => isShown(item.target))
    .map(({ target, item }) => (options.diff ? withChanges(item, target) : item));
  const ofItems = [...noValueNotices(steps, items), ...randomNameNotices(steps, targets)];
  return { plan, items, steps, diagnostics: [...notices, ...crdFindings, ...ofItems] };
}
