import type { LintRule } from "../rule.js";

export const badRange: LintRule = {
  code: "bad-range",
  severity: "error",
  summary: "A version range that does not parse.",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: "semverCompare('1.24 to 1.26')", message: This version is not supported}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "semverCompare('1.24 - 1.26')", message: This version is not supported}`,
};
