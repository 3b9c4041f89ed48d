import type { Budget } from "../../../base/values/budget.js";
import { own, type DataMap } from "../../../base/values/data.js";
import { Duration } from "../../../base/values/duration.js";
import { compareText } from "../../../base/values/text.js";

/**
 * A Go value. A JavaScript number is a `float64`. `undefined` is what a missing key gives, and `null` is a nil that a
 * map or list holds: a field of the first is missing too, while a field of the second is an error.
 */
export type Value = undefined | null | boolean | string | number | Int | List | Dict | GoStruct | NilPointer;

export type IntType = "int" | "int32" | "int64" | "uint8" | "uint64" | "time.Duration";

export class Int {
  readonly value: bigint;
  readonly type: IntType;

  constructor(value: bigint, type: IntType) {
    this.value = value;
    this.type = type;
  }

  toString(): string {
    return String(this.type === "time.Duration" ? new Duration(this.value) : this.value);
  }
}

/** An integer of a stated Go type, for data in which it is not the `int64` that a plain whole number becomes. */
export const goInt = (value: number | bigint, type: IntType = "int"): Int => new Int(BigInt(value), type);

export const int64 = (value: bigint): Int => new Int(BigInt.asIntN(64, value), "int64");

export type ListType = "[]interface {}" | "[]string" | "[]int" | "[][]interface {}";

export class List {
  readonly items: Value[];
  readonly type: ListType;
  /** A nil list prints as an empty one, but is null in JSON. */
  readonly isNil: boolean;

  constructor(items: Value[], type: ListType = "[]interface {}", nilIfEmpty = false) {
    this.items = items;
    this.type = type;
    this.isNil = nilIfEmpty && items.length === 0;
  }
}

export type DictType = "map[string]interface {}" | "map[string]string";

/** In place. */
export function sortTexts(texts: string[], budget: Budget): string[] {
  return texts.sort((a, b) => {
    budget.charge(1 + (Math.min(a.length, b.length) >> 4));
    return compareText(a, b);
  });
}

/** A map. Values are never `undefined`, which stands for an absent key. */
export class Dict {
  readonly type: DictType;
  private readonly stored: Map<string, Value>;

  constructor(stored = new Map<string, Value>(), type: DictType = "map[string]interface {}") {
    this.stored = stored;
    this.type = type;
  }

  /** To read or to change. */
  get entries(): Map<string, Value> {
    return this.stored;
  }

  get(key: string): Value {
    return this.stored.get(key);
  }

  sortedKeys(budget: Budget): string[] {
    return sortTexts([...this.entries.keys()], budget);
  }
}

/** What a missing value becomes for a parameter that takes a map. Nothing may be put in it. */
export const NIL_DICT: Dict = new Dict();

/** A map of the caller's data. Values are converted when they are first read, and changes go to our copies alone. */
export class DataDict extends Dict {
  private unread: DataMap | undefined;
  private readonly enter: (data: unknown) => Value;

  constructor(data: DataMap, enter: (data: unknown) => Value) {
    super();
    this.unread = data;
    this.enter = enter;
  }

  override get entries(): Map<string, Value> {
    const { unread } = this;
    const stored = super.entries;
    if (!unread) return stored;
    for (const key of Object.keys(unread)) {
      if (unread[key] !== undefined && !stored.has(key)) stored.set(key, this.enter(unread[key]));
    }
    this.unread = undefined;
    return stored;
  }

  override get(key: string): Value {
    if (!this.unread) return super.get(key);
    const data = own(this.unread, key);
    if (typeof data !== "object") return data === undefined ? undefined : this.enter(data);
    let value = super.get(key);
    if (value === undefined) super.entries.set(key, (value = this.enter(data)));
    return value;
  }
}

/** A Go struct in the data. It is always true, and a name that it lacks is an error. */
export abstract class GoStruct {
  /** As Go names the type: `v1.Pod`. */
  abstract readonly typeName: string;

  /** The fields in Go's order, for printing the whole struct and for "did you mean". */
  abstract fieldNames(): readonly string[];

  /**
   * A field by its Go name, as render data: `null` is a nil pointer, and `undefined` means that there is no such name.
   * A method without parameters is just its result; any other is a `TemplateFunction`.
   */
  abstract field(name: string): unknown;

  /** Go's `String` method, which printing uses. */
  string?(): string;

  /** What `toJson` and `toYaml` write, if that is not the fields by their Go names. */
  json?(): unknown;
}

/** As much as a time takes to be laid out. */
const STRUCT_TEXT_STEPS = 50;

/** What a struct's `String` method gives, if it has one. */
export function structText(struct: GoStruct, budget: Budget): string | undefined {
  const text = struct.string?.();
  if (text !== undefined) budget.charge(STRUCT_TEXT_STEPS + (text.length >> 4));
  return text;
}

/** A struct's field that points to nothing. Unlike a nil in a map, it prints as `<nil>` and never turns missing. */
export class NilPointer {
  readonly type = "nil pointer";
}

export const NIL_POINTER: NilPointer = new NilPointer();

export function typeOf(value: Value): string {
  if (typeof value === "string") return "string";
  if (typeof value === "number") return "float64";
  if (typeof value === "boolean") return "bool";
  if (value == null) return "<nil>";
  return value instanceof GoStruct ? value.typeName : value.type;
}

export function kindOf(value: Value): string {
  if (value == null) return "invalid";
  if (value instanceof List) return "slice";
  if (value instanceof Dict) return "map";
  if (value instanceof GoStruct) return value.typeName.startsWith("*") ? "ptr" : "struct";
  if (value instanceof NilPointer) return "ptr";
  return typeOf(value).replace("time.Duration", "int64");
}

/** For a message: "a string", "an int64", "a missing value". */
export function describe(value: Value): string {
  if (value == null) return value === null ? "null" : "a missing or null value";
  const name = value instanceof List ? "list" : value instanceof Dict ? "map" : typeOf(value);
  return `${name.startsWith("i") ? "an" : "a"} ${name}`;
}

export function isTrue(value: Value): boolean {
  if (typeof value !== "object") return Boolean(value) || Number.isNaN(value);
  if (value instanceof Int) return value.value !== 0n;
  if (value instanceof List) return value.items.length > 0;
  if (value instanceof Dict) return value.entries.size > 0;
  return value instanceof GoStruct;
}

export function isNil(value: Value): boolean {
  return value == null || value === NIL_POINTER || value === NIL_DICT || (value instanceof List && value.isNil);
}
