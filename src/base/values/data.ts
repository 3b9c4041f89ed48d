import { KwhenError } from "../diagnostics/error.js";
import type { Budget } from "./budget.js";
import { unwatched } from "./view.js";

/** Base of the values that JSON has no form for, so that none of them passes for a map. */
export abstract class Scalar {
  abstract get kind(): "text" | "number" | "duration" | "time" | "version";
  abstract toJSON(): string | number;
  abstract toString(): string;
}

/**
 * A value that a source does not have, or text that is made of one. It may be shown and passed on, but a verdict must
 * not rest on what it was.
 */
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

/** What Troubleshoot's redactors leave in the place of a value. With `--tokenize` it has a type and a hash. */
export const MARK_PATTERN = String.raw`\*\*\*(?:HIDDEN|TOKEN_\w{1,100})\*\*\*`;
const MARK = new RegExp(`^${MARK_PATTERN}$`);
const SHORTEST_MARK = "***HIDDEN***".length;
const STAR = 42;

/** Whether it is text that is just a mark. Most texts are asked this, so their length or first character decides. */
export function isMark(value: unknown): boolean {
  return typeof value === "string" && value.length >= SHORTEST_MARK && value.charCodeAt(0) === STAR && MARK.test(value);
}

export function markRefusal(): KwhenError {
  return new KwhenError("removed-value", "this tests a value that a redactor has hidden", {
    hint: "leave such values out with `!= '***HIDDEN***'`, or run the rule with --cluster or on data that is not redacted",
  });
}

/** A mark stays text in the data, so that no source has to look for one. It is a removed value to work that says so. */
export function asRemoved(value: unknown, budget?: Budget): Removed | undefined {
  if (typeof value !== "string") return value instanceof Removed ? value : undefined;
  return isMark(value) && budget?.refusesMarks ? new Removed(value, markRefusal) : undefined;
}

/** The first in all of a value. It looks into plain lists and maps only. */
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

/** Text that was made of a removed value is one too. */
export function madeOf(text: string, removed: Removed | undefined): string | Removed {
  return removed ? new Removed(text, removed.refusal) : text;
}

/** For code that would answer "no" or "none" to a value that it does not know. */
export function refuseRemoved(value: unknown, budget?: Budget): void {
  const removed = asRemoved(value, budget);
  if (removed) throw removed.refusal();
}

/** The same for code that takes all of a value. */
export function refuseRemovedWithin(value: unknown, budget?: Budget): void {
  refuseRemoved(removedWithin(value, budget));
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
