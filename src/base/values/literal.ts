import { parseDuration, type Duration } from "./duration.js";
import type { Numeric } from "./number.js";
import { parsePercentage, parseQuantity } from "./quantity.js";
import { parseBound } from "./range.js";
import type { Version } from "./version.js";

/**
 * A literal with every reading that its spelling allows: `1.30` is a number or a version, `5m` a quantity or a
 * duration. What it is compared with picks one. It exists only as an operand, and is never the value of an expression.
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

  /** The reading to use where nothing picks one. Undefined if an unquoted spelling has none. */
  get value(): string | Numeric | Duration | Version | undefined {
    return this.isQuoted ? this.spelling : (this.number ?? this.duration ?? this.version);
  }
}

export function plain(operand: unknown): unknown {
  return operand instanceof Literal ? operand.value : operand;
}
