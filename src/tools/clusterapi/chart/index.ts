import { toFinding, type Diagnostic } from "../../../base/diagnostics/error.js";
import { locate, type Source } from "../../../base/diagnostics/source.js";
import { Manifests } from "../manifests.js";
import { CHARTS } from "./proxy.js";
import { resolveRelease, type ChartOptions, type Release } from "./releases.js";
import { clusterOf, requireCluster, selectClusters } from "./selection.js";

/** A selected Cluster that gets no release for now. */
export interface HeldRelease {
  readonly cluster: string;
  readonly proxy: string;
  readonly reason: string;
}

export interface ChartResult {
  readonly releases: readonly Release[];
  readonly held: readonly HeldRelease[];
  /** Warnings and notes. What fails a release is in the release. */
  readonly diagnostics: readonly Diagnostic[];
  toJSON(): object;
}

function releaseData({ rule, error, ...release }: Release): object {
  return {
    ...release,
    ...(rule && { rule: { field: rule.field, ...locate(rule.span), reason: rule.reason, parts: rule.parts } }),
    ...(error && { error: toFinding(error) }),
  };
}

export function resolveManifests(
  manifests: Manifests,
  options: ChartOptions,
  { selections, diagnostics } = selectClusters(manifests),
): ChartResult {
  const releases = selections.flatMap((selection) =>
    selection.hold ? [] : resolveRelease(selection, manifests, options),
  );
  const held = selections.flatMap((one) =>
    one.hold ? { cluster: clusterOf(one), proxy: one.proxy.name, reason: one.hold } : [],
  );
  const toJSON = (): object => ({ releases: releases.map(releaseData), held, diagnostics: diagnostics.map(toFinding) });
  return { releases, held, diagnostics, toJSON };
}

/** The chart version and values that each HelmChartProxy in the files gives each Cluster that it selects. */
export function resolveCharts(sources: readonly Source[], options: ChartOptions = {}): ChartResult {
  const manifests = Manifests.read(sources, CHARTS, options);
  const result = resolveManifests(manifests, options);
  requireCluster(manifests);
  return result;
}
