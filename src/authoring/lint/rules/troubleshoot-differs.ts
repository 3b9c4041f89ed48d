import type { LintRule } from "../rule.js";

const HINT = "write the check another way, or run it only with kwhen";

export const troubleshootDiffers: LintRule = {
  code: "troubleshoot-differs",
  severity: "warning",
  summary: "What Troubleshoot reads, but answers otherwise.",
  doc: "These are the bugs of Troubleshoot's that kwhen does not copy, as far as a spec shows them.",
  target: "troubleshoot",
  bad: `- containerRuntime:
    outcomes:
      - fail: {when: "!= containerd", message: containerd is required}
      - pass: {message: The runtime is containerd}`,
  good: `- containerRuntime:
    outcomes:
      - pass: {when: == containerd, message: The runtime is containerd}
      - fail: {message: containerd is required}`,
  checkSpec({ node }, report) {
    const { source, start } = node.span;
    const separator = source.text.lastIndexOf("\n---", start) + 1;
    const isBare = separator === 0 || /^---\r?\n/.test(source.text.slice(separator, separator + 5));
    if (isBare || node.parent || node.key === 0) return;
    const message = "Troubleshoot splits documents only at a bare `---`, so it never sees this spec";
    report({ source, start: separator, end: separator + 3 }, message, "leave nothing else on this line");
  },
  checkAnalyzer(check, report) {
    const { node, outcomes, isWhole, masks, original } = check;
    for (const outcome of outcomes) {
      const isItsOwn =
        outcome.condition && outcome.condition.form !== "expression" && outcome.condition.form !== "template";
      const difference = isItsOwn && original?.differsIn?.(outcome, check);
      if (difference) report(outcome.span, `Troubleshoot ${difference}`, HINT);
    }
    const difference = isWhole && original?.differsAt?.(check);
    if (!difference) return;
    const place = node.get(...difference.at);
    if (place === node || !masks.touches(place)) {
      report(place.keySpan, `Troubleshoot ${difference.message}`, HINT);
    }
  },
};
