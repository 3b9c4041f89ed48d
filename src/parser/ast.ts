import type { Span } from "../base/diagnostics/source.js";
import type { Comparison } from "../base/values/comparison.js";

export type ArithmeticOperator = "+" | "-" | "*" | "/";

/** The compiler turns the tree of an index into a closure. */
export type PathStep<Index = Node> = { readonly span: Span } & (
  | { readonly type: "field"; readonly name: string }
  | { readonly type: "index"; readonly index: Index }
  | { readonly type: "each" }
);

export interface Named {
  readonly name: string;
  /** Where bodies were copied into calls, this tells apart what has the same name. */
  readonly key?: string | undefined;
}

export const keyOf = ({ name, key = name }: Named): string => key;

/** What a function that is written in the language takes. Only a library declares types, which go by their names. */
export interface Signature {
  readonly inputType?: string | undefined;
  readonly parameters: readonly (Named & { readonly type?: string | undefined })[];
}

interface Shapes {
  constant: { value: string | boolean | null };
  /** A number, quantity, duration or version, as it was spelled. */
  numeral: { spelling: string };
  /** `"a \(b) c"`. There is one more text than there are values. */
  interpolation: { texts: readonly string[]; values: readonly Node[] };
  list: { items: readonly Node[] };
  map: { entries: readonly { readonly key: string; readonly value: Node }[] };
  /** Stands for what a syntax error left out. A tree that has one does not compile. */
  missing: object;
  /** `.` */
  current: object;
  /** `$` */
  root: object;
  name: Named;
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
  let: Named & { value: Node; body: Node };
  /** `let name(parameters) = value; body` */
  define: { name: string; parameters: readonly Named[]; value: Node; body: Node };
  /** A call of a function that is written in the language, with a copy of its body. Only `inlineCalls` makes one. */
  apply: Shapes["call"] & Signature & { body: Node };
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
    case "interpolation":
      return node.values;
    case "list":
      return node.items;
    case "map":
      return node.entries.map(({ value }) => value);
    case "path":
      return [node.target, ...node.steps.flatMap((step) => (step.type === "index" ? step.index : []))];
    case "call":
      return node.input ? [node.input, ...node.args] : node.args;
    case "apply":
      return [...(node.input ? [node.input] : []), ...node.args, node.body];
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
    case "define":
      return [node.value, node.body];
  }
}

/** A new node with the same place, whose children are what `change` makes of these. */
export function mapChildren(node: Node, change: (child: Node) => Node): Node {
  const isNode = (value: unknown): value is Node => children(node).includes(value as Node);
  switch (node.type) {
    case "interpolation":
      return { ...node, values: node.values.map(change) };
    case "list":
      return { ...node, items: node.items.map(change) };
    case "map":
      return { ...node, entries: node.entries.map(({ key, value }) => ({ key, value: change(value) })) };
    case "path": {
      const steps = node.steps.map((step) => (step.type === "index" ? { ...step, index: change(step.index) } : step));
      return { ...node, target: change(node.target), steps };
    }
    case "call":
    case "apply": {
      const call = { input: node.input && change(node.input), args: node.args.map(change) };
      return node.type === "call" ? { ...node, ...call } : { ...node, ...call, body: change(node.body) };
    }
    case "logic":
      return { ...node, operands: node.operands.map(change) };
    default:
      return Object.fromEntries(
        Object.entries(node).map(([key, part]) => [key, isNode(part) ? change(part) : part]),
      ) as Node;
  }
}

export function isLiteral(node: Node): boolean {
  return (
    node.type === "constant" || node.type === "numeral" || (node.type === "negate" && node.operand.type === "numeral")
  );
}

/** Whether the name with this key is written anywhere in the tree. */
export function mentions(tree: Node, key: string): boolean {
  return tree.type === "name" ? keyOf(tree) === key : children(tree).some((child) => mentions(child, key));
}
