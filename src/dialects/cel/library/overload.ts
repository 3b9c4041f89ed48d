import type { Budget } from "../../../base/values/budget.js";
import { lazy } from "../../../base/values/memo.js";
import { makeType, type Kind, type Type } from "../types.js";
import type { Value } from "../values.js";
import { fixed, type Cost } from "./costs.js";

export interface Overload {
  /** A method's starts with a dot. */
  readonly name: string;
  /** Those of its parameters, a method's receiver first, and then that of its result. Most are never asked for. */
  readonly types: () => readonly Type[];
  /** Gets values of those types. */
  readonly run: (args: never, budget: Budget) => Value;
  readonly cost: Cost;
}

const SHORT_NAMES = new Map<string, Type>([
  ["A", makeType("variable")],
  ["B", makeType("variable")],
  ["IP", makeType("net.IP")],
  ["CIDR", makeType("net.CIDR")],
  ["URL", makeType("kubernetes.URL")],
  ["Quantity", makeType("kubernetes.Quantity")],
  ["Semver", makeType("kubernetes.Semver")],
  ["Format", makeType("kubernetes.NamedFormat")],
]);

/** Reads up to the closing bracket. */
function readTypes(words: string[]): Type[] {
  const types: Type[] = [];
  for (let word = words.shift(); word && word !== ">"; word = words.shift()) {
    const params = word.endsWith("<") ? readTypes(words) : [];
    types.push(SHORT_NAMES.get(word) ?? makeType(word.replace("<", "") as Kind, ...params));
  }
  return types;
}

const UNIT_COST = fixed(1);

/** `signature` is like `size(list<A>): int`, or `.size(list<A>): int` for a method of lists. */
export function define(signature: string, run: Overload["run"], cost: Cost = UNIT_COST): Overload {
  const opening = signature.indexOf("(");
  const types = lazy(() => readTypes(signature.slice(opening).match(/\w+<?|>/g)!));
  return { name: signature.slice(0, opening), types, run, cost };
}

/** `isLessThan`, `isGreaterThan` and `compareTo`. */
export function ordering<Item>(type: string, compare: (a: Item, b: Item) => number): Overload[] {
  return [
    define(`.isLessThan(${type}, ${type}): bool`, ([a, b]: [Item, Item]) => compare(a, b) < 0),
    define(`.isGreaterThan(${type}, ${type}): bool`, ([a, b]: [Item, Item]) => compare(a, b) > 0),
    define(`.compareTo(${type}, ${type}): int`, ([a, b]: [Item, Item]) => BigInt(Math.sign(compare(a, b)))),
  ];
}
