import { SECOND, type Duration } from "../../../base/values/duration.js";
import { formatFloat } from "../../../base/values/float.js";
import { utf8 } from "../../../base/values/text.js";
import type { Time } from "../../../base/values/time.js";
import { fitsInt64, fitsUint64, parseFloat64, parseGoBoolean } from "../../go/numbers.js";
import { fractionalUnits, parseGoDuration, wholeUnits } from "../../go/time.js";
import { parseTimestamp } from "../../openapi/formats/time.js";
import type { Kind } from "../types.js";
import { checkedInt, fail, kindOf, runtimeName, TypeValue, Uint, type Value } from "../values.js";
import { ONE_PASS, REWRITE, upTo } from "./costs.js";
import { define, PARSING, taking, type Overload } from "./overload.js";
import { checkedTime } from "./time.js";

function cannotConvert(kind: Kind): never {
  return fail(`type conversion error from 'string' to '${runtimeName(kind)}'`);
}

function readWhole(text: string, kind: "int" | "uint"): bigint {
  const [spelling, fits] = kind === "int" ? [/^[+-]?\d+$/, fitsInt64] : [/^\d+$/, fitsUint64];
  // The size is checked first, as `BigInt` is slow on a very long text.
  if (!spelling.test(text) || Math.abs(Number(text)) >= 2 ** 65) return cannotConvert(kind);
  const value = BigInt(text);
  return fits(value) ? value : cannotConvert(kind);
}

export function readDouble(text: string): number {
  return parseFloat64(text) ?? cannotConvert("double");
}

function readTime(text: string): Time {
  const time = parseTimestamp(text) ?? cannotConvert("timestamp");
  return checkedTime(time.nanoseconds, time);
}

function readUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return fail("invalid UTF-8 in bytes, cannot convert to string");
  }
}

function showSeconds({ nanoseconds }: Duration): string {
  const seconds = fractionalUnits(nanoseconds, SECOND);
  return `${seconds !== 0 && Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/0+$/, "") : seconds}s`;
}

/** `string(value)`, for a scalar. */
export function toText(value: Value): string {
  if (typeof value === "number") return formatFloat(value);
  if (value instanceof Uint8Array) return readUtf8(value);
  if (value instanceof Uint) return String(value.value);
  if (value instanceof TypeValue) return value.name;
  return kindOf(value) === "duration" ? showSeconds(value as Duration) : String(value);
}

function truncate(value: number, isInRange: boolean, overflow: string): bigint {
  return isInRange ? BigInt(Math.trunc(value)) : fail(overflow);
}

const unchanged = ([value]: [Value]): Value => value;

const WITH_TEXT = taking(PARSING, [
  define("bool(string): bool", ([text]: [string]) => parseGoBoolean(text) ?? cannotConvert("bool")),
  define("int(string): int", ([text]: [string]) => readWhole(text, "int")),
  define("uint(string): uint", ([text]: [string]) => new Uint(readWhole(text, "uint"))),
  define("double(string): double", ([text]: [string]) => readDouble(text)),
  define("duration(string): duration", ([text]: [string]) => parseGoDuration(text) ?? cannotConvert("duration")),
  define("timestamp(string): timestamp", ([text]: [string]) => readTime(text)),
  ...["bool", "int", "uint", "double", "duration", "timestamp"].map((type) =>
    define(`string(${type}): string`, ([value]: [Value]) => toText(value)),
  ),
  define("string(bytes): string", ([bytes]: [Uint8Array]) => readUtf8(bytes), REWRITE),
  define("bytes(string): bytes", ([text]: [string]) => utf8(text), {
    ...ONE_PASS,
    resultSize: ([text]) => upTo(text!.size.max * 4),
  }),
]);

export const CONVERSIONS: readonly Overload[] = [
  ...["bool", "int", "uint", "double", "string", "bytes", "duration", "timestamp"].map((type) =>
    define(`${type}(${type}): ${type}`, unchanged),
  ),
  define("dyn(A): dyn", unchanged),
  define("type(A): type<A>", ([value]: [Value]) => new TypeValue(runtimeName(kindOf(value)))),
  define("int(uint): int", ([{ value }]: [Uint]) => checkedInt(value)),
  define("int(double): int", ([value]: [number]) => truncate(value, Math.abs(value) < 2 ** 63, "integer overflow")),
  define("int(duration): int", ([duration]: [Duration]) => duration.nanoseconds),
  define("int(timestamp): int", ([time]: [Time]) => wholeUnits(time.nanoseconds, SECOND)),
  define("uint(int): uint", ([value]: [bigint]) => new Uint(value)),
  define(
    "uint(double): uint",
    ([value]: [number]) => new Uint(truncate(value, value >= 0 && value < 2 ** 64, "unsigned integer overflow")),
  ),
  define("double(int): double", ([value]: [bigint]) => Number(value)),
  define("double(uint): double", ([{ value }]: [Uint]) => Number(value)),
  define("timestamp(int): timestamp", ([seconds]: [bigint]) => checkedTime(seconds * SECOND)),
  ...WITH_TEXT,
];
