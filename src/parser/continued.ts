// A comparison with nothing on its left continues the one before it: `.replicas < 1 or > 5`.
import { KwhenError } from "../base/diagnostics/error.js";
import { children, isLiteral, type Node, type NodeOf } from "./ast.js";

export type Test = NodeOf<"compare"> | NodeOf<"in"> | NodeOf<"range">;

const leftOf = (test: Test): Node => (test.type === "range" ? test.subject : test.left);

/** The grammar gives such a comparison a `.` that takes up no text. */
const isUnwritten = ({ span }: Node): boolean => span.start === span.end;

/** Whether "the one before it" reaches into and out of this child. */
function reaches(parent: Node, child: Node): boolean {
  if (parent.type === "call" || parent.type === "pipe") return child === parent.input;
  if (parent.type === "path") return child === parent.target;
  return parent.type !== "if" && parent.type !== "let";
}

/** In `1 < .x and < 5` the author means `.x`, but the last part would be `1 < 5`. */
function refuseIfConstant(test: Test, before: Test): void {
  if (test.type !== "compare" || before.type !== "compare") return;
  if (!isLiteral(before.left) || isLiteral(before.right) || !isLiteral(test.right)) return;
  throw new KwhenError("syntax", "this continues a comparison that has a literal on its left", {
    span: test.span,
    hint: "put the value first, as in `.x > 1 and < 5`",
  });
}

/** Gives each of them its left side, in a tree that has just been parsed. Returns the latest comparison. */
export function continueComparisons(node: Node, before?: Test): Test | undefined {
  let latest = before;
  for (const child of children(node)) {
    if (reaches(node, child)) latest = continueComparisons(child, latest);
    else continueComparisons(child);
  }
  if (node.type !== "compare" && node.type !== "in" && node.type !== "range") return latest;
  if (before && isUnwritten(leftOf(node))) {
    refuseIfConstant(node, before);
    Object.assign(node, { [node.type === "range" ? "subject" : "left"]: leftOf(before) });
  }
  return node;
}
