import { KwhenError, pointAt } from "../../../base/diagnostics/error.js";
import { wholeSpan, type Span } from "../../../base/diagnostics/source.js";
import { Version } from "../../../base/values/version.js";
import type { ExplainedPart } from "../../../eval/explanation.js";
import { kindOf, toVersion } from "../../../eval/kinds.js";
import { describeKind } from "../../../eval/types.js";
import type { ExpressionSite, TemplateSite } from "../../../rules/sites.js";
import { templateData, type Facts } from "./facts.js";
import type { Proxy, VERSION_FIELDS } from "./proxy.js";
import type { VersionMap } from "./version-map.js";

/** The rule that chose a chart version. */
export interface VersionRule {
  readonly field: (typeof VERSION_FIELDS)[number] | "version";
  /** Of the entry, in a `versionMap`. */
  readonly span: Span;
  readonly reason: string;
  /** With `explain`, the values inside a `versionExpression`. */
  readonly parts?: readonly ExplainedPart[];
}

interface Choice {
  readonly version: string;
  readonly rule: VersionRule;
}

const EVERY_BRANCH = "give a version in every branch";

function noVersion(field: VersionRule["field"], output: string, span: Span, hint: string): KwhenError {
  return new KwhenError("no-version", `\`${field}\` gave ${output}, and no chart version`, { span, hint });
}

function byTemplate({ template, source }: TemplateSite, facts: Facts): Choice {
  const [field, span] = ["versionTemplate" as const, wholeSpan(source)];
  const version = template.render(templateData(facts)).trim();
  if (!version) throw noVersion(field, "nothing", span, EVERY_BRANCH);
  if (version.includes("<no value>"))
    throw noVersion(field, "`<no value>`", span, "it prints a field that this Cluster lacks");
  return { version, rule: { field, span, reason: "from `versionTemplate`" } };
}

function byExpression({ program, source }: ExpressionSite, facts: Facts, explain: boolean): Choice {
  const { cluster, controlPlane = null, infraCluster = null } = facts;
  const kubernetes = facts.kubernetes === undefined ? null : Version.installed(facts.kubernetes);
  const names = { kubernetes, cluster, controlPlane, infraCluster };
  const value = program.evaluate(cluster, names);
  const version = typeof value === "string" || value instanceof Version ? String(value) : "";
  const span = wholeSpan(source);
  if (!version.trim()) {
    const hint = typeof value === "number" ? "put quotes around the version, or 1.30 becomes 1.3" : EVERY_BRANCH;
    throw noVersion(
      "versionExpression",
      typeof value === "string" ? "blank text" : describeKind(kindOf(value)),
      span,
      hint,
    );
  }
  const parts = explain ? program.explain(cluster, names).parts : undefined;
  return { version, rule: { field: "versionExpression", span, reason: "from `versionExpression`", parts } };
}

function fixed({ version, node }: Proxy, reason: string): Choice {
  return { version, rule: { field: "version", span: node.get("spec", "version").span, reason } };
}

function byMap(proxy: Proxy, { entries, node }: VersionMap, { kubernetes }: Facts): Choice {
  const span = node.keySpan;
  try {
    const version = kubernetes === undefined ? undefined : toVersion(kubernetes);
    const entry = version && entries.find(({ range }) => range.includes(version));
    if (entry) {
      const reason = `from \`versionMap\`, whose first match for ${kubernetes} is ${entry.rangeText}`;
      return { version: entry.version, rule: { field: "versionMap", span: entry.span, reason } };
    }
  } catch (error) {
    throw pointAt(error, span);
  }
  const noMatch = `no entry of \`versionMap\` matches ${kubernetes ?? "a Cluster without a Kubernetes version"}`;
  if (proxy.version) return fixed(proxy, `from \`version\`, as ${noMatch}`);
  const remedy = kubernetes ? "add an entry" : "add the Cluster's control plane to the inputs";
  throw new KwhenError("no-version", noMatch, { span, hint: `${remedy}, or set \`version\` as the default` });
}

/** The first of the fields that the proxy has decides. Only a `versionMap` without a match falls back. */
export function chooseVersion(proxy: Proxy, facts: Facts, explain: boolean): Choice {
  if (proxy.versionTemplate) return byTemplate(proxy.versionTemplate, facts);
  if (proxy.versionExpression) return byExpression(proxy.versionExpression, facts, explain);
  if (proxy.versionMap) return byMap(proxy, proxy.versionMap, facts);
  return fixed(proxy, proxy.version ? "from `version`" : "the proxy names no version");
}
