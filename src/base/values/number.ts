import { KwhenError } from "../diagnostics/error.js";
import { Scalar } from "./scalar.js";

/**
 * A JavaScript number stands for the decimal that it prints as, so 0.1 is exactly a tenth.
 * `Exact` holds the rest: 64-bit integers, long decimals and fractions.
 */
export type Numeric = number | Exact;

/** In lowest terms, with a positive denominator. */
export type Fraction = readonly [numerator: bigint, denominator: bigint];

export class Exact extends Scalar {
  readonly numerator: bigint;
  readonly denominator: bigint;

  /** Use `fromFraction`, which gives a plain number wherever that loses nothing. */
  constructor([numerator, denominator]: Fraction) {
    super();
    this.numerator = numerator;
    this.denominator = denominator;
  }

  get kind(): "number" {
    return "number";
  }

  /** Without a tag, the YAML library writes "[object Object]" for a key that is such a number. */
  get [Symbol.toStringTag](): string {
    return "Exact";
  }

  toJSON(): number {
    return nearestDouble(this.numerator, this.denominator);
  }

  toString(): string {
    return String(this.denominator === 1n ? this.numerator : this.toJSON());
  }
}

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === "number" || value instanceof Exact;
}

/** Past this size a fraction is rounded, or repeated squaring would eat all memory. */
const MOST_EXACT = 10n ** 80n;
const DOUBLE_DIGITS = 25;

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

function nearestDouble(numerator: bigint, denominator: bigint): number {
  const shift = Math.max(0, DOUBLE_DIGITS + String(denominator).length - String(numerator).length);
  return Number(`${(numerator * 10n ** BigInt(shift)) / denominator}e-${shift}`);
}

/** The fraction of decimal text such as `-1.5e3`, not yet in lowest terms. */
export function decimalFraction(text: string): Fraction {
  const [mantissa = "", exponent = "0"] = text.split(/e/i);
  const [whole = "", decimals = ""] = mantissa.split(".");
  const digits = BigInt(whole + decimals);
  const power = Number(exponent) - decimals.length;
  return power < 0 ? [digits, 10n ** BigInt(-power)] : [digits * 10n ** BigInt(power), 1n];
}

export function toFraction(value: Numeric): Fraction {
  if (value instanceof Exact) return [value.numerator, value.denominator];
  if (Number.isSafeInteger(value)) return [BigInt(value), 1n];
  if (!Number.isFinite(value)) throw new KwhenError("arithmetic", `${value} is not a number that can be computed with`);
  return decimalFraction(String(value));
}

export function fromFraction(numerator: bigint, denominator = 1n): Numeric {
  if (denominator < 0n) return fromFraction(-numerator, -denominator);
  let divisor = magnitude(numerator);
  for (let rest = denominator; rest > 0n;) [divisor, rest] = [rest, divisor % rest];
  const [top, bottom] = [numerator / divisor, denominator / divisor];
  if (bottom === 1n && Number.isSafeInteger(Number(top))) return Number(top);

  const double = nearestDouble(top, bottom);
  if (!Number.isFinite(double)) throw new KwhenError("arithmetic", "the number is too large");
  if (magnitude(top) > MOST_EXACT || bottom > MOST_EXACT) return double;
  const [printedTop, printedBottom] = toFraction(double);
  return printedTop * bottom === top * printedBottom ? double : new Exact([top, bottom]);
}

export function toDouble(value: Numeric): number {
  return typeof value === "number" ? value : value.toJSON();
}

export function isWhole(value: Numeric): boolean {
  return typeof value === "number" ? Number.isInteger(value) : value.denominator === 1n;
}

const isSafe = Number.isSafeInteger as (value: unknown) => value is number;

const FRACTION_STEPS = 40;
const EXACT_STEPS = 300;

/** What computing with a number costs: all but small whole ones become fractions, which may have hundreds of digits. */
export function arithmeticSteps(value: Numeric): number {
  if (value instanceof Exact) return EXACT_STEPS;
  if (Number.isSafeInteger(value) || !Number.isFinite(value)) return 0;
  return FRACTION_STEPS + Math.ceil(Math.abs(Math.log10(Math.abs(value))));
}

export function add(a: Numeric, b: Numeric): Numeric {
  if (isSafe(a) && isSafe(b) && isSafe(a + b)) return a + b;
  const [[p, q], [r, s]] = [toFraction(a), toFraction(b)];
  return fromFraction(p * s + r * q, q * s);
}

export function negate(value: Numeric): Numeric {
  return typeof value === "number" ? 0 - value : new Exact([-value.numerator, value.denominator]);
}

export function subtract(a: Numeric, b: Numeric): Numeric {
  return add(a, negate(b));
}

export function multiply(a: Numeric, b: Numeric): Numeric {
  // Adding zero turns -0 into 0.
  if (isSafe(a) && isSafe(b) && isSafe(a * b)) return a * b + 0;
  const [[p, q], [r, s]] = [toFraction(a), toFraction(b)];
  return fromFraction(p * r, q * s);
}

export function divide(a: Numeric, b: Numeric): Numeric {
  if (b === 0) throw new KwhenError("arithmetic", "cannot divide by zero", { hint: "test the divisor first" });
  const [[p, q], [r, s]] = [toFraction(a), toFraction(b)];
  return fromFraction(p * s, q * r);
}

export function floor(value: Numeric): Numeric {
  if (typeof value === "number") return Math.floor(value);
  const { numerator, denominator } = value;
  return fromFraction(numerator / denominator - (numerator % denominator < 0n ? 1n : 0n));
}

export function ceil(value: Numeric): Numeric {
  return negate(floor(negate(value)));
}

/** Halves go away from zero, as in Go. */
export function round(value: Numeric): Numeric {
  if (isSafe(value)) return value + 0;
  return compareNumbers(value, 0) < 0 ? negate(round(negate(value))) : floor(add(value, 0.5));
}

export function compareBigInts(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function compareNumbers(a: Numeric, b: Numeric): number {
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : a > b ? 1 : a === b ? 0 : NaN;
  const [[p, q], [r, s]] = [toFraction(a), toFraction(b)];
  return compareBigInts(p * s, r * q);
}
