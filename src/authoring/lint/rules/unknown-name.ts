import { NO_KINDS } from "../../../eval/types.js";
import type { LintRule } from "../rule.js";
import { templateTypes } from "../../template-types.js";

export const unknownName: LintRule = {
  code: "unknown-name",
  severity: "error",
  summary: "A name or a field that is not declared, in a condition or a template.",
  doc: "In a ClusterClass, a PatchSet or a HelmChartProxy, a template's undeclared variable is a warning: it gives nothing, and is no error. Declare names that a run gets from `--var` with the same option.",
  isShownOnHost: true,
  bad: `- filesystemPerformance:
    outcomes:
      - fail: {when: iops < 50, message: The disk is slow}`,
  good: `- filesystemPerformance:
    outcomes:
      - fail: {when: p99 > 10ms, message: The disk is slow}`,
  checkAnalyzer({ analyzer, settings, node, readWith, masks }, report) {
    const slip = masks.touches(node.get("kind")) ? undefined : analyzer.slipIn?.(settings, readWith.kinds ?? NO_KINDS);
    if (slip) report(node.get(...slip.at).span, slip.message, slip.hint);
  },
  checkTemplate(site, report) {
    for (const { span, message, hint, severity } of templateTypes(site).slips) report(span, message, hint, severity);
  },
};
