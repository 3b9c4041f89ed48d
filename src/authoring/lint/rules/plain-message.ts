import type { LintRule } from "../rule.js";

export const plainMessage: LintRule = {
  code: "plain-message",
  severity: "warning",
  summary: "A template in a message that is shown as it is written.",
  doc: "Only some analyzers render their messages.",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27.0", message: "{{ .Version }} is too old"}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27.0", message: "Kubernetes is too old"}`,
  checkAnalyzer({ analyzer: { kind }, rules, outcomes, masks }, report) {
    if (!rules || rules.template) return;
    const placeholder = rules.lint?.placeholder;
    for (const { message, node } of outcomes) {
      const isFilledIn = placeholder !== undefined && message.includes(placeholder);
      if (!/\{\{[\s-]*[.$]/.test(message) || isFilledIn || masks.touches(node.get("message"))) continue;
      const problem = `with these settings, \`${kind}\` shows its messages as they are written`;
      report(node.get("message").span, problem, "write plain text");
    }
  },
};
