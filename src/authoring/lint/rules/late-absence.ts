import type { LintRule } from "../rule.js";

export const lateAbsence: LintRule = {
  code: "late-absence",
  severity: "warning",
  summary: "An outcome for a missing object or file that is not the first.",
  doc: "Troubleshoot tries `absent` and `fileNotCollected` only in the first outcome.",
  bad: `- deploymentStatus:
    name: web
    namespace: shop
    outcomes:
      - fail: {when: "< 1", message: The shop is down}
      - warn: {when: absent, message: The shop is not installed}`,
  good: `- deploymentStatus:
    name: web
    namespace: shop
    outcomes:
      - warn: {when: absent, message: The shop is not installed}
      - fail: {when: "< 1", message: The shop is down}`,
  checkAnalyzer({ choice, rules }, report) {
    const absence = rules?.lint?.absence;
    if (!choice || !absence?.isFirstOnly) return;
    for (const { span, own, formula } of choice.options) {
      if (!choice.prover.neverHolds(formula) || choice.prover.neverHolds(own)) continue;
      report(span, `this never holds: only the first outcome is tried for \`${absence.name}\``, "put it first");
    }
  },
};
