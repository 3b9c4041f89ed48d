import type { LintRule } from "../rule.js";

export const uncoveredValues: LintRule = {
  code: "uncovered-values",
  severity: "warning",
  summary: "Values that get no verdict, with an example of one.",
  doc: "It is reported where there is a pass outcome and no fallback, and for holes between the entries of a `versionMap` that has no `version` beside it. Outcomes that only warn or fail need not cover everything.",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.26.0", message: Kubernetes is too old}
      - pass: {when: "> 1.26.0", message: Kubernetes is recent}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.26.0", message: Kubernetes is too old}
      - pass: {when: ">= 1.26.0", message: Kubernetes is recent}`,
  checkChoice({ noun, span, gap }, report) {
    const example = gap();
    if (!example) return;
    const hint =
      noun === "entry"
        ? "add an entry, or set `version` as the default"
        : "widen a condition, or add an outcome for the rest";
    report(span, `no ${noun} holds when ${example}`, hint);
  },
};
