import type { LintRule } from "../rule.js";

export const unknownFunction: LintRule = {
  code: "unknown-function",
  severity: "error",
  summary: "A function that does not exist, in a condition or a template.",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: "semverCompar('< 1.27')", message: Kubernetes is too old}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "semverCompare('< 1.27')", message: Kubernetes is too old}`,
};
