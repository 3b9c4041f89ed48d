import { replacing } from "../../../base/diagnostics/fix.js";
import { spanText } from "../../../base/diagnostics/source.js";
import { asGuess } from "../../../base/diagnostics/suggest.js";
import { nextNumbers } from "../../../base/values/version.js";
import { children, type Node, type NodeOf } from "../../../parser/ast.js";
import type { LintRule } from "../rule.js";

function comparisonsIn(node: Node): NodeOf<"compare">[] {
  return node.type === "compare" ? [node] : children(node).flatMap(comparisonsIn);
}

export const paddedVersion: LintRule = {
  code: "padded-version",
  severity: "warning",
  summary: "A short version that looks like a series, and is not.",
  doc: "The shorthands of the databases and of `hostOS` read `x` as 0 and pad with zeros. So 14.5 is `> 14.x`, and 8.10 is not `= 8`. With `<` and `>=` both readings agree.",
  bad: `- postgres:
    outcomes:
      - fail: {when: version > 14.x, message: At most PostgreSQL 14 is supported}`,
  good: `- postgres:
    outcomes:
      - fail: {when: version >= 15.0.0, message: At most PostgreSQL 14 is supported}`,
  checkAnalyzer({ rules, outcomes }, report) {
    const versionLength = rules?.lint?.versionLength;
    for (const { condition, when } of versionLength ? outcomes : []) {
      for (const { operator, right } of condition?.form === "shorthand" ? comparisonsIn(condition.site.tree) : []) {
        if (right.type !== "numeral" || operator === "<" || operator === ">=") continue;
        const written = spanText(right.span);
        const numbers = /\d+(?:\.\d+)*/.exec(written)![0].split(".").map(Number);
        if (numbers.length >= versionLength!(when, numbers[0]!)) continue;
        const [series, next] = [numbers.join("."), nextNumbers(numbers).join(".")];
        const meant = {
          "==": `\`>= ${series}\` and \`< ${next}\``,
          "!=": `\`< ${series}\` or \`>= ${next}\``,
          ">": `\`>= ${next}\``,
          "<=": `\`< ${next}\``,
        };
        const holds = operator === ">" || operator === "!=";
        const message = `\`${written}\` means exactly ${right.spelling} here, so ${series}.1 is ${holds ? "" : "not "}\`${operator} ${written}\``;
        const hint = `for the whole series, test ${meant[operator]}`;
        const { source, start, end } = right.span;
        const test = { source, start: source.text.lastIndexOf(operator, start), end };
        const bound = operator === ">" ? `>= ${next}` : operator === "<=" ? `< ${next}` : undefined;
        report(right.span, message, bound ? asGuess(replacing(hint, test, bound)) : hint);
      }
    }
  },
};
