import type { Budget } from "../../../base/values/budget.js";
import { Duration } from "../../../base/values/duration.js";
import { Time } from "../../../base/values/time.js";
import { YEAR_ONE } from "../../go/time.js";
import { fail, List, noOverload, Optional, sizeOf, Uint, type Value } from "../values.js";
import { define, type Overload } from "./overload.js";

function isZero(value: Value): boolean {
  if (typeof value !== "object" || value === null) return !value && !Number.isNaN(value);
  if (value instanceof Time) return value.nanoseconds === YEAR_ONE;
  if (value instanceof Duration) return value.nanoseconds === 0n;
  if (value instanceof Uint) return value.value === 0n;
  return !(value instanceof Optional) && sizeOf(value) === 0;
}

function unwrapAll([{ items }]: [List], budget: Budget): List {
  budget.charge(items.length);
  const values = items.map((item) => (item instanceof Optional ? item.value : noOverload()));
  return new List(values.filter((value) => value !== undefined));
}

export const OPTIONALS: readonly Overload[] = [
  define("optional.none(): optional<A>", () => Optional.none),
  define("optional.of(A): optional<A>", ([value]: [Value]) => new Optional(value)),
  define(
    "optional.ofNonZeroValue(A): optional<A>",
    ([value]: [Value]) => new Optional(isZero(value) ? undefined : value),
  ),
  define("optional.unwrap(list<optional<A>>): list<A>", unwrapAll),
  define(".unwrapOpt(list<optional<A>>): list<A>", unwrapAll),
  define(".hasValue(optional<A>): bool", ([{ value }]: [Optional]) => value !== undefined),
  define(".value(optional<A>): A", ([{ value }]: [Optional]) =>
    value === undefined ? fail("optional.none() dereference") : value,
  ),
  define(".first(list<A>): optional<A>", ([{ items }]: [List]) => new Optional(items[0])),
  define(".last(list<A>): optional<A>", ([{ items }]: [List]) => new Optional(items.at(-1))),
  // Only their types: the evaluator runs the argument itself, and only if it is needed.
  define(".or(optional<A>, optional<A>): optional<A>", noOverload),
  define(".orValue(optional<A>, A): A", noOverload),
];
