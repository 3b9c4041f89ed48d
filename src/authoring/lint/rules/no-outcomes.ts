import { rewriting, TITLES } from "../../../base/diagnostics/fix.js";
import { fillEmpty } from "../../../base/yaml/edits.js";
import type { LintRule } from "../rule.js";

export const noOutcomes: LintRule = {
  code: "no-outcomes",
  severity: "warning",
  summary: "An analyzer that can give no result.",
  doc: "It has no outcomes and no test of its own, or nothing at all under its key, for which Troubleshoot skips it.",
  bad: `- deploymentStatus:
    name: web
    namespace: shop`,
  good: `- deploymentStatus:
    name: web
    namespace: shop
    outcomes:
      - fail: {when: "< 1", message: The shop is down}`,
  checkAnalyzer({ item, analyzer: { kind, definition }, node, rules, outcomes, isWhole }, report) {
    // Fields beside the analyzer's key have only lost their indentation.
    if (!isWhole || item.node.fields().some(({ key }) => key !== kind && key !== "docString")) return;
    if (definition?.outcomes.length) return;
    if (rules && outcomes.length === 0 && !rules.defaultOutcomes && !rules.lint?.needsNoOutcomes) {
      report(node.keySpan, `without outcomes, \`${kind}\` gives no verdict`, "add `outcomes`");
    } else if (node.value === null) {
      const hint = rewriting(`write \`${kind}: {}\``, TITLES.change(`${kind}: {}`), fillEmpty(node));
      report(node.keySpan, "Troubleshoot skips an analyzer with nothing under its key", hint);
    }
  },
};
