// The CEL type of a schema's node, with the sizes that the cost estimate needs.
import { lazy, remembered } from "../../base/values/memo.js";
import { utf8 } from "../../base/values/text.js";
import { propertyOf, valuesOf, type Schema } from "../openapi/schema.js";
import type { Kind, Type } from "./types.js";

/** The largest request, which bounds every size that a schema leaves open. */
export const REQUEST_BYTES = 3 * 2 ** 20;
const CONTENT_BYTES = REQUEST_BYTES - 2;

export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  "true false null in as break const continue else for function if import let loop package namespace return var void while".split(
    " ",
  ),
);

const ESCAPES = new Map(Object.entries({ __: "underscores", ".": "dot", "-": "dash", "/": "slash" }));
const UNESCAPES = new Map(Array.from(ESCAPES, ([plain, word]) => [word, plain]));

/** How a rule writes a property's name. Undefined for one that no rule can reach. */
export function escapeName(name: string): string | undefined {
  if (RESERVED_WORDS.has(name)) return `__${name}__`;
  return /^(?!\d)[\w./-]+$/.test(name)
    ? name.replaceAll(/__|[./-]/g, (plain) => `__${ESCAPES.get(plain)}__`)
    : undefined;
}

export function unescapeName(name: string): string {
  return name.includes("__") ? name.replaceAll(/__([a-z]+)__/g, (_, word) => UNESCAPES.get(word) ?? word) : name;
}

const TEXT: Schema = { type: "string" };
const asResources = new WeakMap<Schema, Schema>();

/**
 * Rules always see a resource's `apiVersion`, `kind` and names. They see more metadata only if all those are declared.
 */
export function asResource(schema: Schema): Schema {
  return remembered(asResources, schema, () => {
    const metadata = propertyOf(schema, "metadata") ?? {};
    const declared = [
      propertyOf(schema, "apiVersion"),
      propertyOf(schema, "kind"),
      propertyOf(metadata, "name"),
      propertyOf(metadata, "generateName"),
    ];
    const names = { type: "object", properties: { name: TEXT, generateName: TEXT } };
    const properties = { ...schema.properties, apiVersion: TEXT, kind: TEXT, metadata: names };
    return declared.every((field) => field?.type === "string") ? schema : { ...schema, properties };
  });
}

function sized(kind: Kind, minJsonSize: number, maxSize: number, ...params: Type[]): Type {
  return { kind, params, minJsonSize, maxSize: Math.max(0, Math.floor(maxSize)) };
}

function textType({ format, maxLength, enum: choices }: Schema): Type {
  if (format === "byte") return sized("bytes", 2, maxLength ?? CONTENT_BYTES);
  if (format === "duration") return sized("duration", 3, 32);
  if (format === "date") return sized("timestamp", 12, 12);
  if (format === "date-time") return sized("timestamp", 21, 32);
  // A character takes up to four bytes.
  if (maxLength !== undefined) return sized("string", 2, maxLength * 4);
  const longest = choices?.reduce<number>(
    (most, one) => Math.max(most, typeof one === "string" ? utf8(one).length : 0),
    0,
  );
  return sized("string", 2, longest ?? CONTENT_BYTES);
}

function fieldTypes({ properties = {} }: Schema): Map<string, Type> {
  const fields = new Map<string, Type>();
  for (const [name, property] of Object.entries(properties)) {
    const [type, escaped] = [typeOfSchema(property), escapeName(name)];
    if (type && escaped) fields.set(escaped, type);
  }
  return fields;
}

function objectType(schema: Schema): Type {
  let minJsonSize = 2;
  for (const name of new Set(schema.required)) {
    const property = propertyOf(schema, name);
    const type = property && property.default === undefined && typeOfSchema(property);
    if (type) minJsonSize += utf8(name).length + type.minJsonSize! + 4;
  }
  return { ...sized("object", minJsonSize, 0), fields: lazy(() => fieldTypes(schema)) };
}

function workOut(schema: Schema): Type | undefined {
  if (schema["x-kubernetes-int-or-string"]) return sized("dyn", 1, (schema.maxLength ?? CONTENT_BYTES / 4) * 4);
  switch (schema.type) {
    case "boolean":
      return sized("bool", 4, 0);
    case "integer":
      return sized("int", 1, 0);
    case "number":
      return sized("double", 1, 0);
    case "string":
      return textType(schema);
    case "array": {
      const item = schema.items && typeOfSchema(schema.items);
      return item && sized("list", 2, schema.maxItems ?? CONTENT_BYTES / (item.minJsonSize! + 1), item);
    }
    case "object": {
      const values = valuesOf(schema);
      if (!values) return objectType(schema);
      const value = typeOfSchema(values);
      const key = sized("string", 2, 0);
      return value && sized("map", 2, schema.maxProperties ?? CONTENT_BYTES / (value.minJsonSize! + 6), key, value);
    }
    default:
      return undefined;
  }
}

const types = new WeakMap<Schema, Type | undefined>();

/** Undefined for a node that rules cannot see: one without a type, or a list or map of such. */
export function typeOfSchema(given: Schema): Type | undefined {
  const schema = given["x-kubernetes-embedded-resource"] ? asResource(given) : given;
  return remembered(types, schema, () => workOut(schema));
}
