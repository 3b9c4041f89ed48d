// How Sprig turns values into numbers.
import type { Budget } from "../../../base/values/budget.js";
import { ELEMENT_STEPS } from "../../../base/values/text.js";
import {
  fitsInt64,
  LARGEST_INT64,
  LONGEST_NUMBER,
  parseFloat64,
  parseInteger,
  SMALLEST_INT64,
  truncateToInt64,
} from "../../go/numbers.js";
import { Int, type Value } from "./types.js";

/** One is read by arithmetic on long numbers. */
const HEX_FLOAT_STEPS = 200;

/** Plain digits in one base. Bad text gives 0, and a number far past 64 bits is cut short. */
export function parseDigits(text: string, base: 8 | 10): bigint {
  const [read, sign, digits] = (base === 8 ? /^([+-]?)([0-7]+)/ : /^([+-]?)(\d+)/).exec(text) ?? [];
  if (!digits) return 0n;
  const size = BigInt((base === 8 ? "0o0" : "0") + digits.replace(/^0+/, "").slice(0, 30));
  // Go stops reading when the number overflows, and so misses what follows.
  if (read !== text && size < 2n ** 64n) return 0n;
  return sign === "-" ? -size : size;
}

export function clampToInt64(value: bigint): bigint {
  return fitsInt64(value) ? value : value < 0n ? SMALLEST_INT64 : LARGEST_INT64;
}

/** Sprig's conversion, in which failure is 0. */
export function toInt64(value: Value, budget: Budget): bigint {
  if (value instanceof Int) return BigInt.asIntN(64, value.value);
  if (typeof value === "number") return truncateToInt64(value);
  if (typeof value !== "string") return value === true ? 1n : 0n;
  if (value.length > LONGEST_NUMBER) return 0n;
  budget.charge(ELEMENT_STEPS + value.length);
  const parsed = parseInteger(value.replace(/^([+-]?\d*)\.\d*$/, "$1"));
  return parsed !== undefined && fitsInt64(parsed) ? parsed : 0n;
}

/** Sprig's conversion, in which failure is 0. */
export function toFloat64(value: Value, budget: Budget): number {
  if (typeof value === "number") return value;
  if (value instanceof Int) return Number(value.value);
  if (typeof value !== "string") return value === true ? 1 : 0;
  budget.charge(value.length + (/x/i.test(value) ? HEX_FLOAT_STEPS : 0));
  return parseFloat64(value) ?? 0;
}
