import { didYouMean, nearest, suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { COMMON_FIELDS, type Fields } from "../../../tools/troubleshoot/fields.js";
import { OUTCOME_FIELDS, VERDICTS } from "../../../tools/troubleshoot/outcome.js";
import { ANALYZER_LISTS } from "../../../tools/troubleshoot/spec.js";
import type { LintRule, Report } from "../rule.js";

const LISTS = ["analyzers", "hostAnalyzers"];

const keyOf = ({ key }: YamlNode): string => String(key);
const othersIn = (node: YamlNode, known: readonly string[]): YamlNode[] =>
  node.fields().filter((field) => !known.includes(keyOf(field)));
const isIgnored = (field: YamlNode): string => `${quote(keyOf(field))} is ignored here`;

function checkSettings(node: YamlNode, fields: Fields, report: Report): void {
  const known = Object.keys(fields);
  for (const field of othersIn(node, known)) {
    const key = keyOf(field);
    const isOfOutcome = [...VERDICTS, ...OUTCOME_FIELDS].includes(key) && known.includes("outcomes");
    const hint = isOfOutcome ? "it belongs in an item of `outcomes`" : didYouMean(key, known);
    report(field.keySpan, isIgnored(field), hint ?? suggestChoice(key, known), hint ? "error" : "warning");
  }
  for (const [name, field] of Object.entries(fields)) {
    const parts = field.item ? node.get(name).items() : [node.get(name)];
    for (const part of field.fields ? parts : []) checkSettings(part, field.fields!, report);
  }
}

function checkEntry(entry: YamlNode, report: Report): void {
  const [verdict, ...others] = VERDICTS.filter((key) => entry.get(key).value != null);
  for (const other of others) {
    report(entry.get(other).keySpan, `\`${other}\` is ignored beside \`${verdict}\``, "start a new item with `- `");
  }
  for (const field of othersIn(entry, VERDICTS)) {
    const key = keyOf(field);
    if (OUTCOME_FIELDS.includes(key)) {
      report(
        field.keySpan,
        `\`${key}\` is ignored, because it is not under a verdict`,
        "indent it under `pass`, `warn` or `fail`",
      );
    } else if (verdict) report(field.keySpan, isIgnored(field), suggestChoice(key, VERDICTS));
    else report(field.keySpan, `${quote(key)} is no verdict, so this outcome is skipped`, suggestChoice(key, VERDICTS));
  }
  for (const field of verdict ? othersIn(entry.get(verdict), OUTCOME_FIELDS) : []) {
    report(field.keySpan, isIgnored(field), suggestChoice(keyOf(field), OUTCOME_FIELDS));
  }
}

export const unknownField: LintRule = {
  code: "unknown-field",
  severity: "error",
  summary: "A field that nothing reads.",
  doc: "Troubleshoot ignores it in silence: a misspelled setting, a `when` indented beside its verdict, `error` as a verdict, a second verdict or analyzer in one item. A setting that resembles none of the known ones is only a warning, as a newer Troubleshoot may have it.",
  bad: `- clusterVersion:
    outcomes:
      - fail:
          message: Kubernetes is too old
        when: "< 1.27.0"`,
  good: `- clusterVersion:
    outcomes:
      - fail:
          message: Kubernetes is too old
          when: "< 1.27.0"`,
  checkSpec({ node }, report) {
    const kind = node.get("kind").spelling;
    const own = Object.keys(ANALYZER_LISTS[kind]!);
    for (const field of [...othersIn(node.get("spec"), own), ...node.fields()]) {
      const key = keyOf(field);
      const meant = LISTS.includes(key) ? key : nearest(key, LISTS);
      if (!meant) continue;
      const hint = own.includes(meant)
        ? `write \`${meant}\` under \`spec\``
        : `a ${kind} has no \`${meant}\`: use a SupportBundle, a Preflight or a HostPreflight`;
      report(field.keySpan, `${isIgnored(field)}, so its analyzers never run`, hint);
    }
  },
  checkAnalyzer({ item, analyzer: { kind, fields }, node }, report) {
    const all = { ...fields, ...COMMON_FIELDS };
    for (const field of othersIn(item.node, [kind, "docString"])) {
      const hint = Object.hasOwn(all, keyOf(field))
        ? `indent it under \`${kind}\``
        : "an item holds one analyzer: start a new one with `- `";
      report(field.keySpan, `${quote(keyOf(field))} is ignored beside \`${kind}\``, hint);
    }
    checkSettings(node, all, report);
    for (const entry of node.get("outcomes").items()) checkEntry(entry, report);
  },
};
