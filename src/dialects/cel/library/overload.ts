import type { Budget } from "../../../base/values/budget.js";
import { lazy } from "../../../base/values/memo.js";
import type { Pattern } from "../../../base/values/pattern.js";
import { makeType, type Kind, type Type } from "../types.js";
import type { Value } from "../values.js";
import { fixed, type Cost } from "./costs.js";

/** The steps of kwhen's own budget that a call takes. The server's cost is no measure: many calls cost 1 on any text. */
export interface Effort {
  readonly perCall: number;
  /** Of the texts, the bytes and the libraries' values among its arguments. */
  readonly perCharacter: number;
}

const READING: Effort = { perCall: 1, perCharacter: 1 / 16 };
export const REWRITING: Effort = { perCall: 4, perCharacter: 1 / 2 };
/** Most of it goes to quoting the text in a failure's message. */
export const PARSING: Effort = { perCall: 24, perCharacter: 2 };

export interface Overload {
  /** A method's starts with a dot. */
  readonly name: string;
  /** Those of its parameters, a method's receiver first, and then that of its result. Most are never asked for. */
  readonly types: () => readonly Type[];
  /** Gets values of those types, and the pattern among them compiled if the rule has it as a literal. */
  readonly run: (args: never, budget: Budget, literal?: Pattern) => Value;
  readonly cost: Cost;
  readonly effort: Effort;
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
  return { name: signature.slice(0, opening), types, run, cost, effort: READING };
}

export function taking(effort: Effort, overloads: readonly Overload[]): Overload[] {
  return overloads.map(({ name, types, run, cost }) => ({ name, types, run, cost, effort }));
}

/** `isLessThan`, `isGreaterThan` and `compareTo`. */
export function ordering<Item>(type: string, compare: (a: Item, b: Item) => number): Overload[] {
  return [
    define(`.isLessThan(${type}, ${type}): bool`, ([a, b]: [Item, Item]) => compare(a, b) < 0),
    define(`.isGreaterThan(${type}, ${type}): bool`, ([a, b]: [Item, Item]) => compare(a, b) > 0),
    define(`.compareTo(${type}, ${type}): int`, ([a, b]: [Item, Item]) => BigInt(Math.sign(compare(a, b)))),
  ];
}
