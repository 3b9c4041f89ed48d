import type { Span } from "../../../base/diagnostics/source.js";

export interface Name {
  readonly name: string;
  readonly span: Span;
}

/** A number as Go reads it. Which of its forms is used depends on the parameter that takes it. */
export interface NumberLiteral {
  readonly kind: "number";
  readonly span: Span;
  /** Undefined unless it is whole and fits an `int`. */
  readonly integer: bigint | undefined;
  readonly float: number;
  /** Whether it has a point or an exponent. */
  readonly looksFloat: boolean;
}

/** `.a.b`, `$x.a.b` or `(pipeline).a.b`. The `base` of the first is a `dot`. */
export interface Field {
  readonly kind: "field";
  readonly span: Span;
  readonly base: Operand;
  readonly names: readonly Name[];
}

/** One stage of a pipeline: a value, or a function or method with its arguments. */
export interface Command {
  readonly kind: "command";
  readonly span: Span;
  readonly head: Operand;
  readonly args: readonly Operand[];
}

export interface Pipeline {
  readonly kind: "pipeline";
  readonly span: Span;
  /** What stands before `:=` or `=`, each with its `$`. */
  readonly variables: readonly Name[];
  /** True for `=`, which sets variables that exist. */
  readonly assigns: boolean;
  readonly commands: readonly Command[];
}

export type Operand =
  | { readonly kind: "literal"; readonly span: Span; readonly value: string | boolean | null }
  | { readonly kind: "dot"; readonly span: Span }
  | ({ readonly kind: "variable" } & Name)
  | ({ readonly kind: "function" } & Name)
  | NumberLiteral
  | Field
  | Pipeline;

export interface Branch {
  /** It has no commands if its action has a syntax error. */
  readonly pipeline: Pipeline;
  readonly body: readonly Statement[];
}

/** Each `else if` or `else with` is one more branch. A `range` has just one. */
export interface Control {
  readonly kind: "if" | "with" | "range";
  readonly span: Span;
  readonly branches: readonly Branch[];
  readonly otherwise: readonly Statement[];
}

export type Statement =
  | { readonly kind: "text"; readonly span: Span; readonly text: string }
  | { readonly kind: "action"; readonly span: Span; readonly pipeline: Pipeline }
  | { readonly kind: "template"; readonly span: Span; readonly name: string; readonly pipeline: Pipeline | undefined }
  | { readonly kind: "break" | "continue"; readonly span: Span }
  | Control;

export type TemplateNode = Statement | Command | Operand;

export interface TemplateTree {
  readonly body: readonly Statement[];
  /** What `define` and `block` name. */
  readonly definitions: ReadonlyMap<string, readonly Statement[]>;
}

function childrenOf(node: Exclude<TemplateNode, Control>): readonly TemplateNode[] {
  switch (node.kind) {
    case "action":
    case "template":
      return node.pipeline ? [node.pipeline] : [];
    case "pipeline":
      return node.commands;
    case "command":
      return [node.head, ...node.args];
    case "field":
      return [node.base];
    default:
      return [];
  }
}

export interface Surroundings {
  /** Whether `.` is still the data given to `render`: not in the body of a `with`, a `range` or a `define`. */
  readonly dotIsData: boolean;
  /** The `define` or `block` around the node. There `$` is not the data either. */
  readonly definition: string | undefined;
}

/** Whether the node is a `.` or a `$` that stands for the data given to `render`. */
export function isData(node: TemplateNode, { dotIsData, definition }: Surroundings): boolean {
  return node.kind === "dot" ? dotIsData : node.kind === "variable" && node.name === "$" && !definition;
}

/** Visits each node before its children: the main body in the order of the text, then each definition. */
export function walkTemplate(tree: TemplateTree, visit: (node: TemplateNode, around: Surroundings) => void): void {
  const walk = (nodes: readonly TemplateNode[], around: Surroundings): void => {
    for (const node of nodes) {
      visit(node, around);
      if (!("branches" in node)) {
        walk(childrenOf(node), around);
        continue;
      }
      for (const { pipeline, body } of node.branches) {
        walk([pipeline], around);
        walk(body, node.kind === "if" ? around : { ...around, dotIsData: false });
      }
      walk(node.otherwise, around);
    }
  };
  walk(tree.body, { dotIsData: true, definition: undefined });
  for (const [definition, body] of tree.definitions) walk(body, { dotIsData: false, definition });
}
