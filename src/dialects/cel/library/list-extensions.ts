// CEL's own list functions, which came to Kubernetes last.
import type { Budget } from "../../../base/values/budget.js";
import { compare, fail, List, type Value } from "../values.js";
import { bySize, LIST_COST, upTo, type Cost } from "./costs.js";
import { includes, ORDERED_TYPES } from "./operators.js";
import { define, type Overload } from "./overload.js";

/** For a new list that is no longer than the one it is made from. */
function newList(work: (size: number) => number): Cost {
  return { ...bySize((size) => 1 + LIST_COST + work(size)), resultSize: ([list]) => upTo(list!.size.max) };
}

const ALL_PAIRS = newList((size) => 2 * size * size);

function slice([{ items }, start, end]: [List, bigint, bigint]): List {
  const refuse = (why: string): never => fail(`cannot slice(${start}, ${end}), ${why}`);
  if (start < 0n || end < 0n) refuse("negative indexes not supported");
  if (start > end) refuse("start index must be less than or equal to end index");
  if (end > items.length) refuse(`list is length ${items.length}`);
  return new List(items.slice(Number(start), Number(end)));
}

function distinct([{ items }]: [List], budget: Budget): List {
  const kept: Value[] = [];
  for (const item of items) if (!includes(new List(kept), item, budget)) kept.push(item);
  return new List(kept);
}

export const LIST_EXTENSIONS: readonly Overload[] = [
  define(
    ".slice(list<A>, int, int): list<A>",
    slice,
    newList((size) => size),
  ),
  define(".distinct(list<A>): list<A>", distinct, ALL_PAIRS),
  ...ORDERED_TYPES.map((type) =>
    define(
      `.sort(list<${type}>): list<${type}>`,
      ([{ items }]: [List], budget) => new List(items.toSorted((a, b) => compare(a, b, budget))),
      ALL_PAIRS,
    ),
  ),
];
