import type { Comparison } from "../base/values/comparison.js";

export type Selector =
  | { readonly type: "name"; readonly name: string }
  | { readonly type: "index"; readonly index: number }
  | { readonly type: "wildcard" }
  | { readonly type: "slice"; readonly start?: number; readonly end?: number; readonly step?: number }
  | { readonly type: "filter"; readonly test: Filter };

export interface Segment {
  /** After `..`: the selectors apply at every depth. */
  readonly descends: boolean;
  readonly selectors: readonly Selector[];
}

export interface Query {
  readonly type: "query";
  /** Starts with `@` and not `$`. */
  readonly isRelative: boolean;
  readonly segments: readonly Segment[];
}

export type FunctionName = "length" | "count" | "value" | "match" | "search";

export type Filter =
  | Query
  | { readonly type: "literal"; readonly value: unknown }
  | { readonly type: "call"; readonly name: FunctionName; readonly args: readonly Filter[] }
  | { readonly type: "compare"; readonly operator: Comparison; readonly left: Filter; readonly right: Filter }
  | { readonly type: "not" | "group"; readonly operand: Filter }
  | { readonly type: "and" | "or"; readonly operands: readonly Filter[] };

export interface JsonPath {
  readonly query: Query;
  /** Ends in `.length()`. */
  readonly wantsLength: boolean;
}

/** Whether it can name only one value. */
export function isSingular({ segments }: Query): boolean {
  return segments.every(
    ({ descends, selectors }) => !descends && selectors.length === 1 && ["name", "index"].includes(selectors[0]!.type),
  );
}
