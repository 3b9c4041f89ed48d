import type { LintRule } from "../rule.js";

export const unknownValue: LintRule = {
  code: "unknown-value",
  severity: "warning",
  summary: "A word that the value never is.",
  doc: "Such a comparison is false in silence. No host reports its platform as `ol` or `amazonlinux`, for one.",
  bad: `- distribution:
    outcomes:
      - fail: {when: == minikub, message: This is no cluster for production}`,
  good: `- distribution:
    outcomes:
      - fail: {when: == minikube, message: This is no cluster for production}`,
};
