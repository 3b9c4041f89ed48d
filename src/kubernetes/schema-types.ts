// An OpenAPI schema as a type of the language. A CRD among the inputs was never validated, so nothing in it is trusted.
import { attempt, KwhenError } from "../base/diagnostics/error.js";
import { dig, digText, isMap } from "../base/values/data.js";
import type { Schema } from "../dialects/openapi/schema.js";
import { lazyMap, T, type Type, type TypeOrigin } from "../eval/types.js";
import { printField } from "../parser/print.js";
import { objectMetaSchema } from "./built-in-schemas.js";

const SCALARS = new Map<unknown, Type>([
  ["string", T.text],
  ["boolean", T.boolean],
  ["integer", { kind: "number", whole: true }],
  ["number", T.number],
]);

/** A CRD has no format for a quantity, but the generators give each the same pattern. */
const isQuantity = ({ format, pattern }: Schema): boolean =>
  format === "quantity" || String(pattern).includes("[KMGTPE]i");

const textsIn = (values: unknown): string[] | undefined =>
  Array.isArray(values) && values.length > 0 ? values.filter((value) => typeof value === "string") : undefined;

function below(
  outer: Type | undefined,
  origin: TypeOrigin,
  step: string,
  partsOf: (value: unknown) => unknown[],
): TypeOrigin {
  return {
    kind: origin.kind,
    path: origin.path + step,
    outer,
    *realValues() {
      for (const value of origin.realValues()) {
        const parts = attempt(() => partsOf(value));
        if (!(parts instanceof KwhenError)) yield* parts;
      }
    },
  };
}

function factsOf(schema: Schema, origin: TypeOrigin): Pick<Type, "optional" | "origins" | "doc"> {
  const doc = digText(schema, "description");
  return { optional: true, origins: [origin], ...(doc && { doc }) };
}

function objectType(schema: Schema, origin: TypeOrigin, isResource: boolean): Type {
  const { properties, additionalProperties } = schema;
  const facts = factsOf(schema, origin);
  if (isMap(additionalProperties) && !properties) {
    const valuesOrigin = below(origin.outer, origin, "[*]", (map) => (isMap(map) ? Object.values(map) : []));
    return { kind: "map", element: typeOfSchema(additionalProperties, valuesOrigin), ...facts };
  }
  const fieldsOf = (): Record<string, Type> => {
    const usual = isResource && {
      apiVersion: { type: "string" },
      kind: { type: "string" },
      metadata: objectMetaSchema(),
    };
    const fields = Object.entries<Schema>({ ...(isMap(properties) && properties), ...usual }).map(([name, field]) => {
      const fieldOrigin = below(type, origin, printField(name), (map) => [dig(map, name) ?? null]);
      return [name, typeOfSchema(field, fieldOrigin)];
    });
    return Object.fromEntries(fields);
  };
  const open = Boolean(!isMap(properties) || additionalProperties || schema["x-kubernetes-preserve-unknown-fields"]);
  const type: Type = lazyMap(fieldsOf, { open, ...facts });
  return type;
}

/** Kubernetes leaves out what is empty, so every value may be null. */
export function typeOfSchema(schema: Schema, origin: TypeOrigin, isResource = false): Type {
  if (!isMap(schema as unknown)) return T.optional(T.any);
  const facts = factsOf(schema, origin);
  if (schema["x-kubernetes-int-or-string"]) {
    return { kind: "any", oneOf: [T.number, T.text], isQuantity: isQuantity(schema), ...facts };
  }
  if (isResource || schema.type === "object") {
    return objectType(schema, origin, isResource || schema["x-kubernetes-embedded-resource"] === true);
  }
  if (schema.type === "array") {
    const elementOrigin = below(origin.outer, origin, "[*]", (list) => (Array.isArray(list) ? list : []));
    return { kind: "list", element: typeOfSchema(schema.items ?? {}, elementOrigin), ...facts };
  }
  const scalar = SCALARS.get(schema.type);
  if (scalar !== T.text) return scalar ? { ...scalar, ...facts } : T.optional(T.any);
  return { kind: "text", words: textsIn(schema.enum), usualWords: textsIn(schema["x-usual-values"]), ...facts };
}
