import { attempt, KwhenError, throwFirstError } from "../../../base/diagnostics/error.js";
import { limitsOf, type Limits } from "../../../base/diagnostics/limits.js";
import { wholeSpan } from "../../../base/diagnostics/source.js";
import { isMap, type DataMap } from "../../../base/values/data.js";
import { kindOf } from "../../../eval/kinds.js";
import { describeKind } from "../../../eval/types.js";
import type { ManifestOptions, Manifests } from "../manifests.js";
import { parseRendered } from "../rules.js";
import { factsOf, renderValues, templateData, type Facts } from "./facts.js";
import type { Proxy } from "./proxy.js";
import { clusterOf, type Selection } from "./selection.js";
import { chooseVersion, type VersionRule } from "./version.js";

export interface ChartOptions extends ManifestOptions {
  /** Also give the values inside each `versionExpression`. */
  readonly explain?: boolean | undefined;
}

/** What one proxy installs on one Cluster. It has either an `error`, or a `version`, its `rule` and `values`. */
export interface Release {
  /** `namespace/name` */
  readonly cluster: string;
  readonly proxy: string;
  readonly chart: string;
  readonly kubernetes?: string | undefined;
  /** Empty for the latest. */
  readonly version?: string;
  readonly rule?: VersionRule;
  readonly values?: DataMap | null;
  readonly error?: KwhenError;
}

export function valuesOf({ valuesTemplate: rule }: Proxy, facts: Facts, limits: Limits): DataMap | null {
  if (!rule) return null;
  const data = templateData(facts);
  const values = parseRendered(rule, data, renderValues(rule, facts), limits);
  if (values === null || isMap(values)) return values;
  throw new KwhenError("type", `\`valuesTemplate\` must give a map, but gave ${describeKind(kindOf(values))}`, {
    span: wholeSpan(rule.source),
    hint: "write it as the chart's values.yaml",
  });
}

export function resolveRelease(selection: Selection, manifests: Manifests, options: ChartOptions): Release {
  const { proxy, cluster } = selection;
  const release = { cluster: clusterOf(selection), proxy: proxy.name, chart: proxy.chart };
  const facts = attempt(() => factsOf(cluster, manifests));
  if (facts instanceof KwhenError) return { ...release, error: facts };
  const resolved = attempt(() => {
    throwFirstError(proxy.ruleDiagnostics());
    const choice = chooseVersion(proxy, facts, options.explain ?? false);
    return { ...choice, values: valuesOf(proxy, facts, limitsOf(options)) };
  });
  const outcome = resolved instanceof KwhenError ? { error: resolved } : resolved;
  return { ...release, kubernetes: facts.kubernetes, ...outcome };
}
