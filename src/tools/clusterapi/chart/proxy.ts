import type { Diagnostic } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import type { Span } from "../../../base/diagnostics/source.js";
import { nearest } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { readSelector, type Selector } from "../../../base/values/selector.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { T } from "../../../eval/types.js";
import type { GroupKind } from "../../../kubernetes/object-name.js";
import { nameOfObject } from "../manifests.js";
import { Reader } from "../reader.js";
import { readExpression, readTemplate, ruleSource, type ExpressionRule, type TemplateRule } from "../rules.js";
import { VALUES_DIALECT, VERSION_DIALECT } from "./dialects.js";
import { readVersionMap, type VersionMapEntry } from "./version-map.js";

export const HELM_CHART_PROXY: GroupKind = { group: "addons.cluster.x-k8s.io", kind: "HelmChartProxy" };

/** kwhen's additions to a proxy. In order of precedence, and all before `version`. */
export const VERSION_FIELDS = ["versionTemplate", "versionExpression", "versionMap"] as const;

const FIELDS = [
  "clusterSelector",
  "chartName",
  "repoURL",
  "releaseName",
  "namespace",
  "version",
  "valuesTemplate",
  "reconcileStrategy",
  "options",
  "credentials",
  "tlsConfig",
  ...VERSION_FIELDS,
];
const TEMPLATE_NAMES = { names: ["Cluster", "ControlPlane", "InfraCluster"] };
const EXPRESSION_NAMES = {
  kubernetes: T.version,
  cluster: T.map(),
  controlPlane: T.optional(T.map()),
  infraCluster: T.optional(T.map()),
};

export interface Proxy {
  readonly node: YamlNode;
  readonly name: string;
  readonly namespace: string;
  readonly isPaused: boolean;
  readonly selector: Selector;
  readonly chart: string;
  /** Empty for the latest. */
  readonly version: string;
  readonly valuesTemplate: TemplateRule | undefined;
  readonly versionTemplate: TemplateRule | undefined;
  readonly versionExpression: ExpressionRule | undefined;
  readonly versionMap: { readonly entries: readonly VersionMapEntry[]; readonly span: Span } | undefined;
  /** All that is wrong with it, whatever the Cluster. */
  readonly diagnostics: readonly Diagnostic[];
  /** Those of `diagnostics` that are in a rule. As with the provider, they fail the releases and not the proxy. */
  readonly ruleDiagnostics: readonly Diagnostic[];
}

function checkRepository(node: YamlNode, reader: Reader): void {
  const url = reader.requiredText(node);
  const hasHost = URL.canParse(url) && !/^\w+:\/\/\//.test(url) && new URL(url).hostname !== "";
  if (!url || (hasHost && (/^https:\/\//i.test(url) || url.startsWith("oci://")))) return;
  reader.report(
    "bad-url",
    `${quote(url)} is no address of a chart repository`,
    node.span,
    "write `https://HOST/...` or `oci://HOST/...`",
  );
}

/** Reads a HelmChartProxy. What the checks that need no Cluster find is in its `diagnostics`. */
export function readProxy(node: YamlNode, limits: Limits): Proxy {
  const reader = new Reader(limits);
  const spec = reader.openMap(node.get("spec"), FIELDS);
  // A newer provider may have more fields, so one that is no misspelling is not refused.
  for (const field of spec.fields()) {
    const key = String(field.key);
    if (FIELDS.includes(key) || nearest(key, FIELDS)) continue;
    const message = `kwhen knows no field ${quote(key)} of a HelmChartProxy`;
    reader.report("ignored-field", message, field.keySpan, undefined, "warning");
  }
  const selector = spec.get("clusterSelector");
  const hasSelector = reader.required(selector, "write `clusterSelector: {}` to select every Cluster of the namespace");
  checkRepository(spec.get("repoURL"), reader);
  const fields = {
    name: reader.requiredText(node.get("metadata", "name")),
    namespace: nameOfObject(node.value).namespace,
    isPaused: Object.hasOwn(reader.metadata(node.get("metadata")).annotations, "cluster.x-k8s.io/paused"),
    selector: (hasSelector && reader.attempt(selector.span, () => readSelector(selector.value))) || [],
    chart: reader.requiredText(spec.get("chartName")),
    version: reader.text(spec.get("version")) ?? "",
  };

  const hasValues = Boolean(reader.text(spec.get("valuesTemplate")));
  const ruleReader = new Reader(limits);
  const map = spec.get("versionMap");
  const rules = {
    valuesTemplate: hasValues
      ? readTemplate(spec.get("valuesTemplate").asSource(), VALUES_DIALECT, TEMPLATE_NAMES, ruleReader)
      : undefined,
    versionTemplate: readTemplate(
      ruleSource(spec.get("versionTemplate"), ruleReader),
      VERSION_DIALECT,
      TEMPLATE_NAMES,
      ruleReader,
    ),
    versionExpression: readExpression(spec.get("versionExpression"), { variables: EXPRESSION_NAMES }, ruleReader),
    versionMap: map.value == null ? undefined : { entries: readVersionMap(map, ruleReader), span: map.keySpan },
  };
  const ruleDiagnostics = ruleReader.diagnostics;
  return { node, ...fields, ...rules, diagnostics: [...reader.diagnostics, ...ruleDiagnostics], ruleDiagnostics };
}
