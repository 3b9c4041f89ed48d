// Kubernetes' list functions, and sets.
import type { Budget } from "../../../base/values/budget.js";
import { Duration } from "../../../base/values/duration.js";
import {
  checkedInt,
  compare,
  equal,
  fail,
  keysOf,
  kindOf,
  List,
  Mapping,
  noOverload,
  Uint,
  type Value,
} from "../values.js";
import { bySize, scan, type Cost } from "./costs.js";
import { includes, ORDERED_TYPES } from "./operators.js";
import { define, type Overload } from "./overload.js";

function traversalCost(value: Value | undefined, budget: Budget): number {
  if (typeof value === "string" || value instanceof Uint8Array) return Math.floor(value.length * 0.1);
  if (value instanceof List) return totalCost(value.items, budget);
  if (!(value instanceof Mapping)) return 1;
  return totalCost(
    keysOf(value, budget).flatMap((key) => [key, value.find(key)]),
    budget,
  );
}

function totalCost(parts: readonly (Value | undefined)[], budget: Budget): number {
  budget.charge(parts.length);
  return parts.reduce<number>((sum, part) => sum + traversalCost(part, budget), 0);
}

/** Going once through a list, or through a text. */
export const TRAVERSAL: Cost = {
  estimate([receiver]) {
    const { type, size, itemSize } = receiver!;
    const item = type.params[0]?.kind;
    if (!item) return scan(size.max);
    return size.max * (1 + (item === "string" || item === "bytes" ? scan(itemSize.max) : 0));
  },
  actual: ([receiver], budget) => traversalCost(receiver, budget),
};

function extreme(name: "min" | "max"): Overload["run"] {
  const sign = name === "min" ? -1 : 1;
  return ([{ items }]: [List], budget) => {
    if (items.length === 0) fail(`${name} called on empty list`);
    return items.reduce((best, item) => (sign * compare(item, best, budget) > 0 ? item : best), items[0]!);
  };
}

function isSorted([{ items }]: [List], budget: Budget): boolean {
  return items.every((item, index) => compare(items[Math.max(0, index - 1)]!, item, budget) <= 0);
}

function add(sum: Value, item: Value): Value {
  if (kindOf(sum) !== kindOf(item)) return noOverload();
  if (sum instanceof Duration) return new Duration(checkedInt(sum.nanoseconds + (item as Duration).nanoseconds));
  if (sum instanceof Uint) return new Uint(sum.value + (item as Uint).value);
  if (typeof sum === "bigint") return checkedInt(sum + (item as bigint));
  return typeof sum === "number" ? sum + (item as number) : noOverload();
}

const ZEROS = new Map<string, Value>(
  Object.entries({ int: 0n, uint: new Uint(0n), double: 0, duration: new Duration(0n) }),
);

function position(find: "findIndex" | "findLastIndex"): Overload["run"] {
  return ([{ items }, value]: [List, Value], budget) => BigInt(items[find]((item) => equal(item, value, budget)));
}

type Lists = [List, List];
const containsAll = ([list, part]: Lists, budget: Budget): boolean =>
  part.items.every((item) => includes(list, item, budget));
const pairwise = (passes: number): Cost => bySize((first, second) => 1 + passes * first * second);

export const LISTS: readonly Overload[] = [
  ...ORDERED_TYPES.flatMap((type) => [
    define(`.isSorted(list<${type}>): bool`, isSorted, TRAVERSAL),
    define(`.min(list<${type}>): ${type}`, extreme("min"), TRAVERSAL),
    define(`.max(list<${type}>): ${type}`, extreme("max"), TRAVERSAL),
  ]),
  ...Array.from(ZEROS, ([type, zero]) =>
    define(
      `.sum(list<${type}>): ${type}`,
      ([{ items }]: [List]) => items.reduce(add, ZEROS.get(kindOf(items[0] ?? null)) ?? zero),
      TRAVERSAL,
    ),
  ),
  define(".indexOf(list<A>, A): int", position("findIndex"), TRAVERSAL),
  define(".lastIndexOf(list<A>, A): int", position("findLastIndex"), TRAVERSAL),

  define("sets.contains(list<A>, list<A>): bool", containsAll, pairwise(1)),
  define(
    "sets.equivalent(list<A>, list<A>): bool",
    ([a, b]: Lists, budget) => containsAll([a, b], budget) && containsAll([b, a], budget),
    pairwise(2),
  ),
  define(
    "sets.intersects(list<A>, list<A>): bool",
    ([a, b]: Lists, budget) => a.items.some((item) => includes(b, item, budget)),
    pairwise(1),
  ),
];
