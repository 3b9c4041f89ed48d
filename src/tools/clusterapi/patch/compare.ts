// What a change to the files does to each Cluster.
import { diagnostic, toFinding, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { groupBy } from "../../../base/values/group-by.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { describeObject } from "../../../kubernetes/object-name.js";
import { readSides, uselessBaseline, type Sides } from "../baseline.js";
import { CLUSTER } from "../cluster.js";
import { nameOfObject } from "../manifests.js";
import { CLUSTER_CLASS } from "./cluster-class.js";
import { chooser, Clusters, gatherDiagnostics, requireTarget, skippedNotices, type GivenCluster } from "./clusters.js";
import {
  compareCluster,
  TOPOLOGY,
  type ClusterComparison,
  type MachineChange,
  type TargetChange,
} from "./compare-cluster.js";
import { requireClusters, splitIdle } from "./index.js";
import type { PatchOptions } from "./patch-cluster.js";
import { PATCHES } from "./patch-set.js";
import { patchResult, type PatchResult } from "./result.js";
import { classNameOf } from "./topology.js";

export interface PatchComparison extends PatchResult {
  /** Every Cluster of either side, changed or not. */
  readonly compared: readonly ClusterComparison[];
  readonly changes: readonly TargetChange[];
  readonly machines: readonly MachineChange[];
}

type Pair = readonly [before: GivenCluster | undefined, now: GivenCluster | undefined];

/** Clusters of one name are paired where the ends of their files' paths leave no doubt. Any other has come or gone. */
function pairNamesakes(before: readonly GivenCluster[], now: readonly GivenCluster[]): Pair[] {
  if (before.length <= 1 && now.length <= 1) return [[before[0], now[0]]];
  const inEachFile = (one: GivenCluster): GivenCluster[] =>
    one.files.map((file) => ({ ...one, clusterFile: file, label: `${one.cluster} (${file})`, files: [file] }));
  const [olds, news] = [before.flatMap(inEachFile), now.flatMap(inEachFile)];
  const segmentsOf = ({ clusterFile }: GivenCluster): string[] => clusterFile.split(/[/\\]/);
  const deepest = news.reduce((most, one) => Math.max(most, segmentsOf(one).length), 0);
  const partners = new Map<GivenCluster, GivenCluster>();
  for (let depth = 1; depth <= deepest + 1; depth++) {
    const endOf = (one: GivenCluster): string => segmentsOf(one).slice(-depth).join("/");
    const oldsByEnd = groupBy(olds, endOf);
    for (const [end, alike] of groupBy(news, endOf)) {
      const old = oldsByEnd.get(end) ?? [];
      if (alike.length === 1 && old.length === 1) partners.set(alike[0]!, old[0]!);
    }
  }
  const taken = new Set(partners.values());
  return [
    ...news.map((one): Pair => [partners.get(one), one]),
    ...olds.filter((one) => !taken.has(one)).map((one): Pair => [one, undefined]),
  ];
}

function pairClusters(before: readonly GivenCluster[], now: readonly GivenCluster[]): Pair[] {
  const [olds, news] = [groupBy(before, ({ cluster }) => cluster), groupBy(now, ({ cluster }) => cluster)];
  const names = new Set([...news.keys(), ...olds.keys()]);
  return [...names].flatMap((name) => pairNamesakes(olds.get(name) ?? [], news.get(name) ?? []));
}

/** Without the old class, nothing leads to a template's old name. */
function renamedTemplateNotice(node: YamlNode): Diagnostic[] {
  const name = nameOfObject(node.value);
  if (!name.kind.endsWith("Template")) return [];
  const message = `${describeObject(name)} is not among the inputs, so nothing is compared with it`;
  const hint = "if it was renamed, put the old ClusterClass in the baseline too";
  return [diagnostic("warning", "not-in-baseline", message, { span: node.get("metadata", "name").span, hint })];
}

/** A class or a template that was renamed must not pass for one that is unchanged. */
function checkOldClasses({ before, baseline, gone }: Sides, clusters: readonly GivenCluster[]): Diagnostic[] {
  if (baseline.allOfKind(CLUSTER_CLASS).length === 0) return gone.flatMap(renamedTemplateNotice);
  const names = clusters
    .flatMap(({ node }) => before.documentOf(node, CLUSTER)?.partialValue ?? [])
    .map(classNameOf)
    .filter((name) => before.named(name).length > 0);
  const lacking = names.filter((name) => baseline.named(name).length === 0).map(describeObject);
  if (lacking.length > 0 && lacking.length === names.length) {
    throw uselessBaseline(`no Cluster uses a class of the baseline, which has no ${lacking[0]}`);
  }
  return [...new Set(lacking)].map((name) =>
    diagnostic("warning", "not-in-baseline", `the baseline has no ${name}, so it is taken as unchanged`),
  );
}

function changeData({ error, ...change }: TargetChange): object {
  return { ...change, ...(error && { error: toFinding(error) }) };
}

/** As `previewPatches`, with what differs from `baseline`, which holds the earlier version of some or all of the files. */
export function comparePatches(
  sources: readonly Source[],
  baseline: readonly Source[],
  options: PatchOptions = {},
): PatchComparison {
  const sides = readSides(sources, baseline, PATCHES, [CLUSTER], options);
  // What happens to machines follows from all the targets, whichever is shown.
  const whole = { ...options, target: undefined, diff: false, explain: false };
  const [before, now] = [new Clusters(sides.before, whole), requireClusters(sides.now, whole)];
  const isChosen = chooser([...now.all, ...before.all], options.only);
  const [pairs, skipped] = splitIdle(
    pairClusters(before.all, now.all).filter((pair) => pair.some((one) => one && isChosen(one))),
    ([old, current]) => (!old || before.hasNoClass(old)) && (!current || now.hasNoClass(current)),
  );
  const previewed = pairs.map(
    ([old, current]) => [old && before.preview(old), current && now.preview(current)] as const,
  );
  const olds = pairs.flatMap(([old]) => old ?? []);
  const oldPreviews = previewed.flatMap(([old]) => old ?? []);
  const previews = previewed.flatMap(([, current]) => current ?? []);
  if (options.target !== TOPOLOGY) requireTarget([...previews, ...oldPreviews], options.target);

  const others = [
    ...now.diagnosticsBeside(previews),
    ...before.diagnosticsBeside(oldPreviews),
    ...sides.diagnostics,
    ...checkOldClasses(sides, olds),
    ...skippedNotices(skipped.map(([old, current]) => (current ?? old)!)),
  ];
  const compared = previewed.map(([old, current]) => compareCluster(old, current, options));
  const changes = compared.flatMap((one) => one.changes);
  const machines = compared.flatMap((one) => one.machines);
  const shown = previews.map((one) => ({
    ...one,
    items: one.items.filter(({ target }) => (options.target ?? target) === target),
  }));
  const result = patchResult(shown, gatherDiagnostics(previews, others));
  const toJSON = (): object => ({ changes: changes.map(changeData), machines, ...result.toJSON() });
  return { ...result, compared, changes, machines, toJSON };
}
