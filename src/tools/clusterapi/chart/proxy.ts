import type { Diagnostic } from "../../../base/diagnostics/error.js";
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { lazy } from "../../../base/values/memo.js";
import { readSelector, type Selector } from "../../../base/values/selector.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { T, type KindTypes, type LateType } from "../../../eval/types.js";
import { namespaceOf } from "../../../kubernetes/object-name.js";
import {
  ignoreOthers,
  keyHint,
  optional,
  readBy,
  record,
  refined,
  required,
  text,
  unread,
  type OtherKeys,
  type ValuesOf,
} from "../../../rules/fields.js";
import { template } from "../../../rules/site-fields.js";
import { objectOf, type RuleKind, type Tool } from "../../../rules/tool.js";
import { CLUSTER } from "../cluster.js";
import { OWN_METADATA, requiredText } from "../fields.js";
import { expressionOver, objectOfKind, templateOver } from "../rules.js";
import { VALUES_DIALECT, VERSION_DIALECT } from "./dialects.js";
import { VERSION_MAP } from "./version-map.js";

/** kwhen's additions to a proxy. In order of precedence, and all before `version`. */
export const VERSION_FIELDS = ["versionTemplate", "versionExpression", "versionMap"] as const;

const TEMPLATE_DATA: LateType = (kinds) =>
  T.map({ Cluster: kinds.ofKind(CLUSTER), ControlPlane: T.any, InfraCluster: T.any });
const EXPRESSION_NAMES = {
  kubernetes: T.version,
  cluster: (kinds: KindTypes) => kinds.ofKind(CLUSTER),
  controlPlane: T.optional(T.map()),
  infraCluster: T.optional(T.map()),
};

export interface Proxy extends ValuesOf<typeof RULES> {
  readonly node: YamlNode;
  readonly name: string;
  readonly namespace: string;
  readonly isPaused: boolean;
  readonly selector: Selector;
  readonly chart: string;
  /** Empty for the latest. */
  readonly version: string;

  /** What is wrong with its rules. As with the provider, that fails the releases and not the proxy. */
  ruleDiagnostics(): readonly Diagnostic[];
}

const REPOSITORY = refined(requiredText, (url, node, reader) => {
  const hasHost = URL.canParse(url) && !/^\w+:\/\/\//.test(url) && new URL(url).hostname !== "";
  if (!url || (hasHost && (/^https:\/\//i.test(url) || url.startsWith("oci://")))) return;
  const hint = "write `https://HOST/...` or `oci://HOST/...`";
  if (!hasHost) return reader.report("bad-url", `${quote(url)} is no address of a chart repository`, node.span, hint);
  const message = `the provider takes ${quote(url)} up to v0.6.4, and refuses it after that`;
  reader.report("bad-url", message, node.span, hint, "warning");
});

const SELECTOR = required(
  readBy(({ value, span }, reader) => reader.attempt(span, () => readSelector(value)) ?? []),
  "write `clusterSelector: {}` to select every Cluster of the namespace",
);

const RULES = {
  valuesTemplate: template({ dialect: VALUES_DIALECT, data: TEMPLATE_DATA, isLenient: true }),
  versionTemplate: templateOver(TEMPLATE_DATA, VERSION_DIALECT),
  versionExpression: expressionOver(objectOfKind(CLUSTER), EXPRESSION_NAMES),
  versionMap: optional(VERSION_MAP),
};

/** A newer provider may have more fields, so one that is no misspelling is not refused. */
const warnOfOthers: OtherKeys = (entry, known, reader) => {
  const key = String(entry.key);
  if (Object.hasOwn(RULES, key)) return;
  const hint = didYouMean(key, [...known, ...Object.keys(RULES)]);
  if (hint) return reader.unknownField(entry, keyHint(entry, hint));
  const message = `kwhen knows no field ${quote(key)} of a HelmChartProxy`;
  reader.report("ignored-field", message, entry.keySpan, undefined, "warning");
};

const SPEC = record(
  {
    clusterSelector: SELECTOR,
    chartName: requiredText,
    repoURL: REPOSITORY,
    version: text,
    valuesTemplate: text,
    ...unread("releaseName", "namespace", "reconcileStrategy", "options", "credentials", "tlsConfig"),
  },
  warnOfOthers,
);

export const HELM_CHART_PROXY: RuleKind<Proxy> = {
  group: "addons.cluster.x-k8s.io",
  kind: "HelmChartProxy",
  isJudgedWhole: true,
  fields: refined(objectOf({ metadata: OWN_METADATA, spec: SPEC }), ({ metadata, spec }, node, reader): Proxy => {
    const ruleReader = reader.part();
    return {
      node,
      name: metadata.name,
      namespace: namespaceOf(node.value),
      isPaused: Object.hasOwn(metadata.annotations, "cluster.x-k8s.io/paused"),
      selector: spec.clusterSelector,
      chart: spec.chartName,
      version: spec.version,
      ...record(RULES, ignoreOthers).read(node.get("spec"), ruleReader),
      ruleDiagnostics: lazy(() => ruleReader.diagnostics),
    };
  }),
};

export const CHARTS: Tool = { kinds: [HELM_CHART_PROXY, CLUSTER] };
