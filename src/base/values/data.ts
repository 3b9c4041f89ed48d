// Maps and lists as JSON has them, and reading them safely.
import type { Budget } from "./budget.js";
import { asRemoved, refuseRemoved, type Removed } from "./removed.js";
import { Scalar } from "./scalar.js";
import { unwatched } from "./view.js";

export type DataMap = Record<string, unknown>;

export function isMap(value: unknown): value is DataMap {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Scalar);
}

export type Container = DataMap | unknown[];

/** A map or a list. */
export function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null && !(value instanceof Scalar);
}

/** Only a map's own keys are fields: `constructor` is as absent as any other name. */
export function own(map: DataMap, key: string): unknown {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Plain assignment to `__proto__` would change the prototype. */
export function setOwn(map: DataMap, key: string, value: unknown): void {
  if (key !== "__proto__") map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The value under a series of keys, or undefined if anything on the way is no map. */
export function dig(value: unknown, ...keys: string[]): unknown {
  for (const key of keys) {
    if (!isMap(value)) return undefined;
    value = own(value, key);
  }
  return value;
}

/** As `dig`, for a value that is to be tested. It may have been removed with all that is around it. */
export function digKnown(value: unknown, budget: Budget | undefined, ...keys: string[]): unknown {
  for (const key of keys) refuseRemoved((value = dig(value, key)), budget);
  return value;
}

export function digText(value: unknown, ...keys: string[]): string | undefined {
  const found = dig(value, ...keys);
  refuseRemoved(found);
  return typeof found === "string" ? found : undefined;
}

/** Kubernetes leaves empty lists out, so a missing one is empty. */
export function digList(value: unknown, ...keys: string[]): unknown[] {
  const found = dig(value, ...keys);
  return Array.isArray(found) ? found : [];
}

/** A deep copy. `structuredClone` would strip scalars of their class. */
export function copyData<Data>(value: Data): Data {
  if (Array.isArray(value)) return value.map(copyData) as Data;
  if (!isMap(value)) return value;
  const copy: DataMap = {};
  for (const key of Object.keys(value)) setOwn(copy, key, copyData(value[key]));
  return copy as Data;
}

/** The first removed value in all of a value. It looks into plain lists and maps only. */
export function removedWithin(value: unknown, budget?: Budget): Removed | undefined {
  budget?.charge(1);
  const isPlain = Array.isArray(value) || (isMap(value) && Object.getPrototypeOf(value) === Object.prototype);
  if (!isPlain) return asRemoved(value, budget);
  for (const item of Object.values(unwatched(value) as Container)) {
    const removed = removedWithin(item, budget);
    if (removed) return removed;
  }
  return undefined;
}

/** As `refuseRemoved`, for code that takes all of a value. */
export function refuseRemovedWithin(value: unknown, budget?: Budget): void {
  refuseRemoved(removedWithin(value, budget));
}
