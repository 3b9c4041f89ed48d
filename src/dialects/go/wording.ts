// How the API server, a Go program, sees and prints JSON values.
import type { KwhenError } from "../../base/diagnostics/error.js";
import { formatFloat } from "../../base/values/float.js";
import { withGoEscapes, writeJson } from "../../base/values/json.js";
import { isNumeric, isWhole, toDouble, toFraction } from "../../base/values/number.js";
import { BadPattern } from "../../base/values/pattern.js";
import { fitsInt64 } from "./numbers.js";
import { goQuote } from "./quote.js";

/** The value if Go holds it as an `int64`. A whole number beyond that is a float. */
export function asInt64(value: unknown): bigint | undefined {
  if (!isNumeric(value) || !isWhole(value)) return undefined;
  const [numerator, denominator] = toFraction(value);
  const whole = numerator / denominator;
  return fitsInt64(whole) ? whole : undefined;
}

export function jsonType(value: unknown): "null" | "boolean" | "string" | "integer" | "number" | "array" | "object" {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (isNumeric(value)) return Number.isSafeInteger(value) || asInt64(value) !== undefined ? "integer" : "number";
  return value == null ? "null" : Array.isArray(value) ? "array" : "object";
}

/** `json.Marshal`: sorted keys, and HTML's characters escaped. */
export function goJson(value: unknown): string {
  return withGoEscapes(writeJson(value, { sortKeys: true }));
}

/** A value in one of the server's messages. */
export function showValue(value: unknown): string {
  if (typeof value === "string") return goQuote(value);
  return isNumeric(value) && asInt64(value) === undefined ? formatFloat(toDouble(value)) : goJson(value);
}

/** Why a pattern does not compile, as Go says it. */
export function patternComplaint(error: KwhenError): string {
  return `error parsing regexp: ${error instanceof BadPattern ? error.reason : error.message}`;
}
