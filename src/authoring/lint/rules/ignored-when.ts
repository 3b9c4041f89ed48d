import { rewriting, TITLES } from "../../../base/diagnostics/fix.js";
import { asGuess } from "../../../base/diagnostics/suggest.js";
import { removeLines } from "../../../base/yaml/edits.js";
import type { LintRule } from "../rule.js";

export const ignoredWhen: LintRule = {
  code: "ignored-when",
  severity: "info",
  summary: "A `when` that is never read.",
  doc: "Analyzers that only ask whether something is there go by the verdicts alone.",
  bad: `- storageClass:
    outcomes:
      - fail: {when: "false", message: There is no default storage class}`,
  good: `- storageClass:
    outcomes:
      - fail: {message: There is no default storage class}`,
  checkAnalyzer({ analyzer: { kind }, rules, outcomes }, report) {
    for (const { verdict, when, span, node } of outcomes) {
      const implied = rules?.implied?.[verdict];
      if (!when || !rules?.ignoresWhen?.includes(verdict) || implied === "false") continue;
      // The outcome may be what has to change, and the `when` all that tells what was meant.
      const hint = asGuess(rewriting("remove it", TITLES.delete(`when: ${when}`), removeLines(node.get("when"))));
      report(span, `\`${kind}\` does not read this: a ${verdict} outcome holds if \`${implied}\``, hint);
    }
  },
};
