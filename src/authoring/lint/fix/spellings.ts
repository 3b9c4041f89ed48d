// Texts that might say a condition in an analyzer's shorthand. They are guesses, of which the prover picks.
import { Literal } from "../../../base/values/literal.js";
import { children, isLiteral, type Node } from "../../../parser/ast.js";
import { print } from "../../../parser/print.js";
import type { Comparison } from "../../../base/values/comparison.js";
import { padVersion } from "../../../tools/troubleshoot/shorthands/families.js";

const OPPOSITE = { "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" } as const;
const MIRRORED = { "==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<=" } as const;

/** The same test, with its literal on the right and no `not` before a comparison. */
function plainTest(node: Node): Node {
  if (node.type === "compare" && isLiteral(node.left) && !isLiteral(node.right)) {
    return { ...node, left: node.right, operator: MIRRORED[node.operator], right: node.left };
  }
  const negated = node.type === "not" ? plainTest(node.operand) : undefined;
  return negated?.type === "compare" ? { ...negated, operator: OPPOSITE[negated.operator] } : node;
}

/** Conditions of which one holds whenever this one does: the sides of `or`, a list's items, and `<` and `>` for `!=`. */
export function alternativesOf(written: Node): Node[] {
  const node = plainTest(written);
  const { span } = node;
  const compare = (left: Node, operator: Comparison, right: Node): Node => ({
    type: "compare",
    left,
    operator,
    right,
    span,
  });
  if (node.type === "logic" && node.operator === "or") return [...node.operands];
  if (node.type === "in" && !node.negated && node.right.type === "list") {
    return node.right.items.map((item) => compare(node.left, "==", item));
  }
  if (node.type === "not" && node.operand.type === "logic" && node.operand.operator === "and") {
    return node.operand.operands.map((operand) => ({ type: "not", operand, span }));
  }
  if (node.type !== "compare" || node.operator !== "!=") return [];
  return [compare(node.left, "<", node.right), compare(node.left, ">", node.right)];
}

/** `7.5Gi` as `7680Mi`. */
function inWholeUnits(amount: string): string[] {
  const { number } = new Literal(amount);
  if (typeof number !== "number" || !/^\d*\.\d+[A-Z]i$/.test(amount)) return [];
  const counts = ["", "Ki", "Mi", "Gi", "Ti"].map((unit, power) => ({ unit, count: number / 1024 ** power }));
  const largest = counts.findLast(({ count }) => Number.isSafeInteger(count));
  return largest ? [`${largest.count}${largest.unit}`] : [];
}

const COMPARISON = /^([^<>=!]*)(<>|[<>]=?|={1,3}|!==?)([^<>=!]+)$/;
const USUAL_OPERATORS: Readonly<Record<string, string>> = { "=": "==", "===": "==", "!==": "!=", "<>": "!=" };

/** With the spaces that Troubleshoot splits at, and with less and less of what the language has to say. */
function comparisonSpellings(text: string): string[] {
  const [left, operator, right] = (COMPARISON.exec(text) ?? []).slice(1).map((part) => part.trim());
  if (!operator) return [];
  const values = [right!, ...inWholeUnits(right!), ...(/^v?\d[\d.]*$/.test(right!) ? [padVersion(right!)] : [])];
  return [left!, left!.replaceAll(" ", "").replace(/^\./, ""), ""].flatMap((subject) =>
    [operator, USUAL_OPERATORS[operator] ?? operator].flatMap((sign) =>
      values.map((value) => `${subject} ${sign} ${value}`.trim()),
    ),
  );
}

/** For a shorthand that is only spelled too loosely. */
export function respellings(when: string): string[] {
  const spaced = when
    .replaceAll(/[<>=!~]+|&&|\|\|/g, " $& ")
    .replaceAll(/\s+/g, " ")
    .trim();
  return [when.trim(), spaced, ...comparisonSpellings(spaced)];
}

const firstLiteralIn = (node: Node): Node | undefined =>
  isLiteral(node) ? node : children(node).map(firstLiteralIn).find(Boolean);

/** For a test in the language. A shorthand has no quotes. */
export function spellingsOf(written: Node): string[] {
  const node = plainTest(written);
  const bare = (part: Node): string => print(part).replaceAll("'", "");
  if (node.type === "compare") return [...comparisonSpellings(bare(node)), bare(node.right)];
  if (node.type === "name") return [`== ${node.name}`, node.name, `${node.name} == true`, "true"];
  if (node.type === "not" && node.operand.type === "name") {
    return [`!= ${node.operand.name}`, `${node.operand.name} == false`, "false"];
  }
  // A shorthand's one word may stand for several tests, as `== Error` does for a pod's phase and its reason.
  const word = firstLiteralIn(node);
  return word ? [`== ${bare(word)}`, `!= ${bare(word)}`] : [];
}
