import type { LintRule } from "../rule.js";

export const wrongType: LintRule = {
  code: "type",
  severity: "error",
  summary: "A value of the wrong kind, in a setting or a condition.",
  doc: "For one in a collector, Troubleshoot drops the whole document in silence.",
  bad: `- clusterResource:
    kind: Deployment
    outcomes:
      - fail: {when: ".metadata.name | regex('^test-')", message: A test is left over}`,
  good: `- clusterResource:
    kind: Deployment
    outcomes:
      - fail: {when: ".metadata.name | matches('^test-')", message: A test is left over}`,
};
