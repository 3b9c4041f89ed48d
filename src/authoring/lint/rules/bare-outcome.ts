import type { LintRule } from "../rule.js";

export const bareOutcome: LintRule = {
  code: "bare-outcome",
  severity: "warning",
  summary: "An outcome without `when` that is no fallback.",
  doc: 'In some analyzers it has a condition of its own: a bare pass means `"true"`, and a bare fail or warn `"false"`.',
  bad: `- textAnalyze:
    fileName: logs/*.log
    regex: ERROR
    outcomes:
      - fail: {when: "true", message: The log has errors}
      - pass: {message: The log is clean}`,
  good: `- textAnalyze:
    fileName: logs/*.log
    regex: ERROR
    outcomes:
      - fail: {when: "true", message: The log has errors}
      - pass: {when: "false", message: The log is clean}`,
  checkAnalyzer({ choice, rules }, report) {
    for (const { span, outcome } of choice?.falseFallbacks ?? []) {
      const { verdict } = outcome!;
      const message = `this is no fallback: here a ${verdict} outcome without \`when\` holds only if \`${rules!.implied![verdict]}\``;
      report(span, message, "give it a `when`");
    }
  },
};
