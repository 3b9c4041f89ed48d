import { isMap, type DataMap } from "../../../base/values/data.js";
import { valuesOf, type Rule, type Schema } from "../../../dialects/openapi/schema.js";
import { declaredBy, flag, listOf, mapOf, scalar, text, type Field } from "../../../rules/fields.js";
import { anything, float, int64, lenient, struct } from "../decoding.js";
import type { FieldPath } from "../field-path.js";

export const SCHEMA_TYPES = ["array", "boolean", "integer", "number", "object", "string"];

export const SCHEMA: Field<DataMap> = {
  label: "object",
  read(node, reader) {
    const schema = KEYWORDS.read(node, reader);
    if (Array.isArray(schema.items) && schema.items.length > 0) schema.itemList = true;
    if (schema.items !== undefined && !isMap(schema.items)) delete schema.items;
    return schema;
  },
};

const NESTED = lenient(SCHEMA);
const FLAG = scalar("boolean", "boolean or JSON schema", false, ({ value }) =>
  typeof value === "boolean" ? value : undefined,
);
const SCHEMA_OR_FLAG = declaredBy<unknown>(({ value }) => (isMap(value) ? NESTED : FLAG));

const KEYWORDS: Field<DataMap> = struct(
  {
    id: text,
    $schema: text,
    description: text,
    title: text,
    type: { ...text, words: SCHEMA_TYPES },
    format: text,
    nullable: flag,
    enum: listOf(anything),
    minimum: float,
    maximum: float,
    exclusiveMinimum: flag,
    exclusiveMaximum: flag,
    multipleOf: float,
    minLength: int64,
    maxLength: int64,
    pattern: text,
    items: { ...declaredBy(({ value }) => (isMap(value) ? NESTED : anything)), label: "object" },
    minItems: int64,
    maxItems: int64,
    uniqueItems: flag,
    properties: mapOf(SCHEMA),
    required: listOf(text),
    minProperties: int64,
    maxProperties: int64,
    allOf: listOf(SCHEMA),
    anyOf: listOf(SCHEMA),
    oneOf: listOf(SCHEMA),
    not: SCHEMA,
    patternProperties: mapOf(SCHEMA),
    definitions: mapOf(SCHEMA),
    dependencies: anything,
    externalDocs: struct({ description: text, url: text }),
    "x-kubernetes-embedded-resource": flag,
    "x-kubernetes-int-or-string": flag,
    "x-kubernetes-list-map-keys": listOf(text),
    "x-kubernetes-validations": listOf(
      struct(
        { rule: text, message: text, messageExpression: text, fieldPath: text },
        { reason: text, optionalOldSelf: flag },
      ),
    ),
  },
  {
    $ref: text,
    default: anything,
    example: anything,
    additionalProperties: SCHEMA_OR_FLAG,
    additionalItems: SCHEMA_OR_FLAG,
    "x-kubernetes-preserve-unknown-fields": flag,
    "x-kubernetes-list-type": text,
    "x-kubernetes-map-type": text,
  },
);

export interface Child {
  readonly schema: Schema;
  readonly path: FieldPath;
  readonly role: "property" | "items" | "values" | "branch";
  /** A property's name. */
  readonly name?: string | undefined;
}

/** The nodes that describe the parts of a value. */
export function partsOf(parent: Schema, path: FieldPath): Child[] {
  const parts: Child[] = [];
  const { properties, items } = parent;
  const values = valuesOf(parent);
  if (properties) {
    const listPath = path.child("properties");
    for (const name of Object.keys(properties)) {
      parts.push({ schema: properties[name]!, path: listPath.key(name), role: "property", name });
    }
  }
  if (items) parts.push({ schema: items, path: path.child("items"), role: "items" });
  if (values) parts.push({ schema: values, path: path.child("additionalProperties"), role: "values" });
  return parts;
}

export const hasBranches = ({ allOf, anyOf, oneOf, not }: Schema): boolean => !!(allOf ?? anyOf ?? oneOf ?? not);

/** The nodes of `allOf`, `anyOf`, `oneOf` and `not`, which describe the same value again. */
export function branchesOf(parent: Schema, path: FieldPath): Child[] {
  const branches: Child[] = [];
  if (!hasBranches(parent)) return branches;
  for (const keyword of ["allOf", "anyOf", "oneOf"] as const) {
    parent[keyword]?.forEach((schema, index) =>
      branches.push({ schema, path: path.child(keyword).key(index), role: "branch" }),
    );
  }
  if (parent.not) branches.push({ schema: parent.not, path: path.child("not"), role: "branch" });
  return branches;
}

/** The CEL rules at and below a node. */
export function rulesIn(schema: Schema, path: FieldPath): { rule: Rule; path: FieldPath }[] {
  const own = schema["x-kubernetes-validations"] ?? [];
  return [
    ...own.map((rule, index) => ({ rule, path: path.child("x-kubernetes-validations").key(index) })),
    ...partsOf(schema, path).flatMap((part) => rulesIn(part.schema, part.path)),
  ];
}
