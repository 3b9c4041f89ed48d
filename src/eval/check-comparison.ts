import { findWord, spanText } from "../base/diagnostics/source.js";
import { shorten } from "../base/diagnostics/wording.js";
import { isEquality } from "../base/values/comparison.js";
import { Literal } from "../base/values/literal.js";
import type { Node, NodeOf } from "../parser/ast.js";
import { isWrittenData, type NodeChecker, type TypeScope } from "./node-checker.js";
import { equalitySlips, neverFits } from "./slips.js";
import { describeKind, describeType, elementOf, T, type Type, type ValueKind } from "./types.js";

const ORDERED: readonly ValueKind[] = ["number", "text", "duration", "time", "version"];

const UNIT_HINTS = {
  number: "write a number or a quantity",
  duration: "give it a unit, as in `10ms` or `5min`",
  version: "write a version, as in `1.29` or `v1.29.3`",
};

/** `node` is what a value of the type is compared with, and `other` is its type or that of its elements. */
export function expectEqual(checker: NodeChecker, type: Type, node: Node, other: Type): boolean {
  const slips = equalitySlips(type, other, shorten(spanText(node.span), 40));
  for (const slip of slips)
    checker.reportSlip(slip, (node.type === "list" && slip.word && findWord(node.span, slip.word)) || node.span);
  return slips.length === 0;
}

export function checkComparison(
  checker: NodeChecker,
  { operator, left, right, span }: NodeOf<"compare">,
  scope: TypeScope,
): Type {
  const sides = [left, right].map((node) => ({ node, type: checker.typeOf(node, scope) }));
  for (const [index, { node, type }] of sides.entries()) {
    const other = sides[1 - index]!;
    if (!isEquality(operator) && neverFits(type, (kind) => ORDERED.includes(kind))) {
      const hint = type.kind === "list" ? "compare its `count`, or test its elements with `all(...)`" : undefined;
      checker.report("type", `${describeType(type)} has no order`, node.span, hint);
    }
    // Two constants are unequal for all to see.
    if (isEquality(operator) && !isWrittenData(node) && !expectEqual(checker, type, other.node, other.type)) break;
    const { kind } = type;
    if (other.node.type !== "numeral" || type.isSpelled || node.type === "numeral") continue;
    const { spelling } = other.node;
    const needsUnit = kind === "number" || kind === "duration" || kind === "version";
    if (needsUnit && new Literal(spelling)[kind] === undefined) {
      checker.report("type", `${describeKind(kind)} cannot be compared with \`${spelling}\``, span, UNIT_HINTS[kind]);
    }
  }
  return T.boolean;
}

export function checkMembership(checker: NodeChecker, { left, right }: NodeOf<"in">, scope: TypeScope): Type {
  const [item, container] = [checker.typeOf(left, scope), checker.typeOf(right, scope)];
  checker.expectKinds(right, container, ["list", "map", "null"], "`in`", "to look inside text, use `contains`");
  if (container.kind === "map" && container.origins)
    for (const key of item.literals ?? []) checker.field(container, key, left.span);
  if (container.kind !== "list") return T.boolean;
  const element = elementOf(container);
  const isFine = isWrittenData(left) || expectEqual(checker, item, right, element);
  if (isFine && !isWrittenData(right)) expectEqual(checker, element, left, item);
  return T.boolean;
}
