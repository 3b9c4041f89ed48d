import type { YamlNode } from "../../../base/yaml/node.js";
import { kindOf } from "../../../eval/kinds.js";
import type { Fields } from "../../../rules/fields.js";
import type { ListScope } from "../../../tools/troubleshoot/check.js";
import { COMMON_FIELDS } from "../../../tools/troubleshoot/fields.js";
import type { InTroubleshoot } from "../../../tools/troubleshoot/in-troubleshoot.js";
import { OUTCOME_FIELDS } from "../../../tools/troubleshoot/outcome.js";
import { listForms } from "../../../tools/troubleshoot/shorthands/shorthand.js";
import type { LintedOutcome } from "../choice.js";
import type { LintRule } from "../rule.js";

/** The settings that Troubleshoot keeps as text, which is all the scalars but booleans and numbers. */
function textsIn(node: YamlNode, fields: Fields): YamlNode[] {
  return Object.entries(fields).flatMap(([name, { label, item, fields: inner }]) => {
    const values = item ? node.get(name).items() : [node.get(name)];
    if (inner) return values.flatMap((value) => textsIn(value, inner));
    if (label === "map") return node.get(name).fields();
    return label === "boolean" || label === "number" ? [] : values;
  });
}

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
  doc: "That is kwhen's own analyzers and a library's, the full language, `messageExpression`, a template in `when`, a shorthand in a looser spelling than Troubleshoot's, and a number or a boolean where it wants text.",
  target: "troubleshoot",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27", message: Kubernetes is too old}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.27.0", message: Kubernetes is too old}`,
  checkAnalyzer({ analyzer, item, node, outcomes, rules, original }, report) {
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
      if (fault) report(outcome.span, `Troubleshoot ${fault}`, hint);
      const { keySpan, value } = outcome.node.get("messageExpression");
      if (value == null) continue;
      if (outcome.message)
        report(keySpan, "Troubleshoot ignores `messageExpression`, and shows `message`", undefined, "info");
      else report(keySpan, "Troubleshoot ignores `messageExpression`, and shows no message", "add a `message` too");
    }
    const ofOutcomes = outcomes.flatMap((outcome) => OUTCOME_FIELDS.map((name) => outcome.node.get(name)));
    for (const text of [...textsIn(node, { ...analyzer.fields, ...COMMON_FIELDS }), ...ofOutcomes]) {
      const kind = kindOf(text.value);
      if (kind !== "boolean" && kind !== "number") continue;
      const message = `Troubleshoot wants text here, and refuses the whole spec for a ${kind}`;
      report(text.span, message, "put quotes around it");
    }
  },
};
