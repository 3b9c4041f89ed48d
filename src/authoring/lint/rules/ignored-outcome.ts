import { isVerdict } from "../../../tools/troubleshoot/outcome.js";
import type { LintRule } from "../rule.js";

export const ignoredOutcome: LintRule = {
  code: "ignored-outcome",
  severity: "warning",
  summary: "An outcome that its analyzer never uses.",
  doc: "Some analyzers have built-in verdicts, some never warn, and all skip a verdict with nothing under it.",
  bad: `- storageClass:
    outcomes:
      - warn: {message: There is no default storage class}
      - pass: {message: There is a default storage class}`,
  good: `- storageClass:
    outcomes:
      - fail: {message: There is no default storage class}
      - pass: {message: There is a default storage class}`,
  checkAnalyzer({ analyzer: { kind }, node, rules, outcomes, isWhole, masks }, report) {
    const list = node.get("outcomes");
    if (!rules && isWhole && outcomes.length > 0) {
      const message = `with these settings, \`${kind}\` does not read its outcomes`;
      report(list.keySpan, message, `remove them, or see the docs of \`${kind}\` for when it does`);
    }
    for (const { condition, verdict, node: written } of outcomes) {
      if (condition?.form !== "implied" || condition.site.tree.type !== "constant") continue;
      const mayHaveWhen = !rules!.ignoresWhen?.includes(verdict);
      const message = `\`${kind}\` never gives a ${verdict} outcome${mayHaveWhen ? " without `when`" : ""}`;
      report(written.keySpan, message, mayHaveWhen ? "give it a `when`" : "use another verdict");
    }
    for (const entry of list.items()) {
      const fields = entry.fields();
      const isEmpty = fields.every(({ key, value }) => value === null && isVerdict(key));
      if (!isEmpty || typeof entry.value !== "object" || masks.touches(entry)) continue;
      report(fields[0]?.keySpan ?? entry.span, "an empty outcome is skipped", "give it a verdict with a `message`");
    }
  },
};
