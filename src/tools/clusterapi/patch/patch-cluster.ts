import { attempt, isError, KwhenError, throwFirstError } from "../../../base/diagnostics/error.js";
import { limitsOf } from "../../../base/diagnostics/limits.js";
import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { dig, type DataMap } from "../../../base/values/data.js";
import type { RuleDocument } from "../../../rules/document.js";
import { namingPlaceholder } from "../../../rules/placeholders/unfilled.js";
import { Reader } from "../../../rules/reader.js";
import type { Cluster } from "../cluster.js";
import type { ManifestOptions } from "../manifests.js";
import { changesBetween } from "./changes.js";
import type { CheckedClass } from "./check-class.js";
import { checkCluster } from "./check-cluster.js";
import type { ClusterClass } from "./cluster-class.js";
import { Engine } from "./engine.js";
import type { Externals } from "./externals.js";
import { Draft } from "./json-patch.js";
import type { ExtensionUse } from "./model.js";
import { extensionNotices, extensionUses, lostPatchNotices, noValueNotices, randomNameNotices } from "./notices.js";
import { checkAgainstCrd } from "./providers.js";
import { generatePatches, listVariables, mergeVariables, requestItem } from "./request.js";
import { patchResult, type PatchedItem, type PatchResult } from "./result.js";
import { unstampSpec } from "./stamp.js";
import { clusterBuiltin, listTargets, type ClusterTarget } from "./targets.js";
import { topologyOf } from "./topology.js";
import type { Variables } from "./variables.js";

export interface PatchOptions extends ManifestOptions {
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

/** `uses` hears of the extensions that the class's own patches turn out to rely on. */
function applyAll(
  clusterClass: ClusterClass,
  { calls }: Externals,
  values: DataMap,
  targets: readonly DraftTarget[],
  engine: Engine,
  uses: ExtensionUse[],
): void {
  for (const patch of clusterClass.patches) {
    const call = calls.get(patch);
    const declared = call?.variables ?? clusterClass.variables;
    const clusterWide = visible(values, declared, values.builtin);
    const ownVariables = ({ overrides, builtin }: ClusterTarget): DataMap => visible(overrides, declared, builtin);
    const first = engine.steps.length;
    if (call) {
      const items = targets.map((target) => requestItem(target, target.draft.root, ownVariables(target)));
      const answers = generatePatches(call.patchSet, { variables: listVariables(clusterWide), items }, engine);
      for (const [index, { operations }] of answers.entries()) {
        for (const operation of operations) targets[index]!.draft.apply(operation);
      }
    } else if (!patch.external) {
      for (const target of targets) {
        const variables = mergeVariables(clusterWide, ownVariables(target));
        engine.apply(patch, { ...target.reference, name: target.name, draft: target.draft, variables });
      }
      for (const { extension, span } of engine.steps.slice(first)) {
        if (extension) uses.push({ feature: extension, span });
      }
    }
  }
}

function toItem({ name: target, reference, template, specStamp, draft }: DraftTarget): PatchedItem {
  const spec = dig(draft.root, "spec") ?? null;
  const { apiVersion, kind, name } = reference;
  return { target, apiVersion, kind, name, spec: specStamp ? unstampSpec(spec, template.spec, specStamp) : spec };
}

function withChanges(item: PatchedItem, target: DraftTarget): PatchedItem {
  const unpatched = toItem({ ...target, draft: new Draft(target.stamped) });
  return { ...item, changes: changesBetween(unpatched.spec, item.spec, ["spec"]) };
}

/** As `previewPatches`, for one Cluster of a class. */
export function patchCluster(
  document: RuleDocument<Cluster>,
  checked: CheckedClass,
  options: PatchOptions,
): PatchResult {
  const { clusterClass, templates, externals } = checked;
  const [cluster, limits] = [document.value, limitsOf(options)];
  throwFirstError(checkCluster(document, clusterClass));
  const reader = new Reader({ limits });
  const topology = topologyOf(clusterClass, externals).read(cluster.node.get("spec", "topology"), reader);
  throwFirstError(reader.problems.map((problem) => namingPlaceholder(problem, cluster.node)));

  const listed = listTargets(cluster, clusterClass, topology, (reference) => templates.get(reference)!.object);
  const targets = listed.map((target) => ({ ...target, draft: new Draft(target.stamped) }));
  const isShown = (name: string): boolean => (options.target ?? name) === name;
  const names = targets.map(({ name }) => name);
  if (!names.some(isShown)) {
    const hint = suggestChoice(options.target!, names);
    throw new KwhenError("usage", `this Cluster has no target ${quote(options.target!)}`, { hint });
  }

  const engine = new Engine(limits, options.explain);
  const values = { ...topology.variables, builtin: { cluster: clusterBuiltin(cluster, clusterClass, topology) } };
  const uses = extensionUses(clusterClass.patches);
  const failure = attempt(() => applyAll(clusterClass, externals, values, targets, engine, uses));
  const steps = engine.steps.filter(({ target }) => isShown(target));
  const notices = [
    ...checked.notices,
    ...reader.diagnostics,
    ...extensionNotices(uses),
    ...lostPatchNotices(engine.steps, clusterClass, topology),
  ];
  if (failure) return patchResult([], steps, [...notices, failure], options.explain);

  const patched = targets.map((target) => ({ target, item: toItem(target) }));
  const crdFindings = patched.flatMap(({ target, item }) =>
    checkAgainstCrd(item, templates.get(target.reference)!, engine.steps),
  );
  if (crdFindings.some(isError)) return patchResult([], steps, [...notices, ...crdFindings], options.explain);
  const items = patched
    .filter(({ item }) => isShown(item.target))
    .map(({ target, item }) => (options.diff ? withChanges(item, target) : item));
  const ofItems = [...noValueNotices(steps, items), ...randomNameNotices(steps, targets)];
  return patchResult(items, steps, [...notices, ...crdFindings, ...ofItems], options.explain);
}
