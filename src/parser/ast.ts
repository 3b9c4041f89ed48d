import type { Span } from "../base/diagnostics/source.js";
import type { Comparison } from "../base/values/comparison.js";

export type ArithmeticOperator = "+" | "-" | "*" | "/";

/** The compiler turns the tree of an index into a closure. */
export type PathStep<Index = Node> = { readonly span: Span } & (
  | { readonly type: "field"; readonly name: string }
  | { readonly type: "index"; readonly index: Index }
  | { readonly type: "each" }
);

interface Shapes {
  constant: { value: string | boolean | null };
  /** A number, quantity, duration or version, as it was spelled. */
  numeral: { spelling: string };
  list: { items: readonly Node[] };
  map: { entries: readonly { readonly key: string; readonly value: Node }[] };
  /** Stands for what a syntax error left out. A tree that has one does not compile. */
  missing: object;
  /** `.` */
  current: object;
  /** `$` */
  root: object;
  name: { name: string };
  path: { target: Node; steps: readonly PathStep[] };
  /** `input | name(args)` and `input.name(args)` alike. Without an input, the function takes `.`. */
  call: { name: string; nameSpan: Span; input: Node | undefined; args: readonly Node[] };
  /** `input | body`, where the body is a path or in parentheses. */
  pipe: { input: Node; body: Node };
  negate: { operand: Node };
  arithmetic: { operator: ArithmeticOperator; left: Node; right: Node };
  /** `left ?? right` */
  default: { left: Node; right: Node };
  compare: { operator: Comparison; left: Node; right: Node };
  in: { negated: boolean; left: Node; right: Node };
  /** `subject 1.23 - 1.25` */
  range: { subject: Node; range: string; rangeSpan: Span };
  not: { operand: Node };
  logic: { operator: "and" | "or"; operands: readonly Node[] };
  if: { condition: Node; then: Node; otherwise: Node };
  let: { name: string; value: Node; body: Node };
}

export type NodeOf<Type extends keyof Shapes> = { readonly type: Type; readonly span: Span } & Readonly<Shapes[Type]>;

/** The one tree that expressions and all shorthands become. A continued comparison shares its left side. */
export type Node = { [Type in keyof Shapes]: NodeOf<Type> }[keyof Shapes];

export function children(node: Node): readonly Node[] {
  switch (node.type) {
    case "constant":
    case "numeral":
    case "missing":
    case "current":
    case "root":
    case "name":
      return [];
    case "list":
      return node.items;
    case "map":
      return node.entries.map(({ value }) => value);
    case "path":
      return [node.target, ...node.steps.flatMap((step) => (step.type === "index" ? step.index : []))];
    case "call":
      return node.input ? [node.input, ...node.args] : node.args;
    case "pipe":
      return [node.input, node.body];
    case "negate":
    case "not":
      return [node.operand];
    case "arithmetic":
    case "default":
    case "compare":
    case "in":
      return [node.left, node.right];
    case "range":
      return [node.subject];
    case "logic":
      return node.operands;
    case "if":
      return [node.condition, node.then, node.otherwise];
    case "let":
      return [node.value, node.body];
  }
}

export function isLiteral(node: Node): boolean {
  return (
    node.type === "constant" || node.type === "numeral" || (node.type === "negate" && node.operand.type === "numeral")
  );
}

/** Whether the name is written anywhere in the tree. */
export function mentions(tree: Node, name: string): boolean {
  return tree.type === "name" ? tree.name === name : children(tree).some((child) => mentions(child, name));
}
