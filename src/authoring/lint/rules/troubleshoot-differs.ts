import { rewriting, TITLES } from "../../../base/diagnostics/fix.js";
import type { Source } from "../../../base/diagnostics/source.js";
import type { Hint } from "../../../base/diagnostics/suggest.js";
import { matchAt } from "../../../base/values/text.js";
import { lineBreakOf } from "../../../base/yaml/edits.js";
import { forTroubleshoot } from "../fix/for-troubleshoot.js";
import type { LintRule } from "../rule.js";

const HINT = "write the check another way, or run it only with kwhen";

/** `start` is just past the dashes. A comment there goes to a line of its own. */
function separatorHint(source: Source, start: number): Hint {
  const hint = "leave nothing else on this line";
  const [blanks, comment] = matchAt(/[ \t]+(?=(#)|\r?\n)/y, source.text, start) ?? [];
  if (!blanks) return hint;
  const edit = { span: { source, start, end: start + blanks.length }, text: comment ? lineBreakOf(source) : "" };
  return rewriting(hint, TITLES.change("---"), [edit]);
}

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
    report({ source, start: separator, end: separator + 3 }, message, separatorHint(source, separator + 3));
  },
  checkAnalyzer(check, report) {
    const { node, outcomes, isWhole, masks, original } = check;
    for (const outcome of outcomes) {
      const isItsOwn =
        outcome.condition && outcome.condition.form !== "expression" && outcome.condition.form !== "template";
      const difference = isItsOwn && original?.differsIn?.(outcome, check);
      if (difference) report(outcome.span, `Troubleshoot ${difference}`, forTroubleshoot(check, outcome) ?? HINT);
    }
    const difference = isWhole && original?.differsAt?.(check);
    if (!difference) return;
    const place = node.get(...difference.at);
    if (place === node || !masks.touches(place)) {
      report(place.keySpan, `Troubleshoot ${difference.message}`, HINT);
    }
  },
};
