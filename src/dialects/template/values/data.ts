// How the caller's data becomes Go values, and how those become plain data again.
import { limitError } from "../../../base/diagnostics/limits.js";
import type { Budget } from "../../../base/values/budget.js";
import { setOwn, type DataMap } from "../../../base/values/data.js";
import { Duration } from "../../../base/values/duration.js";
import { Exact, fromFraction } from "../../../base/values/number.js";
import { refuseRemoved } from "../../../base/values/removed.js";
import { Scalar } from "../../../base/values/scalar.js";
import { ELEMENT_STEPS } from "../../../base/values/text.js";
import { Time } from "../../../base/values/time.js";
import { fitsInt64 } from "../../go/numbers.js";
import { renderError } from "../errors.js";
import { GoTime } from "./time.js";
import { DataDict, Dict, GoStruct, Int, isNil, List, NIL_POINTER, type Value } from "./types.js";

export type Enter = (data: unknown) => Value;

function entering(enterWhole: (whole: number | bigint) => Value, showsRemoved = false): Enter {
  const enter: Enter = (data) => {
    if (typeof data === "string" || typeof data === "boolean") return data;
    if (typeof data === "number") return Number.isInteger(data) ? enterWhole(data) : data;
    if (typeof data === "bigint") return enterWhole(data);
    if (typeof data !== "object" || data === null) return null;
    if (Array.isArray(data)) return new List(Array.from(data, enter));
    if (data instanceof Scalar) return enterScalar(data);
    const isValue = data instanceof Int || data instanceof GoStruct || data instanceof List || data instanceof Dict;
    return isValue ? data : new DataDict(data as DataMap, enter);
  };
  const enterScalar = (scalar: Scalar): Value => {
    if (!showsRemoved) refuseRemoved(scalar);
    if (scalar instanceof Exact && scalar.denominator === 1n) return enterWhole(scalar.numerator);
    if (scalar instanceof Duration) return new Int(scalar.nanoseconds, "time.Duration");
    return scalar instanceof Time ? new GoTime(scalar.nanoseconds) : enter(scalar.toJSON());
  };
  return enter;
}

function toInt64(whole: number | bigint): Value {
  const value = BigInt(whole);
  return fitsInt64(value) ? new Int(value, "int64") : Number(whole);
}

/** As Kubernetes decodes an object: a whole number is an `int64`. */
export const withInt64s: Enter = entering(toInt64);

/** The same for a message, which may show what stands in for a removed value. */
export const showingRemoved: Enter = entering(toInt64, true);

/** As Go's JSON decoder does by default: every number is a `float64`. */
export const withFloat64s: Enter = entering(Number);

/** What a struct gave for a field. Its numbers have their types from the struct, not from the dialect. */
export const enterField: Enter = (data) => (data === null ? NIL_POINTER : withInt64s(data));

export function structEntries(struct: GoStruct): [string, Value][] {
  return struct.fieldNames().map((name) => [name, enterField(struct.field(name))]);
}

/** What Go's JSON encoder sees in a value. */
export function toData(value: Value, budget: Budget, depth = 0): unknown {
  const { limits } = budget;
  if (depth > limits.documentDepth)
    throw limitError(limits, "documentDepth", "the value is nested too deep, or holds itself");
  budget.charge(value instanceof Dict || value instanceof List ? 32 : 12);
  // Writing copies a text once for each level above it.
  if (typeof value === "string") budget.scanText(value.length * (depth + 4));
  if (isNil(value)) return null;
  if (typeof value === "number" && !Number.isFinite(value)) throw renderError(`JSON has no form for ${value}`);
  if (value instanceof Int) return fromFraction(value.value);
  if (value instanceof List) return value.items.map((item) => toData(item, budget, depth + 1));
  if (value instanceof GoStruct && value.json) return value.json();
  if (!(value instanceof Dict || value instanceof GoStruct)) return value;
  const map: DataMap = {};
  for (const [key, item] of value instanceof Dict ? value.entries : structEntries(value)) {
    budget.charge(ELEMENT_STEPS + (key.length >> 4));
    setOwn(map, key, toData(item, budget, depth + 1));
  }
  return map;
}
