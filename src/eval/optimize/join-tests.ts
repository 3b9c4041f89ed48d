// Takes a loop's condition apart into the tests that an index can answer, in the order in which they are evaluated.
import { isEquality } from "../../base/values/comparison.js";
import type { Node, NodeOf } from "../../parser/ast.js";
import type { NodeCompiler } from "../code.js";
import { isQuantity } from "../compile-comparison.js";
import type { LanguageFunction } from "../define.js";
import { inputOf } from "./plan.js";

/** `element` depends on the loop's element alone, and `outer` on anything but that. */
export type JoinTest =
  | { readonly type: "element"; readonly element: Node }
  | { readonly type: "outer"; readonly outer: Node }
  | { readonly type: "==" | "!="; readonly element: Node; readonly outer: Node }
  | { readonly type: "labels"; readonly element: Node; readonly outer: Node; readonly definition: LanguageFunction };

/** A `let` or a pipe within the condition. */
interface Binder {
  readonly value: Node;
  around(body: Node): Node;
}

function bindersOf(node: NodeOf<"let"> | NodeOf<"pipe"> | NodeOf<"apply">): Binder[] {
  if (node.type !== "apply") {
    return [{ value: node.type === "let" ? node.value : node.input, around: (body) => ({ ...node, body }) }];
  }
  const bare = { ...node, input: undefined, inputType: undefined };
  return [
    ...node.args.map((value, at): Binder => {
      const parameters = [node.parameters[at]!];
      return { value, around: (body) => ({ ...bare, parameters, args: [value], body }) };
    }),
    { value: inputOf(node), around: (body) => ({ ...node, parameters: [], args: [], body }) },
  ];
}

/**
 * The leading tests of the condition of a loop that is `loopDepth` deep, up to the last that picks elements by a key.
 * Nothing after a test of another form is taken, since that one may fail with an error.
 */
export function joinTestsOf(compiler: NodeCompiler, condition: Node, loopDepth: number): JoinTest[] {
  const { plan, environment } = compiler;
  const isOfElement = (node: Node): boolean => plan.levelsOf(node).every((level) => level === loopDepth);
  const isOuter = (node: Node): boolean => plan.levelsOf(node).every((level) => level < loopDepth);
  const tests: JoinTest[] = [];

  /** Whether all of the node was taken. */
  function take(node: Node, binders: readonly Binder[]): boolean {
    const within = (part: Node, isNeeded: (value: Node) => boolean): Node =>
      binders.reduceRight((body, { value, around }) => (isNeeded(value) ? around(body) : body), part);
    const takeOneSided = (test: Node, like = test): boolean => {
      if (isOuter(like)) tests.push({ type: "outer", outer: within(test, isOuter) });
      else if (isOfElement(like)) tests.push({ type: "element", element: within(test, isOfElement) });
      else return false;
      return true;
    };
    const sides = (element: Node, outer: Node): { element: Node; outer: Node } | undefined =>
      isOfElement(element) && isOuter(outer)
        ? { element: within(element, isOfElement), outer: within(outer, isOuter) }
        : undefined;

    if (takeOneSided(node)) return true;
    switch (node.type) {
      case "logic":
        return node.operator === "and" && node.operands.every((operand) => take(operand, binders));
      case "define":
        return take(node.body, binders);
      case "let":
      case "pipe":
      case "apply":
        for (const binder of bindersOf(node)) {
          // The value is a test too, of whether it can be had without an error.
          if (!takeOneSided(binder.around({ type: "constant", value: true, span: node.span }), binder.value))
            return false;
          binders = [...binders, binder];
        }
        return take(node.body, binders);
      case "compare": {
        const { operator, left, right } = node;
        if (!isEquality(operator) || isQuantity(compiler, left, right)) return false;
        const found = sides(left, right) ?? sides(right, left);
        if (found) tests.push({ type: operator === "==" ? "==" : "!=", ...found });
        return found !== undefined;
      }
      case "call": {
        const definition = environment.functions.get(node.name)!;
        const found = definition.labelsOf && sides(inputOf(node), node.args[0]!);
        if (found) tests.push({ type: "labels", ...found, definition });
        return found !== undefined;
      }
      default:
        return false;
    }
  }

  take(condition, []);
  return tests.slice(0, tests.findLastIndex(({ type }) => type === "==" || type === "labels") + 1);
}
