import type { LintRule } from "../rule.js";

export const badPattern: LintRule = {
  code: "bad-pattern",
  severity: "error",
  summary: "A pattern that is not RE2.",
  doc: "RE2 has no lookaround and no backreferences.",
  bad: `- textAnalyze:
    fileName: logs/*.log
    regex: ERROR(?=:)
    outcomes:
      - fail: {when: "true", message: The log has errors}`,
  good: `- textAnalyze:
    fileName: logs/*.log
    regex: "ERROR:"
    outcomes:
      - fail: {when: "true", message: The log has errors}`,
};
