import type { LintRule } from "../rule.js";

export const unknownCollector: LintRule = {
  code: "unknown-collector",
  severity: "error",
  summary: "A collector that does not exist, or that is in the wrong list.",
  doc: "Troubleshoot skips it in silence, and so it does a host collector among in-cluster ones. A v1beta3 SupportBundle takes only the five databases.",
  bad: `collectors:
  - log: {selector: [app=web]}`,
  good: `collectors:
  - logs: {selector: [app=web]}`,
};
