// A shorthand's habits, carried over into the language, where they would quietly pick the wrong outcome.
import { KwhenError } from "../../base/diagnostics/error.js";
import { spanText } from "../../base/diagnostics/source.js";
import { isEquality } from "../../base/values/comparison.js";
import { describeKind, T, type Type } from "../../eval/types.js";
import { children, type Node } from "../../parser/ast.js";
import type { Rules } from "./outcome-rules.js";

/** The pairs of values that a node compares. */
function comparedIn(node: Node): [Node, Node][] {
  if (node.type === "compare") return [[node.left, node.right]];
  return node.type === "in" && node.right.type === "list" ? node.right.items.map((item) => [node.left, item]) : [];
}

const isCollection = ({ kind }: Type): boolean => kind === "list" || kind === "map";

function mismatch(tested: Node, other: Node, typeOf: (node: Node) => Type, rules: Rules): KwhenError | undefined {
  const { kind } = typeOf(tested);
  const text = other.type === "constant" && typeof other.value === "string" ? other.value : undefined;
  const isSubject = tested.type === "current" || tested.type === "root";
  const name = tested.type === "name" ? tested.name : isSubject && typeof rules.subject === "string" && rules.subject;
  const [what, written] = [`\`${name || (isSubject ? "." : spanText(tested.span))}\``, spanText(other.span)];
  const error = (message: string, hint: string): KwhenError =>
    new KwhenError("type", message, { span: other.span, hint });

  // In `== Running` the word would be a field of `.`, and nothing equals a part of itself.
  const isWord = isSubject && other.type === "name" && /^[A-Z]/.test(other.name) && rules.shorthand !== undefined;
  const names = Object.keys(rules.names ?? {}).slice(0, 6);
  const isScalar = !isCollection(typeOf(other)) && !["any", "null"].includes(typeOf(other).kind);
  if (isSubject && isCollection({ kind }) && (isScalar || isWord) && names.length > 0) {
    return error(
      `${what} is ${describeKind(kind)}, so it never equals ${written}`,
      `say what is tested: ${names.join(", ")}`,
    );
  }
  if (kind === "number" && other.type === "numeral" && written.endsWith("%") && name && rules.names?.[name]) {
    const hint = "leave out the `%`, or divide by a total, as in `used/total > 80%`";
    return error(`${written} is a fraction, and ${what} is not`, hint);
  }
  if (name && rules.upperCase?.includes(name) && text !== undefined && text !== text.toUpperCase()) {
    return error(`${what} is in upper case, so it never equals ${written}`, `write ${written.toUpperCase()}`);
  }
  return undefined;
}

export function findMismatch(tree: Node, types: ReadonlyMap<Node, Type>, rules: Rules): KwhenError | undefined {
  const typeOf = (node: Node): Type => types.get(node) ?? T.any;
  const pending = new Set([tree]);
  for (const node of pending) {
    for (const [left, right] of comparedIn(node)) {
      // The checker's own error says that it has no order.
      if (node.type === "compare" && !isEquality(node.operator) && isCollection(typeOf(left))) continue;
      const error = mismatch(left, right, typeOf, rules) ?? mismatch(right, left, typeOf, rules);
      if (error) return error;
    }
    for (const child of children(node)) pending.add(child);
  }
  return undefined;
}
