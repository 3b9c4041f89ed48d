import type { Budget } from "../../base/values/budget.js";
import { Duration } from "../../base/values/duration.js";
import { compareBigInts, compareNumbers } from "../../base/values/number.js";
import { compareText, countCodePoints } from "../../base/values/text.js";
import { Time } from "../../base/values/time.js";
import { fitsInt64, fitsUint64 } from "../go/numbers.js";
import type { Kind, OpaqueKind } from "./types.js";

/** An `int` is a bigint and a `double` a number. */
export type Value =
  | null
  | boolean
  | bigint
  | number
  | string
  | Uint8Array
  | Duration
  | Time
  | Uint
  | List
  | Mapping
  | Optional
  | TypeValue
  | Opaque<unknown>;

/** An evaluation error. Rules make these in loops and `||` swallows them, so it carries no stack. */
export class Failure {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export function fail(message: string): never {
  throw new Failure(message);
}

export function caught<Result>(work: () => Result): Result | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

/** Values of types that a function or an operator does not take. The server words this failure in its own way. */
export const NO_OVERLOAD = new Failure("no such overload");

export function noOverload(): never {
  throw NO_OVERLOAD;
}

export class Uint {
  readonly kind = "uint";
  readonly value: bigint;

  constructor(value: bigint) {
    this.value = fitsUint64(value) ? value : fail("unsigned integer overflow");
  }
}

export function checkedInt(value: bigint): bigint {
  return fitsInt64(value) ? value : fail("integer overflow");
}

/** What makes two items the same one. The server reads a list's own items and another's in different ways. */
export type Identify = (item: Value, isOwn: boolean, budget: Budget) => string;

export class List {
  readonly kind = "list";
  readonly items: readonly Value[];
  /** A list of type `set` or `map` has no order. */
  readonly identify: Identify | undefined;

  constructor(items: readonly Value[], identify?: Identify) {
    this.items = items;
    this.identify = identify;
  }
}

/** A map, or an object with fields. */
export abstract class Mapping {
  readonly kind = "map";
  abstract get size(): number;
  abstract keys(): readonly Value[];
  abstract find(key: Value): Value | undefined;

  equals(other: Mapping, budget: Budget): boolean {
    return this.size === other.size && keysOf(this, budget).every((key) => this.agreesOn(key, other, budget));
  }

  protected agreesOn(key: Value, other: Mapping, budget: Budget): boolean {
    const [mine, theirs] = [this.find(key), other.find(key)];
    return mine === undefined || theirs === undefined ? mine === theirs : equal(mine, theirs, budget);
  }
}

/** The keys, paid for along with a look-up of each. */
export function keysOf(mapping: Mapping, budget: Budget): readonly Value[] {
  const keys = mapping.keys();
  budget.charge(2 * keys.length);
  budget.scanText(textLengthOf(keys));
  return keys;
}

/** Text that is the same for equal scalars. Numbers are equal across their types. */
export function scalarKey(value: Value): string {
  if (typeof value === "string") return `"${value}`;
  if (value instanceof Opaque) return value.identity;
  return value instanceof TypeValue ? value.name : String(numberIn(value) ?? value);
}

export class BuiltMap extends Mapping {
  private readonly entries = new Map<string, readonly [key: Value, value: Value]>();

  constructor(entries: Iterable<readonly [Value, Value]> = []) {
    super();
    for (const [key, value] of entries) this.set(key, value);
  }

  get size(): number {
    return this.entries.size;
  }

  keys(): Value[] {
    return Array.from(this.entries.values(), ([key]) => key);
  }

  find(key: Value): Value | undefined {
    return this.entries.get(scalarKey(key))?.[1];
  }

  set(key: Value, value: Value): void {
    this.entries.set(scalarKey(key), [key, value]);
  }
}

export class Optional {
  static readonly none = new Optional(undefined);
  readonly kind = "optional";
  readonly value: Value | undefined;

  constructor(value: Value | undefined) {
    this.value = value;
  }
}

export class TypeValue {
  readonly kind = "type";
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

/** A value of one of Kubernetes' libraries. Two are equal if their identities are. */
export class Opaque<Data> {
  readonly kind: OpaqueKind;
  readonly data: Data;
  readonly identity: string;

  constructor(kind: OpaqueKind, data: Data, identity: string) {
    this.kind = kind;
    this.data = data;
    this.identity = identity;
  }
}

const PRIMITIVE_KINDS = { boolean: "bool", bigint: "int", number: "double", string: "string" } as const;

export function kindOf(value: Value): Kind {
  if (typeof value !== "object") return PRIMITIVE_KINDS[typeof value as keyof typeof PRIMITIVE_KINDS];
  if (value === null) return "null";
  return value instanceof Uint8Array ? "bytes" : value instanceof Time ? "timestamp" : value.kind;
}

const RUNTIME_NAMES: Partial<Record<Kind, string>> = {
  null: "null_type",
  optional: "optional_type",
  duration: "google.protobuf.Duration",
  timestamp: "google.protobuf.Timestamp",
};

export function runtimeName(kind: Kind): string {
  return RUNTIME_NAMES[kind] ?? kind;
}

/** 1 for a value that has no size. */
export function sizeOf(value: Value): number {
  if (typeof value === "string") return countCodePoints(value);
  if (value instanceof Optional) return sizeOf(value.value ?? null);
  if (value instanceof List) return value.items.length;
  return value instanceof Mapping ? value.size : value instanceof Uint8Array ? value.length : 1;
}

function textLength(value: Value | undefined): number {
  if (typeof value === "string" || value instanceof Uint8Array) return value.length;
  if (value instanceof Opaque) return value.identity.length;
  return value instanceof Optional ? textLength(value.value) : 0;
}

/** How much text or how many bytes there are to read in some values, without looking into lists and maps. */
export const textLengthOf = (values: readonly Value[]): number =>
  values.reduce<number>((sum, value) => sum + textLength(value), 0);

function numberIn(value: Value): bigint | number | undefined {
  if (value instanceof Uint) return value.value;
  return typeof value === "bigint" || typeof value === "number" ? value : undefined;
}

function compareAcrossTypes(a: bigint | number, b: bigint | number): number {
  if (typeof a === "bigint" && typeof b === "bigint") return compareBigInts(a, b);
  return compareNumbers(Number(a), Number(b));
}

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const at = a.findIndex((byte, index) => byte !== b[index]);
  return at < 0 ? a.length - b.length : a[at]! - (b[at] ?? -1);
}

export function compare(a: Value, b: Value, budget: Budget): number {
  budget.scanText(Math.min(textLength(a), textLength(b)));
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== undefined && y !== undefined) {
    const order = compareAcrossTypes(x, y);
    return Number.isNaN(order) ? fail("NaN values cannot be ordered") : order;
  }
  if (kindOf(a) !== kindOf(b)) return noOverload();
  if (typeof a === "string") return compareText(a, b as string);
  if (typeof a === "boolean") return Number(a) - Number(b);
  if (a instanceof Uint8Array) return compareBytes(a, b as Uint8Array);
  return a instanceof Duration || a instanceof Time
    ? compareBigInts(a.nanoseconds, (b as Time).nanoseconds)
    : noOverload();
}

function equalLists({ items, identify }: List, other: List, budget: Budget): boolean {
  if (items.length !== other.items.length) return false;
  budget.charge(items.length);
  const byIdentity = identify && new Map(items.map((item) => [identify(item, true, budget), item]));
  return other.items.every((item, index) => {
    const partner = identify ? byIdentity!.get(identify(item, false, budget)) : items[index];
    return partner !== undefined && equal(partner, item, budget);
  });
}

/** Values of different kinds are unequal, except numbers. */
export function equal(a: Value, b: Value, budget: Budget): boolean {
  budget.scanText(textLength(a));
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== undefined && y !== undefined) return compareAcrossTypes(x, y) === 0;
  if (typeof a !== "object" || a === null || kindOf(a) !== kindOf(b)) return a === b;
  if (a instanceof List) return equalLists(a, b as List, budget);
  if (a instanceof Mapping) return a.equals(b as Mapping, budget);
  if (a instanceof Optional) {
    const { value } = b as Optional;
    return a.value === undefined || value === undefined ? a.value === value : equal(a.value, value, budget);
  }
  return a instanceof Opaque || a instanceof TypeValue ? scalarKey(a) === scalarKey(b) : compare(a, b, budget) === 0;
}
