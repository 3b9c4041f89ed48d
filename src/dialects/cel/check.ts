// Gives every node its type and every call its overloads.
import { didYouMean, suggest, suggestChoice, type Hint } from "../../base/diagnostics/suggest.js";
import type { Budget } from "../../base/values/budget.js";
import { remembered } from "../../base/values/memo.js";
import { arrivalOf, functionNames, overloadsOf } from "./library/index.js";
import { RESERVED_WORDS } from "./schema-types.js";
import {
  childrenOf,
  CompileError,
  type Call,
  type Collection,
  type Expression,
  type Loop,
  type Name,
  type OptionalMap,
  type Select,
} from "./syntax.js";
import { BOOL, DYN, Inference, INT, makeType, moreGeneral, sameType, showType, type Kind, type Type } from "./types.js";
import { kindOf, runtimeName } from "./values.js";

type Scope = ReadonlyMap<string, Type>;

const NAMED_KINDS = [
  "bool",
  "int",
  "uint",
  "double",
  "string",
  "bytes",
  "null",
  "duration",
  "timestamp",
  "list",
  "map",
  "optional",
  "type",
  "net.IP",
  "net.CIDR",
] satisfies Kind[];
const TYPE_NAMES = new Map(NAMED_KINDS.map((kind) => [runtimeName(kind), makeType("type", makeType(kind))]));

const newVariable = (): Type => makeType("variable");

/** The first minor releases that take these in a new rule. */
const PLAIN_RESERVED_FIELDS = 32;
const TWO_VARIABLES = 33;

const arrivesIn = (minor: number, what = "it"): string => `a new rule may use ${what} from Kubernetes 1.${minor}`;

function undeclared(name: string, at: number, hint: Hint | undefined): CompileError {
  return new CompileError(`undeclared reference to '${name}' (in container '')`, at, hint, { text: name, near: at });
}

export function typeMismatch(wanted: Type, found: Type, at: number): CompileError {
  return new CompileError(`expected type '${showType(wanted)}' but found '${showType(found)}'`, at);
}

/** A signature with variables of its own, so that each call infers them anew. */
function instantiate(types: readonly Type[]): Type[] {
  const fresh = new Map<Type, Type>();
  const copy = (type: Type): Type => {
    if (type.kind !== "variable") return type.params.length > 0 ? makeType(type.kind, ...type.params.map(copy)) : type;
    return remembered(fresh, type, () => newVariable());
  };
  return types.map(copy);
}

class Checker {
  private readonly inference: Inference;
  private readonly minor: number;

  constructor(minor: number, budget: Budget) {
    this.inference = new Inference(budget);
    this.minor = minor;
  }

  check(node: Expression, scope: Scope): Type {
    return (node.type = this.inference.resolve(this.typeOf(node, scope)));
  }

  /** What is still unknown at the end is `dyn`. */
  settle(node: Expression): void {
    node.type = this.inference.resolve(node.type!, DYN);
    for (const child of childrenOf(node)) this.settle(child);
  }

  private typeOf(node: Expression, scope: Scope): Type {
    switch (node.kind) {
      case "literal":
        return makeType(kindOf(node.value));
      case "name":
        return this.name(node, scope);
      case "select":
        return this.select(node, scope);
      case "call":
        return this.call(node, scope);
      case "loop":
        return this.loop(node, scope);
      case "optionalMap":
        return this.optionalMap(node, scope);
      default:
        return this.collection(node, scope);
    }
  }

  /** Gives the type that was wanted, with its variables filled in. */
  private expect(node: Expression, wanted: Type, scope: Scope): Type {
    const found = this.check(node, scope);
    if (!this.inference.fits([found], [wanted])) throw typeMismatch(wanted, found, node.at);
    return this.inference.resolve(wanted);
  }

  private unwrap(node: Expression, scope: Scope): Type {
    const type = this.check(node, scope);
    if (type.kind !== "optional" && type.kind !== "dyn") throw typeMismatch(makeType("optional", type), type, node.at);
    return type.params[0] ?? DYN;
  }

  private name({ name, at }: Name, scope: Scope): Type {
    const type = scope.get(name) ?? TYPE_NAMES.get(name);
    if (!type) throw undeclared(name, at, suggestChoice(name, [...scope.keys()]));
    return type;
  }

  private select({ operand, field, mode, at, dotAt }: Select, scope: Scope): Type {
    const given = this.check(operand, scope);
    const target = given.kind === "optional" ? given.params[0]! : given;
    let type: Type | undefined = target.kind === "map" ? target.params[1] : DYN;
    if (target.kind.startsWith("kubernetes.")) {
      throw new CompileError(`unexpected failed resolution of '${target.kind}'`, at);
    }
    if (target.fields) {
      const escaped = RESERVED_WORDS.has(field) ? `__${field}__` : field;
      type = target.fields().get(escaped);
      if (!type || (escaped !== field && this.minor < PLAIN_RESERVED_FIELDS)) {
        const hint = type
          ? suggest(field, escaped, `write \`${escaped}\`: ${arrivesIn(PLAIN_RESERVED_FIELDS, "the plain word")}`)
          : suggestChoice(field, [...target.fields().keys()]);
        throw new CompileError(`undefined field '${field}'`, at, hint, { text: field, near: dotAt });
      }
    } else if (!["map", "dyn", "variable"].includes(target.kind)) {
      throw new CompileError(`type '${showType(target)}' does not support field selection`, at);
    }
    if (mode === "test") return BOOL;
    return mode === "optional" || given.kind === "optional" ? makeType("optional", type!) : type!;
  }

  private call(node: Call, scope: Scope): Type {
    const { name, args, at } = node;
    if (name === "_&&_" || name === "_||_") {
      for (const arg of args) this.expect(arg, BOOL, scope);
      return BOOL;
    }
    const bareName = name.replace(/^\./, "");
    const arrival = arrivalOf(bareName);
    if (!arrival || arrival > this.minor) {
      // An unknown receiver comes first in the text, and so in the server's list.
      if (name !== bareName) this.check(args[0]!, scope);
      throw undeclared(bareName, at, arrival ? arrivesIn(arrival) : didYouMean(bareName, functionNames(this.minor)));
    }
    const given = args.map((arg) => this.check(arg, scope));
    let result: Type | undefined;
    node.overloads = overloadsOf(name).filter((overload) => {
      const params = instantiate(overload.types());
      const returned = params.pop()!;
      if (!this.inference.fits(given, params)) return false;
      const type = this.inference.resolve(returned);
      result = !result || sameType(result, type) ? type : DYN;
      return true;
    });
    if (result) return result;
    const shown = given.map((type) => showType(this.inference.resolve(type)));
    const receiver = name === bareName ? "" : `${shown.shift()}.`;
    throw new CompileError(
      `found no matching overload for '${bareName}' applied to '${receiver}(${shown.join(", ")})'`,
      at,
    );
  }

  private join(types: readonly Type[]): Type {
    if (types.length === 0) return newVariable();
    return types.reduce((joined, type) => (this.inference.fits([joined], [type]) ? moreGeneral(joined, type) : DYN));
  }

  private collection({ kind, entries }: Collection, scope: Scope): Type {
    const keys = entries.flatMap(({ key }) => (key ? this.check(key, scope) : []));
    const values = entries.map(({ value, isOptional }) =>
      isOptional ? this.unwrap(value, scope) : this.check(value, scope),
    );
    return kind === "list" ? makeType(kind, this.join(values)) : makeType(kind, this.join(keys), this.join(values));
  }

  private loop({ name: macro, at, result, range, variables, test, transform }: Loop, outer: Scope): Type {
    const type = this.check(range, outer);
    if (variables.length === 2 && this.minor < TWO_VARIABLES) {
      throw undeclared(macro, at, arrivesIn(TWO_VARIABLES, "a macro with two variables"));
    }
    if (!["list", "map", "dyn", "variable"].includes(type.kind)) {
      const complaint = "cannot be range of a comprehension (must be list, map, or dynamic)";
      throw new CompileError(`expression of type '${showType(type)}' ${complaint}`, range.at);
    }
    const types = type.kind === "list" && variables.length === 2 ? [INT, ...type.params] : type.params;
    const scope = new Map([...outer, ...variables.map((name, index) => [name, types[index] ?? DYN] as const)]);
    if (test) this.expect(test, BOOL, scope);
    if (!transform) return BOOL;
    if (result === "entries") return this.expect(transform, makeType("map", newVariable(), newVariable()), scope);
    const made = this.check(transform, scope);
    return result === "list" ? makeType("list", made) : makeType("map", types[0] ?? DYN, made);
  }

  private optionalMap({ isFlat, operand, variable, transform }: OptionalMap, outer: Scope): Type {
    const scope = new Map([...outer, [variable, this.unwrap(operand, outer)]]);
    return makeType("optional", isFlat ? this.unwrap(transform, scope) : this.check(transform, scope));
  }
}

/** `minor` is the release of Kubernetes whose libraries for new rules it may use. */
export function check(root: Expression, scope: Scope, minor: number, budget: Budget): Type {
  const checker = new Checker(minor, budget);
  checker.check(root, scope);
  checker.settle(root);
  return root.type!;
}
