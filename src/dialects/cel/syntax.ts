import type { Hint } from "../../base/diagnostics/suggest.js";
import type { Overload } from "./library/overload.js";
import type { Type } from "./types.js";
import type { Value } from "./values.js";

interface Base {
  /** Where the server points to for this node: its operator, its opening bracket or its dot. */
  readonly at: number;
  /** Its text in the rule. */
  written?: string | undefined;
  /** Set by the checker. */
  type?: Type;
}

export interface Literal extends Base {
  readonly kind: "literal";
  readonly value: Value;
}

export interface Name extends Base {
  readonly kind: "name";
  readonly name: string;
}

/** `a.b`, `a.?b` or `has(a.b)`. */
export interface Select extends Base {
  readonly kind: "select";
  readonly mode: "plain" | "optional" | "test";
  readonly operand: Expression;
  readonly field: string;
  /** Where its dot is, which is not `at` inside `has`. */
  readonly dotAt: number;
}

/** A function or an operator. A method's name starts with a dot, and its receiver is the first argument. */
export interface Call extends Base {
  readonly kind: "call";
  readonly name: string;
  readonly args: readonly Expression[];
  /** Those that fit the arguments' types. Set by the checker. */
  overloads?: readonly Overload[];
}

export interface Entry {
  readonly key?: Expression;
  readonly value: Expression;
  /** `[?x]` or `{?k: x}`: left out if the optional is empty. */
  readonly isOptional: boolean;
}

export interface Collection extends Base {
  readonly kind: "list" | "map";
  readonly entries: readonly Entry[];
}

/** A macro that goes through a list or a map. */
export interface Loop extends Base {
  readonly kind: "loop";
  readonly name: string;
  readonly result: "all" | "exists" | "existsOne" | "list" | "map" | "entries";
  readonly range: Expression;
  /** An item or a key; or an index or a key, and then a value. */
  readonly variables: readonly string[];
  readonly test?: Expression | undefined;
  readonly transform?: Expression | undefined;
}

/** `optMap` or `optFlatMap`. */
export interface OptionalMap extends Base {
  readonly kind: "optionalMap";
  readonly isFlat: boolean;
  readonly operand: Expression;
  readonly variable: string;
  readonly transform: Expression;
}

export type Expression = Literal | Name | Select | Call | Collection | Loop | OptionalMap;

export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case "select":
      return [node.operand];
    case "call":
      return node.args;
    case "list":
    case "map":
      return node.entries.flatMap(({ key, value }) => (key ? [key, value] : [value]));
    case "loop":
      return [node.range, node.test, node.transform].filter((child) => child !== undefined);
    case "optionalMap":
      return [node.operand, node.transform];
    default:
      return [];
  }
}

/** The name that is at fault. It starts at `near`, or follows the dot or stands before the bracket there. */
interface Word {
  readonly text: string;
  readonly near: number;
}

/** Why an expression does not compile. */
export class CompileError extends Error {
  readonly at: number;
  readonly hint: Hint | undefined;
  readonly word: Word | undefined;

  constructor(message: string, at: number, hint?: Hint, word?: Word) {
    super(message);
    this.at = at;
    this.hint = hint;
    this.word = word;
  }
}
