// What the server charges for a call: an estimate from the sizes that a schema allows, and the real cost at run time.
import type { Budget } from "../../../base/values/budget.js";
import type { Type } from "../types.js";
import { sizeOf, type Value } from "../values.js";

/** The server counts in 64 bits and stops there. */
export const UNBOUNDED = 2 ** 64;

export const LIST_COST = 10;
export const MAP_COST = 30;

export interface Size {
  readonly min: number;
  readonly max: number;
}

export const UNKNOWN: Size = { min: 0, max: UNBOUNDED };

export const exactly = (size: number): Size => ({ min: size, max: size });
export const upTo = (size: number): Size => ({ min: 0, max: Math.min(size, UNBOUNDED) });
export const union = (a: Size, b: Size): Size => ({ min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) });

/** What is known of an argument before a rule runs. */
export interface Operand {
  readonly type: Type;
  /** Its value, if it is written as a literal. */
  readonly literal: Value | undefined;
  readonly size: Size;
  /** Of a list's items. */
  readonly itemSize: Size;
}

export interface Cost {
  estimate(operands: readonly Operand[]): number;
  /** One that looks into lists or maps pays for that. */
  actual(args: readonly Value[], budget: Budget): number;
  /** Without it, a text or a list that the call gives is unbounded. */
  resultSize?(operands: readonly Operand[]): Size;
}

/** Going once through a text. */
export const scan = (size: number): number => Math.ceil(size * 0.1);

export function fixed(cost: number): Cost {
  return { estimate: () => cost, actual: () => cost };
}

/** A cost that follows from the sizes of the first two arguments. */
export function bySize(formula: (first: number, second: number) => number): Cost {
  return {
    estimate: ([first, second]) => formula(first!.size.max, second?.size.max ?? 0),
    actual: ([first, second]) => formula(sizeOf(first!), sizeOf(second ?? null)),
  };
}

export const ONE_PASS = bySize(scan);
export const TWO_PASSES = bySize((size) => scan(2 * size));
/** One pass, for a result that is no longer than the text. */
export const REWRITE: Cost = { ...ONE_PASS, resultSize: ([text]) => text!.size };
export const COMPARISON = bySize((first, second) => scan(Math.min(first, second)));
