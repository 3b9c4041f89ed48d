// A resource's data as rules see it: typed by its schema.
import type { Budget } from "../../base/values/budget.js";
import { isMap, own, type DataMap } from "../../base/values/data.js";
import { dataKey, sameData } from "../../base/values/identity.js";
import { remembered } from "../../base/values/memo.js";
import { isNumeric, toDouble } from "../../base/values/number.js";
import { base64Bytes } from "../go/base64.js";
import { asInt64 } from "../go/wording.js";
import { parseDate, parseLenientDuration, parseTimestamp } from "../openapi/formats/time.js";
import { fieldOf, type Schema } from "../openapi/schema.js";
import { asResource, escapeName, unescapeName } from "./schema-types.js";
import {
  caught,
  fail,
  Failure,
  kindOf,
  List,
  Mapping,
  noOverload,
  Opaque,
  scalarKey,
  type Identify,
  type Value,
} from "./values.js";

/** Its fields are converted when a rule first reads them. */
export class DataObject extends Mapping {
  readonly data: DataMap;
  private readonly schema: Schema;
  private readonly budget: Budget;
  private readonly converted = new Map<string, Value | Failure>();
  private names: readonly string[] | undefined;

  constructor(data: DataMap, schema: Schema, budget: Budget) {
    super();
    this.data = data;
    this.schema = schema["x-kubernetes-embedded-resource"] ? asResource(schema) : schema;
    this.budget = budget;
  }

  get size(): number {
    return this.keys().length;
  }

  keys(): readonly string[] {
    return (this.names ??= Object.keys(this.data));
  }

  find(key: Value): Value | undefined {
    if (typeof key !== "string") return noOverload();
    const isObject = this.schema.properties !== undefined;
    const name = isObject ? unescapeName(key) : key;
    const [data, schema] = [own(this.data, name), fieldOf(this.schema, name)];
    if (!schema || data === undefined || (data === null && isObject)) return undefined;
    const value = remembered(this.converted, name, () => caught(() => toValue(data, schema, this.budget)));
    if (value instanceof Failure) throw value;
    return value;
  }

  /** Fields that rules cannot see count too, though only where both sides have them. */
  protected override agreesOn(key: string, other: Mapping, budget: Budget): boolean {
    if (fieldOf(this.schema, key)?.type || !(other instanceof DataObject)) return super.agreesOn(key, other, budget);
    if (!Object.hasOwn(other.data, key)) return !fieldOf(this.schema, key);
    return sameData(this.data[key], other.data[key], budget);
  }
}

function setKey(item: Value, budget: Budget): string {
  if (item instanceof DataObject) return dataKey(item.data, budget);
  const key = item instanceof List ? JSON.stringify(item.items.map((part) => setKey(part, budget))) : scalarKey(item);
  budget.charge(4);
  budget.buildText(key.length);
  return key;
}

/** The server keeps a set's own items as JSON, where a date is text and 1.0 an integer: so those never match. */
const identifyInSet: Identify = (item, isOwn, budget) => {
  const wasConverted = Number.isInteger(item) || ["duration", "timestamp", "bytes"].includes(kindOf(item));
  return (isOwn && wasConverted ? "json " : "") + setKey(item, budget);
};

/** The server looks keys up by their escaped names, and so misses one such as `namespace`. */
function identifyInMap(schema: Schema): Identify {
  const keys = schema["x-kubernetes-list-map-keys"]?.map((key) => escapeName(key) ?? key) ?? [];
  return (item, _, budget) =>
    dataKey(
      keys.map((key) => (item instanceof DataObject ? own(item.data, key) : null)),
      budget,
    );
}

function toList(data: readonly unknown[], schema: Schema, budget: Budget): List {
  const items = data.map((item) => toValue(item, schema.items ?? {}, budget));
  const listType = schema["x-kubernetes-list-type"];
  return new List(items, listType === "set" ? identifyInSet : listType === "map" ? identifyInMap(schema) : undefined);
}

function toText(text: string, { format }: Schema, budget: Budget): Value {
  if (format) budget.charge(text.length);
  const unreadable = (): never => fail(`Invalid ${format} formatted string ${text}`);
  if (format === "duration") return parseLenientDuration(text) ?? unreadable();
  if (format === "date") return parseDate(text) ?? unreadable();
  if (format === "date-time") return parseTimestamp(text) ?? unreadable();
  // The format wants standard base64, but rules read the URL alphabet: so a `+` or a `/` is an error here.
  if (format === "byte") return (/[+/]/.test(text) ? undefined : base64Bytes(text)) ?? unreadable();
  return text;
}

export function toValue(data: unknown, schema: Schema, budget: Budget): Value {
  const { type } = schema;
  budget.charge(1);
  if (data === null) return schema.nullable ? null : fail("invalid data, got null for schema with nullable=false");
  if (schema["x-kubernetes-int-or-string"]) {
    const value = typeof data === "string" ? data : asInt64(data);
    return value ?? fail("invalid data, expected XIntOrString value to be either a string or integer");
  }
  if (type === "object" && isMap(data)) return new DataObject(data, schema, budget);
  if (type === "array" && Array.isArray(data)) return toList(data, schema, budget);
  if (type === "string" && typeof data === "string") return toText(data, schema, budget);
  if (type === "boolean" && typeof data === "boolean") return data;
  if (type === "number" && isNumeric(data)) return toDouble(data);
  if (type === undefined) return new Opaque("untyped", data, dataKey(data, budget));
  return (type === "integer" ? asInt64(data) : undefined) ?? fail(`invalid data, expected ${type}`);
}
