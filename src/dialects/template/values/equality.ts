import type { Budget } from "../../../base/values/budget.js";
import { Dict, GoStruct, Int, isNil, List, structText, typeOf, type Value } from "./types.js";

/** Go's `reflect.DeepEqual`, in which the types must be the same too. */
export function deepEqual(a: Value, b: Value, budget: Budget): boolean {
  budget.charge(1);
  if (typeof a === "string") budget.scanText(a.length);
  if (a === b || (a == null && b == null)) return true;
  if (typeOf(a) !== typeOf(b) || isNil(a) !== isNil(b)) return false;
  if (a instanceof Int) return a.value === (b as Int).value;
  if (a instanceof List) {
    const { items } = b as List;
    return a.items.length === items.length && a.items.every((item, index) => deepEqual(item, items[index], budget));
  }
  if (a instanceof GoStruct)
    return a.string !== undefined && structText(a, budget) === structText(b as GoStruct, budget);
  if (!(a instanceof Dict)) return false;
  const { entries } = b as Dict;
  if (a.entries.size !== entries.size) return false;
  for (const [key, item] of a.entries) {
    if (!entries.has(key) || !deepEqual(item, entries.get(key), budget)) return false;
  }
  return true;
}
