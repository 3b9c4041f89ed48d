import type { LintRule } from "../rule.js";

export const neverTrue: LintRule = {
  code: "never-true",
  severity: "warning",
  summary: "A condition that nothing satisfies.",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: ">= 1.30.0 < 1.26.0", message: This version is not supported}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: ">= 1.26.0 < 1.30.0", message: This version is not supported}`,
  checkChoice({ options, prover }, report) {
    for (const { span, own, outcome } of options) {
      if (outcome?.condition?.form === "implied" || !prover.neverHolds(own)) continue;
      const message = "this is never true, whatever the values";
      report(span, message, "check what it compares, and look for swapped bounds or an `and` that should be `or`");
    }
  },
};
