import type { Budget } from "./budget.js";
import { isMap, own } from "./data.js";
import { Literal } from "./literal.js";
import { refuseRemoved } from "./removed.js";
import { Scalar } from "./scalar.js";

/** JSON's equality: by content, and with no conversions, so `"3"` is not `3`. */
export function sameData(a: unknown, b: unknown, budget?: Budget): boolean {
  if (typeof a === "string") budget?.scanText(a.length);
  // Null and what is absent are known to differ from a removed value.
  if (a == null || b == null) return a === b;
  refuseRemoved(a, budget);
  refuseRemoved(b, budget);
  if (a === b) return true;
  if (Array.isArray(a)) {
    budget?.charge(a.length);
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => sameData(item, b[index], budget));
  }
  if (!isMap(a)) return a instanceof Scalar && b instanceof Scalar && dataKey(a) === dataKey(b);
  if (!isMap(b)) return false;
  const keys = Object.keys(a);
  const otherCount = Object.keys(b).length;
  budget?.listKeys(keys.length + otherCount);
  return (
    keys.length === otherCount && keys.every((key) => Object.hasOwn(b, key) && sameData(a[key], own(b, key), budget))
  );
}

/** Text that is the same just when `sameData` holds, for finding duplicates in one pass. */
export function dataKey(value: unknown, budget?: Budget): string {
  if (value instanceof Literal) return dataKey(value.value, budget);
  budget?.charge(4);
  if (typeof value === "string") budget?.buildText(value.length);
  refuseRemoved(value, budget);
  if (value instanceof Scalar) return `${value.kind}:${value}`;
  // `join` would copy the innermost text once for each level, and `+` only links the parts.
  if (Array.isArray(value)) return `${value.reduce((text, item) => `${text}${dataKey(item, budget)},`, "[")}]`;
  if (!isMap(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).sort();
  return `${keys.reduce((text, key) => `${text}${dataKey(key, budget)}:${dataKey(value[key], budget)},`, "{")}}`;
}
