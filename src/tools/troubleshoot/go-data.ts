// Troubleshoot's templates see Go structs: fields go by their Go names, an absent one is empty, and an unknown one is
// an error.
import { isMap, own, refuseRemovedWithin, type DataMap } from "../../base/values/data.js";
import { lazy, perObject } from "../../base/values/memo.js";
import { Removed } from "../../base/values/removed.js";
import { capitalize } from "../../base/values/text.js";
import { parseTime, Time } from "../../base/values/time.js";
import { YEAR_ONE } from "../../dialects/go/time.js";
import { goInt, GoStruct } from "../../dialects/template/index.js";
import { T, type Type } from "../../eval/types.js";

class RecordStruct extends GoStruct {
  readonly typeName: string;
  private readonly fields: DataMap;

  constructor(typeName: string, fields: DataMap, text?: () => string) {
    super();
    this.typeName = typeName;
    this.fields = fields;
    if (text) this.string = text;
  }

  fieldNames(): string[] {
    return Object.keys(this.fields);
  }

  field(name: string): unknown {
    return name === "String" && this.string ? this.string() : own(this.fields, name);
  }
}

/** A struct with just these fields. `text` is its `String` method. */
export function goRecord(typeName: string, fields: DataMap, text?: () => string): GoStruct {
  return new RecordStruct(typeName, fields, text);
}

/**
 * Go's types by name, each as its fields: `Name` is a string, `Name:type` has that type, and `+Name` is an embedded
 * struct. `Name=key` gives the JSON key where it is not the name in another case; `=` alone is the same object. A type
 * is `bool`, `int`, `int32`, `int64`, `time`, `map`, `[]type`, `*type`, a struct of the table, or `any` for a struct
 * whose fields are not listed.
 */
export type StructTable = Readonly<Record<string, string>>;

interface GoField {
  readonly type: string;
  /** The keys that lead to it. */
  readonly path: readonly string[];
}

const FIELD = /(\+)?(\w+)(?:=(\w*))?(?::(\S+))?/g;

const layoutsOf = perObject((_table: StructTable) => new Map<string, ReadonlyMap<string, GoField>>());

function layoutOf(table: StructTable, struct: string): ReadonlyMap<string, GoField> {
  const known = layoutsOf(table);
  if (known.has(struct)) return known.get(struct)!;
  const fields = new Map<string, GoField>();
  for (const [, embedded, name = "", key = name, type] of table[struct]!.matchAll(FIELD)) {
    const path = key ? [key] : [];
    fields.set(name, { type: type ?? (embedded ? name : "string"), path });
    for (const [inner, field] of embedded ? layoutOf(table, name) : []) {
      fields.set(inner, { ...field, path: [...path, ...field.path] });
    }
  }
  known.set(struct, fields);
  return fields;
}

function inAnyCase(data: unknown, key: string): unknown {
  if (!isMap(data)) return undefined;
  const usual = key.charAt(0).toLowerCase() + key.slice(1);
  if (Object.hasOwn(data, usual)) return data[usual];
  const lower = key.toLowerCase();
  return own(data, Object.keys(data).find((other) => other.toLowerCase() === lower) ?? key);
}

function typed(table: StructTable, type: string, data: unknown): unknown {
  // Whether it may be shown is up to the template.
  if (data instanceof Removed) return data;
  if (type.startsWith("*")) return data == null ? null : typed(table, type.slice(1), data);
  if (type.startsWith("[]")) return Array.isArray(data) ? data.map((item) => typed(table, type.slice(2), item)) : [];
  if (type === "int" || type === "int32" || type === "int64") {
    return goInt(Number.isInteger(data) ? (data as number) : 0, type);
  }
  if (type === "time") return (typeof data === "string" && parseTime(data)) || new Time(YEAR_ONE);
  if (type === "string" || type === "bool" || type === "map") return data ?? { string: "", bool: false, map: {} }[type];
  if (type !== "any" || isMap(data) || data == null) return new ObjectStruct(table, type, data);
  return Array.isArray(data) ? typed(table, "[]any", data) : data;
}

class ObjectStruct extends GoStruct {
  readonly typeName: string;
  private readonly table: StructTable;
  private readonly data: unknown;

  constructor(table: StructTable, typeName: string, data: unknown) {
    super();
    this.table = table;
    this.typeName = typeName;
    this.data = data;
  }

  fieldNames(): string[] {
    if (this.typeName !== "any") return [...layoutOf(this.table, this.typeName).keys()];
    return Object.keys(this.data ?? {}).map(capitalize);
  }

  field(name: string): unknown {
    if (this.typeName === "any") return typed(this.table, "any", inAnyCase(this.data, name) ?? "");
    const field = layoutOf(this.table, this.typeName).get(name);
    return field && typed(this.table, field.type, field.path.reduce(inAnyCase, this.data));
  }

  override json(): unknown {
    refuseRemovedWithin(this.data);
    return this.data ?? {};
  }
}

/** An object as the struct that Go would decode it to. Nothing is copied until a template asks. */
export function goObject(table: StructTable, struct: string, data: unknown): GoStruct {
  return new ObjectStruct(table, struct, data);
}

/** The field names of a struct, for lint and the docs. They are worked out when first asked for. */
export function shapeOf(table: StructTable, type: string): Type {
  if (type.startsWith("*")) return shapeOf(table, type.slice(1));
  if (type.startsWith("[]")) return T.list(shapeOf(table, type.slice(2)));
  if (!Object.hasOwn(table, type)) return T.any;
  const fields = lazy(() =>
    Object.fromEntries([...layoutOf(table, type)].map(([name, field]) => [name, shapeOf(table, field.type)])),
  );
  return {
    kind: "map",
    get fields() {
      return fields();
    },
  };
}
