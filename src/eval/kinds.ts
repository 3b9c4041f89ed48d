import { KwhenError } from "../base/diagnostics/error.js";
import type { Hint } from "../base/diagnostics/suggest.js";
import { counted, shown, worded, type Message } from "../base/diagnostics/wording.js";
import type { Budget } from "../base/values/budget.js";
import { isMap } from "../base/values/data.js";
import { Duration, parseDuration } from "../base/values/duration.js";
import { Literal } from "../base/values/literal.js";
import { isNumeric, type Numeric } from "../base/values/number.js";
import { parsePercentage, parseQuantity } from "../base/values/quantity.js";
import { Build } from "../base/values/range.js";
import { isMark, markRefusal, refuseRemoved } from "../base/values/removed.js";
import { Scalar } from "../base/values/scalar.js";
import { countCodePoints } from "../base/values/text.js";
import { parseTime, Time } from "../base/values/time.js";
import { notAVersion, parseVersion, Version } from "../base/values/version.js";
import type { ValueKind } from "./types.js";

export function kindOf(value: unknown): ValueKind {
  if (value == null) return "null";
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "number") return "number";
  return value instanceof Scalar ? value.kind : Array.isArray(value) ? "list" : "map";
}

/**
 * A value that does not fit, inside a message: `the text "abc"`, `a list of 3 elements`. A removed one fits nowhere,
 * and has its own error.
 */
export function describe(value: unknown): Message {
  if (isMark(value)) throw markRefusal();
  refuseRemoved(value);
  if (typeof value === "string") return worded`the text ${shown(value)}`;
  const kind = kindOf(value);
  if (kind === "null" || kind === "boolean") return String(value ?? null);
  if (kind === "list") return `a list of ${counted((value as unknown[]).length, "element")}`;
  return kind === "map" ? "a map" : worded`the ${kind} ${shown(String(value), String(value))}`;
}

export function typeError(message: Message, hint?: Hint): KwhenError {
  return new KwhenError("type", message, { hint });
}

export const ORDER_HINT = "only numbers, quantities, versions, durations and times have an order";
export const NULL_HINT = "give a default with `??`, or test `!= null` first";

/** Reading text as a number, a version or a time costs about a step a character, and none of them is long. */
export function readingSteps(value: unknown): number {
  return typeof value === "string" ? Math.min(value.length, 100) : 0;
}

/** For a reading whose result may be kept, and so takes memory too. */
export function chargeReading(value: unknown, budget: Budget): void {
  if (typeof value === "string") budget.charge(16 + 2 * readingSteps(value));
}

// Each gives a value as one kind if it is one, or is text that can be read as one.

export function readNumber(value: unknown): Numeric | undefined {
  return typeof value === "string" ? parseQuantity(value) : isNumeric(value) ? value : undefined;
}

export function readPercentage(value: unknown): Numeric | undefined {
  return typeof value === "string" ? parsePercentage(value) : undefined;
}

export function readDuration(value: unknown): Duration | undefined {
  return typeof value === "string" ? parseDuration(value) : value instanceof Duration ? value : undefined;
}

export function readTime(value: unknown): Time | undefined {
  return typeof value === "string" ? parseTime(value) : value instanceof Time ? value : undefined;
}

export function readVersion(value: unknown): Version | undefined {
  return typeof value === "string" ? parseVersion(value) : value instanceof Version ? value : undefined;
}

export function toVersion(value: unknown): Version {
  const version = readVersion(value);
  if (version) return version;
  if (!isNumeric(value)) throw notAVersion(describe(value));
  const hint = "put quotes around a version in YAML, or 1.30 becomes 1.3";
  throw typeError(worded`${describe(value)} is not a version`, hint);
}

// Each takes an operand: a value or a `Literal`.

export function asDuration(operand: unknown): Duration | undefined {
  return operand instanceof Literal ? operand.duration : readDuration(operand);
}

export function toSpelledVersion(operand: unknown): Version {
  if (!(operand instanceof Literal)) return toVersion(operand);
  return operand.version instanceof Build ? operand.version : toVersion(operand.spelling);
}

/** What to write in place of a value of this kind where a condition is needed. */
export function conditionHint(kind: ValueKind): string {
  if (kind === "text") return "compare it, as in `== 'True'`, or test it with `matches(...)`";
  if (kind === "list") return "test it, as in `| count > 0` or `| any(...)`";
  return kind === "map" ? "test it with `!= null`, or compare one of its fields" : "compare it, as in `> 0`";
}

/** Null is false, and a version is true: the component is there. Nothing else is taken for a boolean. */
export function toCondition(value: unknown): boolean {
  if (typeof value === "boolean") return value;
  if (value == null) return false;
  if (value instanceof Version) return true;
  const hint = conditionHint(kindOf(value));
  throw typeError(worded`a condition must be true or false, but this is ${describe(value)}`, hint);
}

/** As `lengthOf`, but null is empty, and what has no length is an error. */
export function toLength(value: unknown, budget: Budget): number {
  const length = value === null ? 0 : lengthOf(value, budget);
  if (length === undefined) throw typeError(worded`${describe(value)} has no length`);
  return length;
}

/** Characters, elements or keys. Undefined for what has no length. */
export function lengthOf(value: unknown, budget: Budget): number | undefined {
  refuseRemoved(value, budget);
  if (typeof value === "string") {
    budget.scanText(value.length);
    return countCodePoints(value);
  }
  if (!isMap(value)) return Array.isArray(value) ? value.length : undefined;
  const { length } = Object.keys(value);
  budget.listKeys(length);
  return length;
}
