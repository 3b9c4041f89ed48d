// ClusterClasses, PatchSets and HelmChartProxies. Their own readers make the checks that need no Cluster.
import type { Diagnostic } from "../../base/diagnostics/error.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { T } from "../../eval/types.js";
import { parse } from "../../parser/parse.js";
import { HELM_CHART_PROXY, readProxy } from "../../tools/clusterapi/chart/proxy.js";
import { isOfKind } from "../../tools/clusterapi/manifests.js";
import { CLUSTER_CLASS, readClusterClass } from "../../tools/clusterapi/patch/cluster-class.js";
import { extensionNotices } from "../../tools/clusterapi/patch/notices.js";
import { PATCH_SET, readPatchSet } from "../../tools/clusterapi/patch/patch-set.js";
import type { Rule } from "../../tools/clusterapi/rules.js";
import { loneChoice, versionMapChoice } from "./choice.js";
import type { Reading } from "./model.js";

/** These are about one value. The others compare several, of which a template of the file's may write any. */
const LOCAL_CODES = new Set(["syntax", "unknown-field", "unknown-function", "bad-pattern", "bad-range"]);

interface Contents {
  readonly diagnostics: readonly Diagnostic[];
  readonly rules: readonly (Rule | undefined)[];
}

function readContents(node: YamlNode, reading: Reading): Contents | undefined {
  const { limits } = reading.settings;
  if (isOfKind(node, PATCH_SET)) return readPatchSet(node, limits);
  if (isOfKind(node, CLUSTER_CLASS)) {
    const { diagnostics, rules, extensionUses } = readClusterClass(node, limits);
    const notices = extensionNotices(extensionUses).map((notice) => ({ ...notice, severity: "info" as const }));
    return { diagnostics: [...diagnostics, ...notices], rules };
  }
  if (!isOfKind(node, HELM_CHART_PROXY)) return undefined;
  const proxy = readProxy(node, limits);
  const { diagnostics, versionMap } = proxy;
  const map = node.get("spec", "versionMap");
  if (versionMap && !reading.masks.touches(map)) {
    const isWhole = versionMap.entries.length === map.items().length + map.writtenEntries().length;
    reading.choices.push(versionMapChoice(versionMap.entries, versionMap.span, proxy.version !== "" || !isWhole));
  }
  return { diagnostics, rules: [proxy.valuesTemplate, proxy.versionTemplate, proxy.versionExpression] };
}

function readRule(rule: Rule, reading: Reading): void {
  if (rule.kind === "template") {
    const fields = Object.fromEntries(rule.names.map((name) => [name, rule.types?.[name] ?? T.any]));
    reading.templates.push({
      template: rule.template,
      shape: { ...T.map(fields), open: rule.hasOtherNames },
      isLenient: true,
    });
  } else if (rule.options.condition) {
    reading.choices.push(loneChoice(parse(rule.source, reading.settings.limits), rule.options));
  }
}

export function readClusterApi(node: YamlNode, reading: Reading): void {
  const contents = reading.attempt(node, () => readContents(node, reading));
  if (!contents) return;
  reading.documentCount++;
  const isTemplated = reading.masks.touches(node);
  for (const diagnostic of contents.diagnostics) {
    if (!isTemplated || LOCAL_CODES.has(diagnostic.code)) reading.report(diagnostic);
  }
  for (const rule of isTemplated ? [] : contents.rules) if (rule) readRule(rule, reading);
}
