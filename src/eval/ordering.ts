// Putting many values in order, for `min`, `max` and `sort`. Each is read once, and all in the same way.
import { worded } from "../base/diagnostics/wording.js";
import type { Budget } from "../base/values/budget.js";
import { Literal } from "../base/values/literal.js";
import { compareBigInts, compareNumbers } from "../base/values/number.js";
import { refuseRemoved } from "../base/values/removed.js";
import { compareSuffixes, partsOf } from "../base/values/suffix.js";
import { compareVersions, type Version } from "../base/values/version.js";
import { ambiguous, hasTwoParts } from "./compare.js";
import {
  describe,
  NULL_HINT,
  ORDER_HINT,
  readDuration,
  readNumber,
  readTime,
  readVersion,
  typeError,
} from "./kinds.js";

export interface Ordering {
  /** Compares the values at two indexes. */
  compare(a: number, b: number): number;
  /** The value at an index, as it was read. */
  valueAt(index: number): unknown;
}

function orderingBy<Key>(
  values: readonly unknown[],
  read: (value: unknown) => Key | undefined,
  compareKeys: (a: Key, b: Key) => number,
): Ordering | undefined {
  const keys: Key[] = [];
  for (const value of values) {
    const key = read(value);
    if (key === undefined) return undefined;
    keys.push(key);
  }
  return { compare: (a, b) => compareKeys(keys[a]!, keys[b]!), valueAt: (index) => keys[index] };
}

const byNanoseconds = (a: { nanoseconds: bigint }, b: { nanoseconds: bigint }): number =>
  compareBigInts(a.nanoseconds, b.nanoseconds);

/** The least of some builds of one release has to be the one that a rule with a suffix would find too old. */
const compareBuilds = (a: Version, b: Version): number =>
  compareVersions(a, b) || (a.suffix === b.suffix ? 0 : compareSuffixes(partsOf(a), partsOf(b)));

/** Undefined if the values are not all of one kind that has an order. */
export function orderingOf(values: readonly unknown[]): Ordering | undefined {
  const asNumbers = orderingBy(values, readNumber, compareNumbers);
  if (asNumbers && !values.some((value) => typeof value === "string" && hasTwoParts(value))) return asNumbers;
  // Beside such a text, a number may be a version that lost its quotes.
  const read = (value: unknown): Version | undefined => readVersion(asNumbers ? String(value) : value);
  const asVersions = orderingBy(values, read, compareBuilds);
  if (!asNumbers)
    return asVersions ?? orderingBy(values, readTime, byNanoseconds) ?? orderingBy(values, readDuration, byNanoseconds);
  if (!asVersions) return asNumbers;
  return {
    compare(a, b) {
      const order = asNumbers.compare(a, b);
      if (Math.sign(order) !== Math.sign(asVersions.compare(a, b))) throw ambiguous(values[a], values[b]);
      return order;
    },
    // It stays text, since "1.30" as a number would lose its zero.
    valueAt: (index) => values[index],
  };
}

/** As numbers 1.9 is above 1.10. Literals that were put in that order must not be read as versions afterwards. */
export function hasOneOrder(operands: readonly unknown[]): boolean {
  const decimals = operands
    .filter((one): one is Literal => one instanceof Literal && hasTwoParts(one.spelling))
    .map(({ spelling }) => spelling.length - spelling.indexOf("."));
  return decimals.every((length) => length === decimals[0]);
}

export function noOrder(values: readonly unknown[], budget: Budget): Error {
  for (const value of values) refuseRemoved(value, budget);
  const first = values[0];
  const odd = values.find((value) => !orderingOf([first, value])) ?? null;
  const what = orderingOf([first]) ? worded`${describe(first)} against ${describe(odd)}` : describe(first);
  const hint = values.includes(null) ? NULL_HINT : ORDER_HINT;
  return typeError(worded`cannot order ${what}`, hint);
}
