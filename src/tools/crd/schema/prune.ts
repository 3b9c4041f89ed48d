// What the server does to a value before it checks it. All of it happens in place.
import { didYouMean, suggestChoice, type Hint } from "../../../base/diagnostics/suggest.js";
import { copyData, isContainer, isMap, setOwn, type DataMap } from "../../../base/values/data.js";
import { perObject } from "../../../base/values/memo.js";
import { fieldOf, propertyOf, type Schema } from "../../../dialects/openapi/schema.js";
import { text } from "../../../rules/fields.js";
import { decodeAsServer } from "../decoding.js";
import { noFaults, unknownField, type Fault, type Faults } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import { METADATA, RESOURCE_FIELDS } from "../metadata.js";

function decodeResourceFields(object: DataMap, path: FieldPath, faults: Faults): void {
  for (const key of RESOURCE_FIELDS.filter((name) => Object.hasOwn(object, name))) {
    const isMetadata = key === "metadata";
    // A null kind is no text, where a null elsewhere is the empty one.
    const value = object[key] ?? (isMetadata ? null : false);
    object[key] = decodeAsServer(isMetadata ? METADATA : text, value, path.child(key), faults);
  }
}

/** A hint compares a name with every known one, which adds up. */
const MOST_HINTS = 100;

function unknownHint(key: string, schema: Schema, isResource: boolean): Hint | undefined {
  const known = Object.keys(schema.properties ?? {});
  if (isResource) return didYouMean(key, [...known, ...RESOURCE_FIELDS]) ?? suggestChoice(key, known);
  if (known.length > 0) return suggestChoice(key, known);
  if (schema.type && schema.type !== "object") {
    return `the schema wants a value of type ${schema.type} here, not an object`;
  }
  return "the schema declares no fields here; `x-kubernetes-preserve-unknown-fields: true` would allow any";
}

export interface Pruned {
  readonly unknown: Fault[];
  /** Unknown fields and wrong types in the `apiVersion`, `kind` and `metadata` of resources. */
  readonly inResourceFields: Fault[];
}

/** Removes the fields that the schema does not know, and decodes the metadata of each resource. */
export function prune(root: unknown, rootSchema: Schema, isResource: boolean, from: FieldPath): Pruned {
  const [unknown, decoding] = [[] as Fault[], noFaults()];
  // The server spells a map's key with a dot for an unknown field, but in brackets on the way to metadata.
  const visit = (
    value: unknown,
    schema: Schema,
    path: FieldPath,
    bracketed: FieldPath,
    isInPreservedList: boolean,
  ): void => {
    const keepsUnknown = isInPreservedList || schema["x-kubernetes-preserve-unknown-fields"] === true;
    if (Array.isArray(value)) {
      value.forEach((item, index) =>
        visit(item, schema.items ?? {}, path.key(index), bracketed.key(index), keepsUnknown),
      );
    }
    if (!isMap(value)) return;
    const hasResourceFields = schema["x-kubernetes-embedded-resource"] ?? (isResource && value === root);
    if (hasResourceFields) decodeResourceFields(value, bracketed, decoding);
    for (const key of Object.keys(value)) {
      if (hasResourceFields && RESOURCE_FIELDS.includes(key)) continue;
      const property = propertyOf(schema, key);
      if (property || schema.additionalProperties !== undefined) {
        if (!isContainer(value[key])) continue;
        const inBrackets = property ? bracketed.child(key) : bracketed.key(key);
        visit(value[key], fieldOf(schema, key) ?? {}, path.child(key), inBrackets, false);
      } else if (!keepsUnknown) {
        const hint = unknown.length < MOST_HINTS ? unknownHint(key, schema, hasResourceFields) : undefined;
        unknown.push(unknownField(path.child(key), hint));
        delete value[key];
      }
    }
  };
  visit(root, rootSchema, from, from, false);
  return { unknown, inResourceFields: decoding.errors };
}

/** A field that may not be null and has no default counts as absent. A list's item never does. */
export function dropNulls(value: unknown, schema: Schema): void {
  if (Array.isArray(value) && schema.items) for (const item of value) dropNulls(item, schema.items);
  if (!isMap(value)) return;
  for (const key of Object.keys(value)) {
    const field = fieldOf(schema, key);
    if (!field) continue;
    if (value[key] === null && !field.nullable && field.default === undefined) delete value[key];
    else dropNulls(value[key], field);
  }
}

const propertiesWithDefaults = perObject(({ properties = {} }: Schema) =>
  Object.entries(properties).filter(([, property]) => property.default !== undefined),
);

/** Gives the value back, or the default that takes its place. `onDefault` hears of each default before it is copied. */
export function applyDefaults(given: unknown, schema: Schema, onDefault: (value: unknown) => void): unknown {
  let value = given;
  if (schema.default !== undefined && (given === undefined || (given === null && !schema.nullable))) {
    onDefault(schema.default);
    value = copyData(schema.default);
  }
  if (Array.isArray(value) && schema.items) {
    for (const [index, item] of value.entries()) value[index] = applyDefaults(item, schema.items, onDefault);
  }
  if (!isMap(value)) return value;
  for (const key of Object.keys(value)) {
    const field = fieldOf(schema, key);
    const filled = field && applyDefaults(value[key], field, onDefault);
    if (field && filled !== value[key]) setOwn(value, key, filled);
  }
  for (const [key, property] of propertiesWithDefaults(schema)) {
    if (!Object.hasOwn(value, key)) setOwn(value, key, applyDefaults(undefined, property, onDefault));
  }
  return value;
}
