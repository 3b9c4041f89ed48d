import type { LintRule } from "../rule.js";

export const unknownAnalyzer: LintRule = {
  code: "unknown-analyzer",
  severity: "error",
  summary: "An analyzer that does not exist, or that is in the wrong list.",
  doc: "Troubleshoot skips it in silence, and so it does a host analyzer among in-cluster ones.",
  bad: `- clusterVersoin:
    outcomes:
      - fail: {when: "< 1.27.0", message: Kubernetes is too old}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27.0", message: Kubernetes is too old}`,
};
