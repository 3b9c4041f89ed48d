import type { KwhenError } from "../diagnostics/error.js";
import type { Budget } from "./budget.js";

/** Base of the values that JSON has no form for, so that none of them passes for a map. */
export abstract class Scalar {
  abstract get kind(): "text" | "number" | "duration" | "time" | "version";
  abstract toJSON(): string | number;
  abstract toString(): string;
}

/** A value that a source does not have. It may be shown and passed on, but a verdict must not rest on what it was. */
export class Removed extends Scalar {
  readonly standIn: string;
  readonly refusal: () => KwhenError;

  constructor(standIn: string, refusal: () => KwhenError) {
    super();
    this.standIn = standIn;
    this.refusal = refusal;
  }

  get kind(): "text" {
    return "text";
  }

  toJSON(): string {
    return this.standIn;
  }

  toString(): string {
    return this.standIn;
  }
}

/** For code that would answer "no" or "none" to a value of a kind that it does not know. */
export function refuseRemoved(value: unknown): void {
  if (value instanceof Removed) throw value.refusal();
}

/** The same for code that takes all of a value. It looks into plain lists and maps only. */
export function refuseRemovedWithin(value: unknown, budget?: Budget): void {
  budget?.charge(1);
  refuseRemoved(value);
  if (!Array.isArray(value) && !(isMap(value) && Object.getPrototypeOf(value) === Object.prototype)) return;
  for (const item of Object.values(value)) refuseRemovedWithin(item, budget);
}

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

/** Go's order of strings: by code point, where JavaScript's `<` goes by UTF-16 unit. */
export function compareText(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let at = 0;
  while (at < shorter && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return at === shorter ? a.length - b.length : a.codePointAt(at)! - b.codePointAt(at)!;
}

export function countCodePoints(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; count++) at += text.codePointAt(at)! > 0xffff ? 2 : 1;
  return count;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
