import { own } from "../../base/values/data.js";

export interface Rule {
  readonly rule?: string;
  readonly message?: string;
  readonly messageExpression?: string;
  readonly reason?: string;
  readonly fieldPath?: string;
  readonly optionalOldSelf?: boolean;
}

/** A node of an OpenAPI v3 schema, once decoded. Only the keywords that kwhen reads by name are listed. */
export interface Schema {
  readonly type?: string;
  readonly format?: string;
  readonly nullable?: true;
  readonly default?: unknown;
  readonly example?: unknown;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: true;
  readonly exclusiveMaximum?: true;
  readonly multipleOf?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: string;
  readonly items?: Schema;
  /** `items` written as a list, which is refused. */
  readonly itemList?: true;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: true;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly required?: readonly string[];
  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly not?: Schema;
  readonly "x-kubernetes-preserve-unknown-fields"?: boolean;
  readonly "x-kubernetes-embedded-resource"?: true;
  readonly "x-kubernetes-int-or-string"?: true;
  readonly "x-kubernetes-list-type"?: string;
  readonly "x-kubernetes-list-map-keys"?: readonly string[];
  readonly "x-kubernetes-map-type"?: string;
  readonly "x-kubernetes-validations"?: readonly Rule[];
  /** Ours, in built-in schemas: a field that only older releases of Kubernetes have. */
  readonly "x-removed"?: true;
  /** Ours, in built-in schemas: the well-known words of a text that may hold others too. */
  readonly "x-usual-values"?: readonly string[];
}

export function propertyOf({ properties }: Schema, key: string): Schema | undefined {
  return properties && (own(properties, key) as Schema | undefined);
}

/** The schema of a map's values. */
export function valuesOf({ additionalProperties }: Schema): Schema | undefined {
  return typeof additionalProperties === "object" ? additionalProperties : undefined;
}

/** The schema for one key of an object or a map. */
export function fieldOf(schema: Schema, key: string): Schema | undefined {
  return propertyOf(schema, key) ?? valuesOf(schema);
}
