import type { LintRule } from "../rule.js";

export const syntax: LintRule = {
  code: "syntax",
  severity: "error",
  summary: "A condition, a template or a JSONPath that does not parse.",
  doc: "A run reports a bad condition only when it reaches the outcome. Lint reads them all.",
  bad: `- deploymentStatus:
    name: web
    namespace: shop
    outcomes:
      - fail: {when: "ready < ", message: Too few replicas}`,
  good: `- deploymentStatus:
    name: web
    namespace: shop
    outcomes:
      - fail: {when: "ready < replicas", message: Too few replicas}`,
};
