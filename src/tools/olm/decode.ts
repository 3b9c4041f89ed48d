import type { KwhenError } from "../../base/diagnostics/error.js";
import { isContainer, isMap, own } from "../../base/values/data.js";
import type { PathSegment } from "../../base/yaml/node.js";

// Reads data as Kubernetes decodes it: a field that is missing or null is its type's zero, and a wrong type is an
// error. It works on plain data, because a cluster's objects have no `YamlNode`.

export type Complaint = (path: readonly PathSegment[], message: string, hint: string | undefined) => KwhenError;
export type Decoder<Value> = (value: unknown, path: readonly PathSegment[], complain: Complaint) => Value;
export type Decoded<Of> = Of extends Decoder<infer Value> ? Value : never;

function wrongType(wanted: string, value: unknown, path: readonly PathSegment[], complain: Complaint): KwhenError {
  const field = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  const hint = wanted === "text" && !isContainer(value) ? "put quotes around the value" : undefined;
  return complain(path, `\`${field.slice(1)}\` must be ${wanted}`, hint);
}

export const text: Decoder<string> = (value, path, complain) => {
  if (value == null || typeof value === "string") return value ?? "";
  throw wrongType("text", value, path, complain);
};

export const flag: Decoder<boolean> = (value, path, complain) => {
  if (value == null || typeof value === "boolean") return value ?? false;
  throw wrongType("true or false", value, path, complain);
};

export function listOf<Item>(item: Decoder<Item>): Decoder<readonly Item[]> {
  return (value, path, complain) => {
    if (value != null && !Array.isArray(value)) throw wrongType("a list", value, path, complain);
    return (value ?? []).map((element: unknown, index) => item(element, [...path, index], complain));
  };
}

export const textMap: Decoder<ReadonlyMap<string, string>> = (value, path, complain) => {
  if (value != null && !isMap(value)) throw wrongType("a map", value, path, complain);
  return new Map(Object.entries(value ?? {}).map(([key, entry]) => [key, text(entry, [...path, key], complain)]));
};

/** Fields that are not named are ignored. */
export function record<Fields extends Record<string, Decoder<unknown>>>(
  fields: Fields,
): Decoder<{ readonly [Key in keyof Fields]: Decoded<Fields[Key]> }> {
  return (value, path, complain) => {
    if (value != null && !isMap(value)) throw wrongType("a map", value, path, complain);
    const entries = Object.entries(fields).map(([key, field]) => [
      key,
      field(own(value ?? {}, key), [...path, key], complain),
    ]);
    return Object.fromEntries(entries);
  };
}
