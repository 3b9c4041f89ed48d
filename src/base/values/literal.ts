import type { Budget } from "./budget.js";
import { isContainer } from "./data.js";
import { parseDuration, type Duration } from "./duration.js";
import type { Numeric } from "./number.js";
import { parsePercentage, parseQuantity } from "./quantity.js";
import { parseBound } from "./range.js";
import { isMark } from "./removed.js";
import type { Version } from "./version.js";

/**
 * A literal with every reading that its spelling allows: `1.30` is a number or a version, `5m` a quantity or a
 * duration. What it is compared with picks one. It is passed on to the operators, also inside lists and maps,
 * and is never in the value of an expression.
 */
export class Literal {
  readonly spelling: string;
  readonly isQuoted: boolean;
  readonly number: Numeric | undefined;
  readonly duration: Duration | undefined;
  readonly version: Version | undefined;

  constructor(spelling: string, isQuoted = false) {
    this.spelling = spelling;
    this.isQuoted = isQuoted;
    this.number = parseQuantity(spelling) ?? (isQuoted ? undefined : parsePercentage(spelling));
    this.duration = parseDuration(spelling);
    this.version = parseBound(spelling);
  }

  /** Whether it says more than its `value`. A word does not, but a mark that the rule spells is no hidden value. */
  get hasReadings(): boolean {
    return !this.isQuoted || this.version !== undefined || isMark(this.spelling);
  }

  /** The reading to use where nothing picks one. Undefined if an unquoted spelling has none. */
  get value(): string | Numeric | Duration | Version | undefined {
    return this.isQuoted ? this.spelling : (this.number ?? this.duration ?? this.version);
  }
}

/** The depth at which a plain value holds literals. */
export const NOT_SPELLED = -Infinity;

export function plain(operand: unknown): unknown {
  return operand instanceof Literal ? operand.value : operand;
}

/**
 * The same, for the literals in lists and maps down to `depth` too. What holds none is not copied, and what is there
 * many times over is copied once.
 */
export function plainWithin(operand: unknown, depth: number, budget: Budget, copies?: Map<unknown, unknown>): unknown {
  if (operand instanceof Literal) return operand.value;
  if (depth < 1 || !isContainer(operand)) return operand;
  if (copies?.has(operand)) return copies.get(operand);
  if (depth > 1) copies ??= new Map();
  const items = Array.isArray(operand) ? operand : Object.values(operand);
  budget.charge(items.length);
  const plainItems = items.map((item) => plainWithin(item, depth - 1, budget, copies));
  if (plainItems.every((item, index) => item === items[index])) return operand;
  const copy = Array.isArray(operand)
    ? plainItems
    : Object.fromEntries(Object.keys(operand).map((key, index) => [key, plainItems[index]]));
  copies?.set(operand, copy);
  return copy;
}
