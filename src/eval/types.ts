import { lazy, perObject } from "../base/values/memo.js";

export type ValueKind = "null" | "boolean" | "number" | "text" | "duration" | "time" | "version" | "list" | "map";

/** The place in a kind of object that a type from a schema describes. */
export interface TypeOrigin {
  /** `Pod` */
  readonly kind: string;
  /** `.spec.containers[*]`; empty for the whole object. */
  readonly path: string;
  /** Of the nearest map with fields that holds it. */
  readonly outer?: Type | undefined;
  /** What the objects of the source have there. It is read only to excuse what the schema lacks. */
  realValues(): Iterable<unknown>;
}

/** Where the types of Kubernetes objects come from. */
export interface KindTypes {
  /** By any name that kubectl takes. Undefined if no kind is known by it. */
  typeOf(kind: string, namespace?: string): Type | undefined;
  ofKind(kind: { readonly group: string; readonly kind: string }): Type;
  /** The known name that an unknown one is a slip away from. */
  nearKind(kind: string): string | undefined;
}

/** What is known of a value before it exists. The checker and lint read it; evaluation trusts it only for speed. */
export interface Type {
  readonly kind: ValueKind | "any";
  readonly doc?: string;
  /** Of a list's elements, or of the values of a map whose keys are not known. */
  readonly element?: Type;
  /** Of a map. Unless it is `open`, it has no others. */
  readonly fields?: Readonly<Record<string, Type>>;
  readonly open?: boolean;
  /** Of a map whose fields are not names: only a path such as `.spec` reads one. */
  readonly needsPath?: boolean;
  /** Text that is always one of these. */
  readonly words?: readonly string[];
  /** Text that may be anything, but is mostly one of these. */
  readonly usualWords?: readonly string[];
  /** The texts written in the rule that it can be, where it can be nothing else. */
  readonly literals?: readonly string[];
  /** A number that was written in the rule, and so is a version or a duration if what it meets is one. */
  readonly isSpelled?: boolean;
  /** It equals a text by amount. */
  readonly isQuantity?: boolean;
  /** Of `any`: it is one of these, each of another kind. With none, there is no such value, as in an empty list. */
  readonly oneOf?: readonly Type[];
  /** A map of constants that the rule writes out. Like other plain data, it takes any field. */
  readonly isPlainData?: boolean;
  readonly origins?: readonly TypeOrigin[];
  /** A number without a fraction. */
  readonly whole?: boolean;
  readonly minimum?: number;
  /** It may be null. A version that may be null is something not installed, which fails every version test. */
  readonly optional?: boolean;
}

/** A type that depends on a kind's schema. It is asked for when a rule is checked, and may then read the source. */
export type LateType = (kinds: KindTypes) => Type;

/** A kind's name is short for the type that says no more than that. */
export type TypeSpec = Type | Type["kind"] | LateType;

/** For rules that are checked without any schema. */
export const NO_KINDS: KindTypes = {
  typeOf: () => undefined,
  ofKind: () => ({ kind: "map" }),
  nearKind: () => undefined,
};

export function toType(spec: TypeSpec, kinds = NO_KINDS): Type {
  return typeof spec === "string" ? { kind: spec } : typeof spec === "function" ? lateTypes(kinds)(spec) : spec;
}

/** Each condition of an analyzer asks for the same types. */
const lateTypes = perObject((kinds: KindTypes) => perObject((type: LateType) => type(kinds)));

/** A map with these fields. */
export function mapOfTypes(fields: Readonly<Record<string, TypeSpec>>, kinds: KindTypes): Type {
  return T.map(Object.fromEntries(Object.entries(fields).map(([name, type]) => [name, toType(type, kinds)])));
}

/** Short ways to write types. */
export const T = {
  any: { kind: "any" } as Type,
  boolean: { kind: "boolean" },
  number: { kind: "number" },
  count: { kind: "number", whole: true, minimum: 0 },
  text: { kind: "text" },
  duration: { kind: "duration" },
  time: { kind: "time" },
  version: { kind: "version" },
  word: (words: readonly string[]): Type => ({ kind: "text", words }),
  list: (element?: Type): Type => ({ kind: "list", element }),
  map: (fields?: Record<string, Type>): Type => ({ kind: "map", fields }),
  /** An object of a Kubernetes kind, by any name that kubectl takes. */
  object:
    (kind: string, namespace?: string): LateType =>
    (kinds) =>
      kinds.typeOf(kind, namespace) ?? { kind: "map" },
  optional: (type: Type): Type => ({ ...type, optional: true }),
  /** The same type, with what it means for the docs. */
  documented: <Spec extends Type | LateType>(type: Spec, doc: string): Spec extends LateType ? LateType : Type =>
    (typeof type === "function" ? (kinds: KindTypes) => ({ ...type(kinds), doc }) : { ...type, doc }) as never,
} as const;

export const NOTHING: Type = { kind: "any", oneOf: [] };

/** A map whose fields are worked out when they are first asked for, as a type may hold itself. */
export function lazyMap(fieldsOf: () => Record<string, Type>, others: Omit<Type, "kind" | "fields"> = {}): Type {
  const fields = lazy(fieldsOf);
  return {
    kind: "map",
    ...others,
    get fields() {
      return fields();
    },
  };
}

/** Undefined if it may be any value. */
export function alternativesOf(type: Type): readonly Type[] | undefined {
  return type.kind !== "any" ? [type] : type.oneOf?.length ? type.oneOf : undefined;
}

/** What it is when it is of this kind. */
export function narrowed(type: Type, kind: ValueKind): Type | undefined {
  return alternativesOf(type)?.find((one) => one.kind === kind);
}

/** Of a list's elements, or of a map's values. */
export function elementOf(type: Type): Type {
  if (type.kind === "null" || type.oneOf?.length === 0) return NOTHING;
  const list = narrowed(type, "list");
  return (list && narrowed(type, "map") ? undefined : (list ?? narrowed(type, "map"))?.element) ?? T.any;
}

export function declaredField(type: Type, name: string): Type | undefined {
  return type.fields && Object.hasOwn(type.fields, name) ? type.fields[name] : undefined;
}

export function describeKind(kind: Type["kind"]): string {
  return kind === "null" || kind === "text" ? kind : kind === "any" ? "any value" : `a ${kind}`;
}

/** For a message: "a list", "a number or text". */
export function describeType(type: Type): string {
  const kinds = alternativesOf(type)?.map(({ kind }) => kind as ValueKind);
  return type.isQuantity ? "a quantity" : (kinds && describeKinds(kinds)) || describeKind(type.kind);
}

export function describeKinds(kinds: readonly ValueKind[]): string {
  const names = kinds.filter((kind) => kind !== "null").map(describeKind);
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} or ${names.at(-1)}` : names.join("");
}

/** For variables of which only the names are known beforehand, such as those of `--var`. */
export function declarationsOf(variables: object): Record<string, "any"> {
  return Object.fromEntries(Object.keys(variables).map((name) => [name, "any"]));
}
