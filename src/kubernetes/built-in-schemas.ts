import { lazy, remembered } from "../base/values/memo.js";
import type { Schema } from "../dialects/openapi/schema.js";
import type { GroupKind } from "./object-name.js";
import { parseMembers, type Member } from "./schema-members.js";
import { SCHEMA_TABLE } from "./schema-table.js";
import { CONDITION_STATUSES, CONDITION_TYPES, ENUMS, USUAL_VALUES } from "./schema-words.js";

export interface VersionSchema {
  readonly version: string;
  readonly schema: Schema;
  /** The newest release no longer serves this version. */
  readonly isRemoved: boolean;
}

const SCALARS: Readonly<Record<string, Schema>> = {
  string: { type: "string" },
  byte: { type: "string", format: "byte" },
  time: { type: "string", format: "date-time" },
  microTime: { type: "string", format: "date-time-micro" },
  boolean: { type: "boolean" },
  int32: { type: "integer", format: "int32" },
  int64: { type: "integer", format: "int64" },
  double: { type: "number", format: "double" },
  quantity: { "x-kubernetes-int-or-string": true, format: "quantity" },
  intOrString: { "x-kubernetes-int-or-string": true },
  anyObject: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  any: { "x-kubernetes-preserve-unknown-fields": true },
};

const namedSchemas = new Map<string, Schema>();

/** Its properties are made on first use, since some types hold themselves. */
function objectSchema(makeProperties: () => Record<string, Schema>): Schema {
  const properties = lazy(makeProperties);
  return {
    type: "object",
    get properties() {
      return properties();
    },
  };
}

function schemaOf(type: string): Schema {
  if (type.startsWith("[]")) return { type: "array", items: schemaOf(type.slice(2)) };
  if (type.startsWith("{}")) return { type: "object", additionalProperties: schemaOf(type.slice(2)) };
  if (type.startsWith("=")) return { type: "string", enum: type.slice(1).split("|") };
  return SCALARS[type] ?? remembered(namedSchemas, type, () => objectSchema(() => propertiesOf(type)));
}

function propertiesOf(type: string): Record<string, Schema> {
  const owner = type.slice(type.lastIndexOf(".") + 1);
  const fields = parseMembers(SCHEMA_TABLE.types[type]!);
  return Object.fromEntries(fields.map((field) => [field.name, fieldSchema(owner, field)]));
}

function fieldSchema(owner: string, { name, type, isRemoved }: Member): Schema {
  const schema = withWords(schemaOf(type), owner, name);
  if (!isRemoved) return schema;
  // A spread would make the properties of a named type at once.
  return Object.defineProperties({ "x-removed": true }, Object.getOwnPropertyDescriptors(schema));
}

/** Adds what the OpenAPI does not say about a field's words. */
function withWords(schema: Schema, owner: string, field: string): Schema {
  const { items } = schema;
  if (items) {
    const item = field === "conditions" ? conditionSchema(items, owner) : withWords(items, owner, field);
    return { ...schema, items: item };
  }
  const [closed, usual] = [ENUMS[`${owner}.${field}`], USUAL_VALUES[`${owner}.${field}`]];
  if (closed) return { ...schema, enum: [...(schema.enum ?? []), ...closed] };
  return usual ? { ...schema, "x-usual-values": usual } : schema;
}

/** Many kinds share one type of condition, and each has its own standard ones. */
function conditionSchema({ properties }: Schema, owner: string): Schema {
  const usual = CONDITION_TYPES[owner];
  const type: Schema = { type: "string", ...(usual && { "x-usual-values": usual }) };
  return { type: "object", properties: { ...properties, type, status: { type: "string", enum: CONDITION_STATUSES } } };
}

/** The schema of each version of a built-in kind, newest first. A kind that is not built in has none. */
export function builtInSchemas({ group, kind }: GroupKind): readonly VersionSchema[] {
  const versions = parseMembers(SCHEMA_TABLE.kinds[`${group}/${kind}`] ?? "");
  return versions.map(({ name, type, isRemoved }) => ({ version: name, schema: schemaOf(type), isRemoved }));
}

/** The schema of every object's `metadata`. */
export function objectMetaSchema(): Schema {
  return schemaOf("meta.v1.ObjectMeta");
}

export const builtInKinds = lazy((): readonly GroupKind[] =>
  Object.keys(SCHEMA_TABLE.kinds).map((key) => {
    const [group, kind] = key.split("/");
    return { group: group!, kind: kind! };
  }),
);
