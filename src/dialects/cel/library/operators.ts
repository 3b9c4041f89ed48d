import type { Budget } from "../../../base/values/budget.js";
import { orderHolds } from "../../../base/values/comparison.js";
import { Duration } from "../../../base/values/duration.js";
import type { Time } from "../../../base/values/time.js";
import { SMALLEST_INT64 } from "../../go/numbers.js";
import type { Kind } from "../types.js";
import {
  checkedInt,
  compare,
  equal,
  fail,
  kindOf,
  List,
  Mapping,
  noOverload,
  Opaque,
  Optional,
  scalarKey,
  sizeOf,
  Uint,
  type Value,
} from "../values.js";
import { bySize, COMPARISON, fixed, scan, UNBOUNDED, UNKNOWN, type Cost, type Operand, type Size } from "./costs.js";
import { define, type Overload } from "./overload.js";
import { checkedTime } from "./time.js";

export const ORDERED_TYPES = ["int", "uint", "double", "bool", "duration", "timestamp", "string", "bytes"];
const NUMBER_TYPES = ORDERED_TYPES.slice(0, 3);

const relations = (["<", "<=", ">", ">="] as const).flatMap((operator) =>
  ORDERED_TYPES.flatMap((left) =>
    (NUMBER_TYPES.includes(left) ? NUMBER_TYPES : [left]).map((right) =>
      define(
        `_${operator}_(${left}, ${right}): bool`,
        ([a, b]: [Value, Value], budget) => orderHolds(operator, compare(a, b, budget)),
        left === "string" || left === "bytes" ? COMPARISON : undefined,
      ),
    ),
  ),
);

/** What `==` costs on the values of Kubernetes' libraries. `!=` has no such costs. */
const OPAQUE_EQUALITY: Partial<Record<Kind, (size: Size) => number>> = {
  "net.IP": () => 1,
  "net.CIDR": () => 1,
  "kubernetes.Quantity": () => 1,
  "kubernetes.Semver": () => 1,
  "kubernetes.NamedFormat": () => scan(64),
  "kubernetes.URL": (size) => (size === UNKNOWN ? 1 : scan(size.max)),
};

const EQUALITY: Cost = {
  estimate(operands) {
    const [left, right] = operands.map(({ type }) => type.kind);
    return (left === right ? OPAQUE_EQUALITY[left!]?.(operands[1]!.size) : undefined) ?? COMPARISON.estimate(operands);
  },
  actual: (args, budget) => (args[0] instanceof Opaque ? 1 : COMPARISON.actual(args, budget)),
};

const WHOLE_ARITHMETIC: Record<string, (a: bigint, b: bigint) => bigint> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0n ? fail("division by zero") : a / b),
  "%"(a, b) {
    if (b === 0n) fail("modulus by zero");
    return a === SMALLEST_INT64 && b === -1n ? fail("integer overflow") : a % b;
  },
};

const arithmetic = [
  ...Object.entries(WHOLE_ARITHMETIC).flatMap(([operator, apply]) => [
    define(`_${operator}_(int, int): int`, ([a, b]: [bigint, bigint]) => checkedInt(apply(a, b))),
    define(`_${operator}_(uint, uint): uint`, ([a, b]: [Uint, Uint]) => new Uint(apply(a.value, b.value))),
  ]),
  define("_+_(double, double): double", ([a, b]: [number, number]) => a + b),
  define("_-_(double, double): double", ([a, b]: [number, number]) => a - b),
  define("_*_(double, double): double", ([a, b]: [number, number]) => a * b),
  define("_/_(double, double): double", ([a, b]: [number, number]) => a / b),
  define("-_(int): int", ([a]: [bigint]) => checkedInt(-a)),
  define("-_(double): double", ([a]: [number]) => -a),
];

type Times = [Time | Duration, Time | Duration];
const toDuration = (nanoseconds: bigint): Duration => new Duration(checkedInt(nanoseconds));
const later = ([a, b]: Times): bigint => a.nanoseconds + b.nanoseconds;
const earlier = ([a, b]: Times): bigint => a.nanoseconds - b.nanoseconds;

const timeArithmetic = [
  define("_+_(duration, duration): duration", (args: Times) => toDuration(later(args))),
  define("_+_(timestamp, duration): timestamp", (args: Times) => checkedTime(later(args), args[0])),
  define("_+_(duration, timestamp): timestamp", (args: Times) => checkedTime(later(args), args[1])),
  define("_-_(duration, duration): duration", (args: Times) => toDuration(earlier(args))),
  define("_-_(timestamp, timestamp): duration", (args: Times) => toDuration(earlier(args))),
  define("_-_(timestamp, duration): timestamp", (args: Times) => checkedTime(earlier(args), args[0])),
];

function joinedSize([a, b]: readonly Operand[]): Size {
  return { min: a!.size.min + b!.size.min, max: Math.min(UNBOUNDED, a!.size.max + b!.size.max) };
}

const CONCATENATION: Cost = { ...bySize((first, second) => scan(first + second)), resultSize: joinedSize };

function joinBytes([a, b]: [Uint8Array, Uint8Array]): Uint8Array {
  const all = new Uint8Array(a.length + b.length);
  all.set(a);
  all.set(b, a.length);
  return all;
}

/** A list of type `set` or `map` takes in the other list's items, which replace its own of the same identity. */
function joinLists([{ items, identify }, other]: [List, List], budget: Budget): List {
  budget.charge(items.length + other.items.length);
  const all = items.concat(other.items);
  if (!identify) return new List(all);
  const merged = new Map(all.map((item, index) => [identify(item, index < items.length, budget), item]));
  return new List([...merged.values()], identify);
}

function itemAt(container: Value, key: Value): Value | undefined {
  if (container instanceof Mapping) return container.find(key);
  if (!(container instanceof List)) return undefined;
  return typeof key === "bigint"
    ? container.items[Number(key)]
    : fail(`unsupported index type '${kindOf(key)}' in list`);
}

export function lookUp(container: Value, key: Value): Value {
  const found = itemAt(container, key);
  if (found !== undefined) return found;
  const shown = typeof key === "string" ? key : scalarKey(key);
  return fail(container instanceof List ? `index out of bounds: ${shown}` : `no such key: ${shown}`);
}

function optionalItem([given, key]: [Value, Value]): Optional {
  const container = given instanceof Optional ? given.value : given;
  return new Optional(container === undefined ? undefined : itemAt(container, key));
}

function index(args: [Value, Value]): Value {
  return args[0] instanceof Optional ? optionalItem(args) : lookUp(...args);
}

export function includes({ items }: List, value: Value, budget: Budget): boolean {
  budget.charge(1 + items.length);
  return items.some((item) => equal(item, value, budget));
}

export const OPERATORS: readonly Overload[] = [
  ...relations,
  ...arithmetic,
  ...timeArithmetic,
  define("!_(bool): bool", ([value]: [boolean]) => !value),
  define("_==_(A, A): bool", ([a, b]: [Value, Value], budget) => equal(a, b, budget), EQUALITY),
  define("_!=_(A, A): bool", ([a, b]: [Value, Value], budget) => !equal(a, b, budget), COMPARISON),
  // Only its type: the evaluator runs one branch itself.
  define("_?_:_(bool, A, A): A", noOverload),
  define("_+_(string, string): string", ([a, b]: [string, string]) => a + b, CONCATENATION),
  define("_+_(bytes, bytes): bytes", joinBytes, CONCATENATION),
  define("_+_(list<A>, list<A>): list<A>", joinLists, { ...fixed(1), resultSize: joinedSize }),
  define(
    "@in(A, list<A>): bool",
    ([value, list]: [Value, List], budget) => includes(list, value, budget),
    bySize((_, size) => size),
  ),
  define("@in(A, map<A, B>): bool", ([key, map]: [Value, Mapping]) => map.find(key) !== undefined),
  define("_[_](list<A>, int): A", index),
  define("_[_](map<A, B>, A): B", index),
  define("_[_](optional<list<A>>, int): optional<A>", index),
  define("_[_](optional<map<A, B>>, A): optional<B>", index),
  define("_[?_](list<A>, int): optional<A>", optionalItem),
  define("_[?_](map<A, B>, A): optional<B>", optionalItem),
  define("_[?_](optional<list<A>>, int): optional<A>", optionalItem),
  define("_[?_](optional<map<A, B>>, A): optional<B>", optionalItem),
  ...["size", ".size"].flatMap((name) =>
    ["string", "bytes", "list<A>", "map<A, B>"].map((type) =>
      define(`${name}(${type}): int`, ([value]: [Value]) => BigInt(sizeOf(value))),
    ),
  ),
];
