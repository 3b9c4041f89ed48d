// What the server forbids in a schema's node, whether or not the schema is structural.
import { trimSpace } from "../../../dialects/go/strings.js";
import { propertyOf, type Rule, type Schema } from "../../../dialects/openapi/schema.js";
import { forbidden, invalid, notSupported, required, type Fault } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import { SCHEMA_TYPES } from "./model.js";
import { resolveFieldPath } from "./resolve-path.js";
import { wrongSchemaType } from "./structural.js";

const UNSUPPORTED = ["id", "additionalItems", "patternProperties", "definitions", "dependencies", "$ref"];
const LIST_TYPES = ["atomic", "set", "map"];
const MAP_TYPES = ["atomic", "granular"];
const RULE_REASONS = ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];
const LIST_TYPE = "x-kubernetes-list-type";
const MAP_TYPE = "x-kubernetes-map-type";
const MAP_KEYS = "x-kubernetes-list-map-keys";

/** With such a node anywhere, the server cannot even ask whether the schema is structural. */
export function isBeyondStructural(schema: Schema): boolean {
  return "itemList" in schema || "$schema" in schema || UNSUPPORTED.some((keyword) => keyword in schema);
}

function* checkMapList(schema: Schema, path: FieldPath): Generator<Fault> {
  const { items, [MAP_KEYS]: keys = [] } = schema;
  const itemsPath = path.child("items");
  if (keys.length === 0) yield required(path.child(MAP_KEYS), `must not be empty if ${LIST_TYPE} is map`);
  if (schema.itemList) yield invalid(itemsPath, undefined, `must only have a single schema if ${LIST_TYPE} is map`);
  else if (!items) yield required(itemsPath, `must have a schema if ${LIST_TYPE} is map`);
  if (!items) return;
  const isObject = items.type === "object";
  if (!isObject) {
    yield invalid(itemsPath.child("type"), items.type ?? "", `must be object if parent array's ${LIST_TYPE} is map`);
  }
  const seen = new Set<string>();
  for (const key of keys) {
    const property = propertyOf(items, key);
    if (isObject && !property) {
      yield invalid(path.child(MAP_KEYS), keys, "entries must all be names of item properties");
    }
    if (isObject && seen.has(key)) yield invalid(path.child(MAP_KEYS), keys, "must not contain duplicate entries");
    seen.add(key);
    if (!property) continue;
    const here = itemsPath.child("properties").key(key);
    if (isObject && (property.type === "array" || property.type === "object")) {
      yield invalid(here.child("type"), "object", `must be a scalar type if parent array's ${LIST_TYPE} is map`);
    }
    const because = `this property is in ${MAP_KEYS}, so it`;
    if (property.default === undefined && !items.required?.includes(key)) {
      yield required(here.child("default"), `${because} must have a default or be a required property`);
    }
    if (property.nullable) yield forbidden(here.child("nullable"), `${because} cannot be nullable`);
  }
}

function isAtomic(schema: Schema): boolean {
  if (schema.type === "object") return schema[MAP_TYPE] === "atomic";
  return schema.type !== "array" || (schema[LIST_TYPE] ?? "atomic") === "atomic";
}

function* checkListType(schema: Schema, listType: string, path: FieldPath): Generator<Fault> {
  const { items = {} } = schema;
  if (schema.type !== "array") {
    yield wrongSchemaType(schema, path, `must be array if ${LIST_TYPE} is specified`);
  } else if (listType === "set") {
    const keyword = items.type === "object" ? MAP_TYPE : LIST_TYPE;
    const detail = `must be atomic as item of a list with ${LIST_TYPE}=set`;
    if (!isAtomic(items)) yield invalid(path.child("items").child(keyword), items[LIST_TYPE] ?? null, detail);
  }
  if (!LIST_TYPES.includes(listType)) yield notSupported(path.child(LIST_TYPE), listType, LIST_TYPES);
  if (listType === "map") yield* checkMapList(schema, path);
  if (items.nullable && (listType === "set" || listType === "map")) {
    yield forbidden(path.child("items").child("nullable"), `cannot be nullable when ${LIST_TYPE} is ${listType}`);
  }
}

function* checkRuleFields(rule: Rule, schema: Schema, path: FieldPath): Generator<Fault> {
  const { message = "", messageExpression, reason, fieldPath } = rule;
  const [expression, shown] = [trimSpace(rule.rule ?? ""), trimSpace(message)];
  const hasBreak = (text: string): boolean => /[\r\n]/.test(text);
  if (!expression) yield required(path.child("rule"), "rule is not specified");
  else if (message && !shown) yield invalid(path.child("message"), message, "must be non-empty if specified");
  else if (hasBreak(shown)) yield invalid(path.child("message"), message, "must not contain line breaks");
  else if (hasBreak(expression) && !shown) {
    yield required(path.child("message"), "message must be specified if rule contains line breaks");
  }
  if (messageExpression && !trimSpace(messageExpression)) {
    yield required(path.child("messageExpression"), "messageExpression must be non-empty if specified");
  }
  if (reason !== undefined && !RULE_REASONS.includes(reason)) {
    yield notSupported(path.child("reason"), reason, RULE_REASONS);
  }
  if (!fieldPath) return;
  const refuse = (detail: string): Fault => invalid(path.child("fieldPath"), fieldPath, detail);
  if (!trimSpace(fieldPath)) yield refuse("must be non-empty if specified");
  if (hasBreak(fieldPath)) yield refuse("must not contain line breaks");
  if (typeof resolveFieldPath(fieldPath, schema) === "string") yield refuse("must be a valid path");
}

export function* checkRestrictions(schema: Schema, path: FieldPath): Generator<Fault> {
  const { type, additionalProperties, [LIST_TYPE]: listType, [MAP_TYPE]: mapType } = schema;
  if (type && !SCHEMA_TYPES.includes(type)) yield notSupported(path.child("type"), type, SCHEMA_TYPES);
  if (type === "null") {
    yield forbidden(path.child("type"), "type cannot be set to null, use nullable as an alternative");
  }
  for (const keyword of UNSUPPORTED) {
    if (keyword in schema) yield forbidden(path.child(keyword), `${keyword} is not supported`);
  }
  if (schema.itemList) yield forbidden(path.child("items"), "items must be a schema object and not an array");
  if (schema.properties && additionalProperties !== undefined && additionalProperties !== true) {
    yield forbidden(path.child("additionalProperties"), "additionalProperties and properties are mutual exclusive");
  }
  if (schema["x-kubernetes-preserve-unknown-fields"] === false) {
    yield invalid(path.child("x-kubernetes-preserve-unknown-fields"), false, "must be true or undefined");
  }
  if (mapType !== undefined) {
    if (type !== "object") yield wrongSchemaType(schema, path, `must be object if ${MAP_TYPE} is specified`);
    if (!MAP_TYPES.includes(mapType)) yield notSupported(path.child(MAP_TYPE), mapType, MAP_TYPES);
  }
  if (listType !== undefined) yield* checkListType(schema, listType, path);
  if (schema[MAP_KEYS] && listType !== "map") {
    const detail = `must be map if ${MAP_KEYS} is non-empty`;
    yield listType === undefined
      ? required(path.child(LIST_TYPE), detail)
      : invalid(path.child(LIST_TYPE), listType, detail);
  }
  for (const [index, rule] of schema["x-kubernetes-validations"]?.entries() ?? []) {
    yield* checkRuleFields(rule, schema, path.child("x-kubernetes-validations").key(index));
  }
}
