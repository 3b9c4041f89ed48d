// A comparison with nothing on its left continues the one before it: `.replicas < 1 or > 5`.
import type { OnError } from "../base/diagnostics/collect.js";
import { KwhenError } from "../base/diagnostics/error.js";
import { children, isLiteral, type Node, type NodeOf } from "./ast.js";

export type Test = NodeOf<"compare"> | NodeOf<"in"> | NodeOf<"range">;

/** A placeholder may stand for a comparison, and then for its left side too. */
type Earlier = Test | NodeOf<"missing">;

const leftOf = (test: Earlier): Node =>
  test.type === "missing" ? test : test.type === "range" ? test.subject : test.left;

/** The grammar gives such a comparison a `.` that takes up no text. */
const isUnwritten = ({ span }: Node): boolean => span.start === span.end;

/** Whether "the one before it" reaches into and out of this child. */
function reaches(parent: Node, child: Node): boolean {
  if (parent.type === "call" || parent.type === "pipe") return child === parent.input;
  if (parent.type === "path") return child === parent.target;
  return !["if", "let", "define", "interpolation"].includes(parent.type);
}

/** In `1 < .x and < 5` the author means `.x`, but the last part would be `1 < 5`. */
function wouldBeConstant(test: Test, before: Earlier): boolean {
  if (test.type !== "compare" || before.type !== "compare") return false;
  return isLiteral(before.left) && !isLiteral(before.right) && isLiteral(test.right);
}

/** Gives each of them its left side, in a tree that has just been parsed. Returns the latest comparison. */
export function continueComparisons(node: Node, onError: OnError, before?: Earlier): Earlier | undefined {
  let latest = before;
  for (const child of children(node)) {
    if (reaches(node, child) || child.type === "missing") latest = continueComparisons(child, onError, latest);
    else continueComparisons(child, onError);
  }
  if (node.type === "missing") return node;
  if (node.type !== "compare" && node.type !== "in" && node.type !== "range") return latest;
  if (!before || !isUnwritten(leftOf(node))) return node;
  let left = leftOf(before);
  if (wouldBeConstant(node, before)) {
    const message = "this continues a comparison that has a literal on its left";
    const hint = "put the value first, as in `.x > 1 and < 5`";
    onError(new KwhenError("syntax", message, { span: node.span, hint }));
    left = { type: "missing", span: leftOf(node).span };
  }
  return Object.assign(node, { [node.type === "range" ? "subject" : "left"]: left });
}
