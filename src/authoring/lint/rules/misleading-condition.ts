import { droppedNegation } from "../../../base/yaml/edits.js";
import type { LintRule } from "../rule.js";

export const misleadingCondition: LintRule = {
  code: "misleading-condition",
  severity: "warning",
  summary: "A shorthand that does not test what it seems to.",
  doc: "YAML drops a `!=` that has no quotes around it, `nodeResources` reads any bare word as `count`, `hostOS` drops the suffix of a version, and a kernel parameter of macOS is an error on Linux.",
  bad: `- nodeResources:
    outcomes:
      - fail: {when: cpuCapacity < 4, message: Each node needs 4 cores}`,
  good: `- nodeResources:
    outcomes:
      - fail: {when: min(cpuCapacity) < 4, message: Each node needs 4 cores}`,
  checkAnalyzer({ rules, outcomes }, report) {
    for (const { condition, when, span, node } of outcomes) {
      const dropped = when && droppedNegation(node.get("when"));
      if (dropped) report(dropped.span, dropped.message, dropped.hint);
      const advice = condition?.form === "shorthand" && rules?.lint?.trapIn?.(when);
      if (advice) report(span, advice.message, advice.hint);
    }
  },
};
