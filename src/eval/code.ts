import type { Budget } from "../base/values/budget.js";
import { NOT_SPELLED, type Literal } from "../base/values/literal.js";
import type { Named, Node } from "../parser/ast.js";
import type { Closures, RunCondition } from "./closures.js";
import type { Environment } from "./environment.js";
import type { Run } from "./frame.js";
import type { Plan } from "./optimize/plan.js";
import type { Type } from "./types.js";

/** A compiled node. */
export interface Code {
  readonly run: Run;
  /** Its value, if it was known when compiling. */
  readonly constant?: { readonly value: unknown };
  /**
   * It may give a `Literal` (0), or lists and maps that hold one, down to this depth. If it is absent or negative, it
   * gives a plain value, as `NodeCompiler.value` always does.
   */
  readonly spelledDepth?: number;
  /** It gives true or false and nothing else. */
  readonly isBoolean?: boolean;
}

export const depthOf = ({ spelledDepth = NOT_SPELLED }: Pick<Code, "spelledDepth">): number => spelledDepth;

export const isSpelled = (code: Pick<Code, "spelledDepth">): boolean => depthOf(code) >= 0;

export interface Binding extends Named {
  readonly node: Node;
  readonly code: Code;
  readonly slot: number;
  readonly outer: Scope;
}

export interface Scope {
  /** The innermost `let` in reach. */
  readonly binding?: Binding;
  /** It is in the body of a function that is written in the language. */
  readonly isInCall?: boolean;
  /** How many loops it is in. */
  readonly loopDepth?: number;
  /** That of `.`. */
  readonly spelledDepth?: number;
}

/** How a call or a comparison has its parts compiled. */
export interface NodeCompiler {
  readonly environment: Environment;
  readonly closures: Closures;
  readonly isTracing: boolean;
  readonly plan: Plan;
  /** Nodes compiled so far. A loop's body costs as many steps as it has. */
  nodeCount: number;
  /** For all the literals that are parsed when compiling, such as patterns. */
  readonly parsingBudget: Budget;
  typeOf(node: Node): Type;
  /** Another compiler of the same tree, for work that `--explain` does not show. */
  untraced(): NodeCompiler;
  /** For an operator: a literal keeps its spelling, also in a list or a map and through all that passes it on. */
  operand(node: Node, scope: Scope): Code;
  /** An operand if it `keepsSpelling`, but words are quicker as plain text. */
  passedOn(node: Node, scope: Scope, keepsSpelling: boolean): Code;
  value(node: Node, scope: Scope): Code;
  condition(node: Node, scope: Scope): RunCondition;
  /** The items of a list that is written out, here or in a `let`, if they are all literals. */
  literalItems(node: Node, scope: Scope): Literal[] | undefined;
}
