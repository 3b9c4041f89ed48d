import { hintOf } from "../../../base/diagnostics/error.js";
import { kindOf } from "../../../eval/kinds.js";
import { describeKind } from "../../../eval/types.js";
import type { ListScope } from "../../../tools/troubleshoot/check.js";
import type { InTroubleshoot } from "../../../tools/troubleshoot/in-troubleshoot.js";
import { listForms } from "../../../tools/troubleshoot/shorthands/shorthand.js";
import { findUndecodable } from "../../../tools/troubleshoot/undecodable.js";
import type { LintedOutcome } from "../choice.js";
import { forTroubleshoot } from "../fix/for-troubleshoot.js";
import type { LintRule } from "../rule.js";

function faultOf({ condition, when }: LintedOutcome, original: InTroubleshoot, scope: ListScope): string | false {
  // Its host analyzers do not trim a condition.
  const text = scope === "host" ? when : when.trim();
  if (condition?.form === "template") return !original.rendersWhen && "does not render this `when` as a template";
  if (condition?.form === "shorthand")
    return original.reads?.(text) === false && "does not read a condition that is spelled so";
  if (condition?.form !== "expression") return false;
  // A word that it knows by itself is a name to kwhen.
  const isItsWord = condition.site.tree.type === "name" && original.words?.includes(text);
  return !isItsWord && "has only its shorthand, and not kwhen's language";
}

export const troubleshootRejects: LintRule = {
  code: "troubleshoot-rejects",
  severity: "error",
  summary: "What Troubleshoot itself cannot read.",
  doc: "That is kwhen's own collector and analyzers, a library's, the full language, `messageExpression`, a template in `when`, a shorthand in a looser spelling than Troubleshoot's, and a setting of a type that it cannot decode, such as a number where it wants text.",
  target: "troubleshoot",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27", message: Kubernetes is too old}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27.0", message: Kubernetes is too old}`,
  checkAnalyzer(check, report) {
    const { analyzer, item, node, outcomes, rules, original } = check;
    if (!original) {
      const message = `Troubleshoot has no \`${analyzer.kind}\` in this list, and skips it`;
      return report(node.keySpan, message, "move it to a spec that only kwhen runs");
    }
    const forms = rules?.shorthand && listForms(rules.shorthand.forms);
    const hint = original.example
      ? `write it like \`${original.example}\`, with one space between the words`
      : forms && `write one of: ${forms}`;
    for (const outcome of outcomes) {
      const fault = faultOf(outcome, original, item.scope);
      if (fault) report(outcome.span, `Troubleshoot ${fault}`, forTroubleshoot(check, outcome) ?? hint);
      const { keySpan, value } = outcome.node.get("messageExpression");
      if (value == null) continue;
      if (outcome.message)
        report(keySpan, "Troubleshoot ignores `messageExpression`, and shows `message`", undefined, "info");
      else report(keySpan, "Troubleshoot ignores `messageExpression`, and shows no message", "add a `message` too");
    }
    // What kwhen cannot read either has been reported.
    const reported = new Set(item.problems.map(({ span }) => span?.start));
    for (const problem of findUndecodable(check, check.readWith, check.masks)) {
      if (reported.has(problem.span!.start)) continue;
      const found = describeKind(kindOf(problem.node!.value));
      report(
        problem.span!,
        `Troubleshoot wants ${problem.wanted} here, and refuses the whole spec for ${found}`,
        hintOf(problem),
      );
    }
  },
  checkSpec({ collectors }, report) {
    for (const { kind, node } of collectors()) {
      if (kind === "kurlSpec")
        report(
          node.keySpan,
          "Troubleshoot has no `kurlSpec` collector, and skips it",
          "move it to a spec that only kwhen runs",
        );
    }
  },
};
