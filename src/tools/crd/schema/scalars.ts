// The keywords that look at one value and not into it.
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import type { Budget } from "../../../base/values/budget.js";
import { formatFloat } from "../../../base/values/float.js";
import { sameData } from "../../../base/values/identity.js";
import { perObject } from "../../../base/values/memo.js";
import { isNumeric, toDouble, type Numeric } from "../../../base/values/number.js";
import type { Pattern } from "../../../base/values/pattern.js";
import { countCodePoints } from "../../../base/values/text.js";
import { truncateToInt64 } from "../../../dialects/go/numbers.js";
import { goQuote } from "../../../dialects/go/quote.js";
import { asInt64, goJson, jsonType } from "../../../dialects/go/wording.js";
import { findFormat } from "../../../dialects/openapi/formats/index.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { invalid, notSupported, tooLong, type Fault } from "../faults.js";
import type { FieldPath } from "../field-path.js";

export function inBody(path: FieldPath, value: unknown, complaint: string): Fault {
  return invalid(path, value, `${path.field} in body ${complaint}`);
}

export function wrongType(path: FieldPath, wanted: string, found: string): Fault {
  return { ...inBody(path, found, `must be of type ${wanted}: ${goQuote(found)}`), reason: "FieldValueTypeInvalid" };
}

/** The server forgives a positive float for being a billionth above a whole number. */
function passesForWhole(value: number): boolean {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return false;
  const whole = Math.trunc(value);
  return value === whole || (whole > 0 && (value - whole) / (value + whole) < 1e-9);
}

export function checkType(
  value: unknown,
  wanted: readonly string[],
  schema: Schema,
  path: FieldPath,
): Fault | undefined {
  const found = jsonType(value);
  if (wanted.includes(found)) return undefined;
  if (found === "null") return schema.nullable || wanted.length === 0 ? undefined : wrongType(path, `${wanted}`, found);
  if (found === "integer" && wanted.includes("number")) return undefined;
  if (found === "number" && wanted.includes("integer") && passesForWhole(toDouble(value as Numeric))) return undefined;
  if (findFormat(schema.format)) {
    // Beside a format, the server speaks of Go's number formats, and even takes a list for a string.
    const goFormat = found === "integer" ? "int64" : found === "number" ? "float64" : "";
    if (found !== "string" && found !== "array") return wrongType(path, schema.format!, goFormat);
    if (!wanted.includes("integer") && !wanted.includes("number")) return undefined;
  }
  if (wanted.length === 0) return undefined;
  const isMisread = schema.type === "string" && typeof value !== "object";
  return { ...wrongType(path, `${wanted}`, found), hint: isMisread ? "put quotes around the value" : undefined };
}

/** Go converts the value to the choice's type first, which cuts off a fraction and turns a number into a character. */
function isNumberChoice(value: Numeric, choice: unknown): boolean {
  const whole = asInt64(value);
  if (typeof choice === "string") {
    return choice.length <= 2 && countCodePoints(choice) === 1 && whole === BigInt(choice.codePointAt(0)!);
  }
  if (whole === undefined && jsonType(choice) === "integer") return Math.trunc(toDouble(value)) === choice;
  return sameData(value, choice);
}

const setOf = perObject((choices: readonly unknown[]) => new Set(choices));

/** A null is none, even if it is listed. */
export function isAmong(choices: readonly unknown[], value: unknown, budget: Budget): boolean {
  if (value === null) return false;
  if (setOf(choices).has(value)) return true;
  if (typeof value === "string") return false;
  budget.charge(choices.length);
  return choices.some((choice) => (isNumeric(value) ? isNumberChoice(value, choice) : sameData(value, choice, budget)));
}

/** For quoting it in the message, and for comparing it with the value for the hint. */
const STEPS_PER_CHOICE = 8;

export function checkEnum(
  value: unknown,
  { enum: choices }: Schema,
  path: FieldPath,
  budget: Budget,
): Fault | undefined {
  if (!choices || isAmong(choices, value, budget)) return undefined;
  budget.charge(choices.length * STEPS_PER_CHOICE);
  const shown = choices.map((choice) => (typeof choice === "string" ? choice : goJson(choice)));
  return {
    ...notSupported(path, value, shown),
    hint: typeof value === "string" ? didYouMean(value, shown) : undefined,
  };
}

/** Only the first fault counts. */
export function checkText(
  text: string,
  { minLength, maxLength }: Schema,
  pattern: Pattern | undefined,
  path: FieldPath,
  budget: Budget,
): Fault | undefined {
  budget.scanText(text.length);
  if (maxLength !== undefined && countCodePoints(text) > maxLength) return tooLong(path, maxLength);
  if (minLength !== undefined && countCodePoints(text) < minLength) {
    return inBody(path, text, `should be at least ${minLength} chars long`);
  }
  return pattern?.test(text, budget) === false ? inBody(path, text, `should match '${pattern.source}'`) : undefined;
}

function isMultiple(value: number | bigint, factor: number | bigint): boolean {
  if (typeof value === "bigint") return value % BigInt(factor) === 0n;
  return passesForWhole(factor < 1 ? (1 / Number(factor)) * value : value / Number(factor));
}

export function* checkNumber(given: Numeric, schema: Schema, path: FieldPath): Generator<Fault> {
  const value = asInt64(given) ?? toDouble(given);
  // Against a whole value, the server cuts the fraction off a bound.
  const [factor, least, most] = [schema.multipleOf, schema.minimum, schema.maximum].map((bound) =>
    bound !== undefined && typeof value === "bigint" ? truncateToInt64(bound) : bound,
  );
  const show = (bound: number | bigint): string => (typeof bound === "number" ? formatFloat(bound) : String(bound));
  if (factor !== undefined && factor <= 0) {
    yield invalid(
      path,
      Number(factor),
      `factor MultipleOf declared for ${path.field} must be positive: ${show(factor)}`,
    );
  } else if (factor !== undefined && !isMultiple(value, factor)) {
    yield inBody(path, given, `should be a multiple of ${show(factor)}`);
  }
  if (least !== undefined && (schema.exclusiveMinimum ? value <= least : value < least)) {
    yield inBody(path, given, `should be greater than ${schema.exclusiveMinimum ? "" : "or equal to "}${show(least)}`);
  }
  if (most !== undefined && (schema.exclusiveMaximum ? value >= most : value > most)) {
    yield inBody(path, given, `should be less than ${schema.exclusiveMaximum ? "" : "or equal to "}${show(most)}`);
  }
}
