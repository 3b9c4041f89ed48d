import type { Budget } from "../../base/values/budget.js";

export type Kind =
  | "bool"
  | "int"
  | "uint"
  | "double"
  | "string"
  | "bytes"
  | "null"
  | "duration"
  | "timestamp"
  | "list"
  | "map"
  | "object"
  | "optional"
  | "type"
  | "dyn"
  | "variable"
  | OpaqueKind;

export type OpaqueKind =
  | "net.IP"
  | "net.CIDR"
  | "kubernetes.URL"
  | "kubernetes.Quantity"
  | "kubernetes.Semver"
  | "kubernetes.NamedFormat"
  | "untyped";

/** Two object types, or two variables, are the same only if they are one JavaScript object. */
export interface Type {
  readonly kind: Kind;
  readonly params: readonly Type[];
  /** An object's fields, by the names that rules use. Rules look into few of a large schema's objects. */
  readonly fields?: () => ReadonlyMap<string, Type>;
  /** For a type that a schema gave: the most characters, items or entries that a value can have. */
  readonly maxSize?: number;
  /** For a type that a schema gave: the fewest bytes that a value takes in JSON. */
  readonly minJsonSize?: number;
}

export function makeType(kind: Kind, ...params: Type[]): Type {
  return { kind, params };
}

export const BOOL = makeType("bool");
export const INT = makeType("int");
export const DYN = makeType("dyn");

export function showType({ kind, params }: Type): string {
  const name = kind === "optional" ? "optional_type" : kind === "variable" ? "dyn" : kind;
  return params.length > 0 ? `${name}(${params.map(showType).join(", ")})` : name;
}

export function sameType(a: Type, b: Type): boolean {
  if (a.kind === "object" || a.kind === "variable") return a === b;
  return a.kind === b.kind && a.params.every((param, index) => sameType(param, b.params[index] ?? DYN));
}

export const isOpen = ({ kind }: Type): boolean => kind === "dyn" || kind === "variable";

function isAtLeastAsGeneral(a: Type, b: Type): boolean {
  if (isOpen(a) || isOpen(b)) return isOpen(a);
  return a.kind === b.kind && a.params.every((param, index) => isAtLeastAsGeneral(param, b.params[index] ?? DYN));
}

/** Of two types that fit each other. */
export function moreGeneral(a: Type, b: Type): Type {
  return isAtLeastAsGeneral(a, b) ? a : b;
}

const NEVER_NULL: readonly Kind[] = ["bool", "int", "uint", "double", "string", "bytes", "list", "map", "type"];

/** The copy stays in memory. Each `.map(x, {x: x})` of a chain doubles the size of a type. */
const STEPS_PER_COPY = 50;

/** What is known so far about the type variables of one expression. */
export class Inference {
  private readonly bindings = new Map<Type, Type>();
  private trail: (readonly [Type, Type | undefined])[] = [];
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** Whether each type can stand for its partner. Variables are bound only if all of them can. */
  fits(given: readonly Type[], wanted: readonly Type[]): boolean {
    this.trail = [];
    if (given.length === wanted.length && given.every((type, index) => this.unify(type, wanted[index]!))) return true;
    for (const [variable, earlier] of this.trail.reverse()) {
      if (earlier) this.bindings.set(variable, earlier);
      else this.bindings.delete(variable);
    }
    return false;
  }

  /** Fills in what is known. A variable that is still free stays, or becomes `otherwise`. */
  resolve(type: Type, otherwise?: Type): Type {
    if (type.kind === "variable") {
      const bound = this.bindings.get(type);
      return bound ? this.resolve(bound, otherwise) : (otherwise ?? type);
    }
    if (type.params.length === 0) return type;
    this.budget.charge(STEPS_PER_COPY);
    return { ...type, params: type.params.map((param) => this.resolve(param, otherwise)) };
  }

  private unify(a: Type, b: Type): boolean {
    this.budget.charge(1);
    if (a === b) return true;
    if (b.kind === "variable") return this.bind(b, a);
    if (a.kind === "variable") return this.bind(a, b);
    if (a.kind === "dyn" || b.kind === "dyn") return true;
    if (a.kind === "null" || b.kind === "null") return !NEVER_NULL.includes(a.kind) && !NEVER_NULL.includes(b.kind);
    if (a.kind !== b.kind || a.kind === "object") return false;
    return a.kind === "type" || a.params.every((param, index) => this.unify(param, b.params[index]!));
  }

  private bind(variable: Type, type: Type): boolean {
    const earlier = this.bindings.get(variable);
    if (earlier && !this.unify(type, earlier)) return false;
    const next = earlier ? moreGeneral(type, earlier) : type;
    if (this.mentions(next, variable)) return earlier !== undefined || this.resolve(next) === variable;
    this.trail.push([variable, earlier]);
    this.bindings.set(variable, next);
    return true;
  }

  private mentions(type: Type, variable: Type): boolean {
    this.budget.charge(1);
    const bound = this.bindings.get(type);
    return type === variable || (bound ? [bound] : type.params).some((inner) => this.mentions(inner, variable));
  }
}
