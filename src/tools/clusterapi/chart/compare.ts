// What a change to the files does to each release.
import {
  attempt,
  diagnostic,
  KwhenError,
  throwFirstError,
  toFinding,
  type Diagnostic,
} from "../../../base/diagnostics/error.js";
import { limitsOf, type Limits } from "../../../base/diagnostics/limits.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { Previewer } from "../../../base/secrets/preview.js";
import { HIDDEN } from "../../../base/secrets/secrets.js";
import { digText } from "../../../base/values/data.js";
import { isDowngrade } from "../../../base/values/downgrade.js";
import { sameData } from "../../../base/values/identity.js";
import { lazy } from "../../../base/values/memo.js";
import { pairBy, readSides } from "../baseline.js";
import { CLUSTER } from "../cluster.js";
import type { Manifests } from "../manifests.js";
import { changesBetween, type Change } from "../patch/changes.js";
import { factsOf, type Facts } from "./facts.js";
import { resolveManifests, type ChartResult } from "./index.js";
import { CHARTS, HELM_CHART_PROXY, type Proxy } from "./proxy.js";
import { unrepeatableCallIn } from "./random-functions.js";
import { resolveRelease, valuesOf, type ChartOptions, type Release } from "./releases.js";
import { clusterOf, requireCluster, selectClusters, type Selection } from "./selection.js";

export interface ReleaseChange {
  readonly cluster: string;
  readonly proxy: string;
  readonly change: "changed" | "added" | "removed" | "fails" | "mended";
  /** The versions, of which an empty one is the latest. Null where there is no release, or one that fails. */
  readonly before: string | null;
  readonly after: string | null;
  /** Null if only the repository could tell. */
  readonly downgrade: boolean | null;
  /** Those of the proxy that say what is installed where. */
  readonly fields: readonly Change[];
  readonly values: readonly Change[];
  /** The error that comes or goes. */
  readonly error?: KwhenError | undefined;
  /** A part of `values` on one short line, without secrets. */
  readonly show: (value: unknown) => string;
}

export interface ChartComparison extends ChartResult {
  readonly changes: readonly ReleaseChange[];
  /** The releases of either side. */
  readonly total: number;
  /** Of those, the ones that fail on both, so that nothing is known of what changes. */
  readonly notCompared: number;
}

interface Side {
  readonly proxy: Proxy;
  readonly release: Release;
  /** Only for a release that does not fail. */
  readonly facts: () => Facts;
}

const fieldsOf = ({ node }: Proxy): object =>
  Object.fromEntries(
    ["repoURL", "chartName", "releaseName", "namespace"].map((key) => [
      key,
      digText(node.value, "spec", key) || undefined,
    ]),
  );

/** A value is made from a secret if it is another once the Cluster's secrets are masked. */
function showingValues(sides: readonly Side[], limits: Limits): ReleaseChange["show"] {
  const known = lazy(() => {
    const previewer = new Previewer();
    for (const { proxy, release, facts } of sides) {
      const masked = previewer.mask(facts()) as Facts;
      const values = masked === facts() ? release.values : attempt(() => valuesOf(proxy, masked, limits));
      const derived = changesBetween(release.values, values instanceof KwhenError ? null : values, []);
      for (const { before } of derived) previewer.learn(before, true);
      previewer.learn(release.values);
    }
    return previewer;
  });
  return (value) => (known().findsSecretIn(known().show(value)) ? HIDDEN : known().show(value));
}

function valueChanges(old: Side, now: Side): Change[] {
  const [oldRule, rule] = [old.proxy.valuesTemplate, now.proxy.valuesTemplate];
  // Random values differ in each rendering, though nothing has changed.
  const isSame = oldRule?.source.text === rule?.source.text && sameData(old.facts(), now.facts());
  return isSame ? [] : changesBetween(old.release.values ?? {}, now.release.values ?? {}, []);
}

function compareRelease(old: Side | undefined, now: Side | undefined, limits: Limits): ReleaseChange | undefined {
  const { cluster, proxy } = (now ?? old)!.release;
  const [before, after] = [old?.release.version ?? null, now?.release.version ?? null];
  const common = {
    cluster,
    proxy,
    change: "changed" as const,
    before,
    after,
    downgrade: false,
    fields: [],
    values: [],
    show: () => HIDDEN,
  };
  if (!old || !now) return { ...common, change: now ? "added" : "removed", error: now?.release.error };
  const error = now.release.error ?? old.release.error;
  if (error) return { ...common, change: now.release.error ? "fails" : "mended", error };

  const [fields, values] = [changesBetween(fieldsOf(old.proxy), fieldsOf(now.proxy), ["spec"]), valueChanges(old, now)];
  if (before === after && fields.length + values.length === 0) return undefined;
  const downgrade = old.proxy.chart === now.proxy.chart && isDowngrade(before!, after!);
  return { ...common, downgrade, fields, values, show: showingValues([old, now], limits) };
}

function unrepeatableNotice({ name, valuesTemplate }: Proxy): Diagnostic[] {
  const call = valuesTemplate && unrepeatableCallIn(valuesTemplate);
  if (!call) return [];
  const message = `the values of ${name} use \`${call.name}\`, so some may be listed only because they differ in each rendering`;
  return [diagnostic("warning", "unrepeatable-values", message, { span: call.span })];
}

function changeData(release: ReleaseChange): object {
  const { show: _, error, ...change } = release;
  return { ...change, ...(error && { error: toFinding(error) }) };
}

const keyOf = (selection: Selection): string => `${clusterOf(selection)} ${selection.proxy.name}`;

/** As `resolveCharts`, with what differs from `baseline`, which holds the earlier version of some or all of the files. */
export function compareCharts(
  sources: readonly Source[],
  baseline: readonly Source[],
  options: ChartOptions = {},
): ChartComparison {
  const sides = readSides(sources, baseline, CHARTS, [HELM_CHART_PROXY, CLUSTER], options);
  throwFirstError([sides.now, sides.before].flatMap(({ errorsByFile }) => errorsByFile.flat()));
  const [olds, selected] = [selectClusters(sides.before), selectClusters(sides.now)];
  requireCluster(sides.before, sides.now);
  const result = resolveManifests(sides.now, options, selected);
  const resolved = new Map(result.releases.map((release) => [`${release.cluster} ${release.proxy}`, release]));
  const sideOf = (selection: Selection, manifests: Manifests, known?: Release): Side => ({
    proxy: selection.proxy,
    release: known ?? resolveRelease(selection, manifests, options),
    facts: lazy(() => factsOf(selection.cluster, manifests)),
  });
  // What is held now stays as it is. What was held has its old release still.
  const pairs = pairBy(olds.selections, selected.selections, keyOf)
    .filter(({ after }) => !after?.hold)
    .map(({ key, before, after }) => ({
      old: before && sideOf(before, sides.before),
      now: after && sideOf(after, sides.now, resolved.get(key)),
    }));
  const comparable = pairs.filter(({ old, now }) => !old?.release.error || !now?.release.error);
  const changed = comparable.flatMap(({ old, now }) => {
    const change = compareRelease(old, now, limitsOf(options));
    return change ? { change, proxy: (now ?? old)!.proxy } : [];
  });

  const changes = changed.map(({ change }) => change);
  const withValues = new Set(changed.flatMap(({ change, proxy }) => (change.values.length > 0 ? proxy : [])));
  const diagnostics = [...result.diagnostics, ...sides.diagnostics, ...[...withValues].flatMap(unrepeatableNotice)];
  const toJSON = (): object => ({
    changes: changes.map(changeData),
    ...result.toJSON(),
    diagnostics: diagnostics.map(toFinding),
  });
  return {
    ...result,
    changes,
    total: pairs.length,
    notCompared: pairs.length - comparable.length,
    diagnostics,
    toJSON,
  };
}
