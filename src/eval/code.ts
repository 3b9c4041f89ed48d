import type { Budget } from "../base/values/budget.js";
import type { Literal } from "../base/values/literal.js";
import type { Node } from "../parser/ast.js";
import type { Environment } from "./check.js";
import type { Frame, Run } from "./frame.js";
import type { Type } from "./types.js";

/** A compiled node. */
export interface Code {
  readonly run: Run;
  /** Its value, if it was known when compiling. */
  readonly constant?: { readonly value: unknown };
  /** It may give a `Literal`, which only operators take. `NodeCompiler.value` never does. */
  readonly isSpelled?: boolean;
  /** It gives true or false and nothing else. */
  readonly isBoolean?: boolean;
}

export interface Binding {
  readonly name: string;
  readonly node: Node;
  readonly code: Code;
  readonly slot: number;
  readonly outer: Scope;
}

/** The `let`s in reach, innermost first. */
export type Scope = Binding | undefined;

export type RunCondition = (current: unknown, frame: Frame) => boolean;

/** How a call or a comparison has its parts compiled. */
export interface NodeCompiler {
  readonly environment: Environment;
  readonly isTracing: boolean;
  /** Nodes compiled so far. A loop's body costs as many steps as it has. */
  readonly nodeCount: number;
  /** For all the literals that are parsed when compiling, such as patterns. */
  readonly parsingBudget: Budget;
  typeOf(node: Node): Type;
  /** For an operator: a literal keeps its spelling, also through `let`, `if` and `??`. */
  operand(node: Node, scope: Scope): Code;
  value(node: Node, scope: Scope): Code;
  condition(node: Node, scope: Scope): RunCondition;
  /** For comparing by content: in a list or a map that is written out, the literals keep their spelling too. */
  content(node: Node, scope: Scope): Code;
  /** The items of a list that is written out, here or in a `let`, if they are all literals. */
  literalItems(node: Node, scope: Scope): Literal[] | undefined;
}
