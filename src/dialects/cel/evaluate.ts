// Compiles a checked expression to closures, which count their cost as the server does.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { Budget } from "../../base/values/budget.js";
import { compilePattern } from "../../base/values/pattern.js";
import { capitalize } from "../../base/values/text.js";
import { patternComplaint } from "../go/wording.js";
import { LOOP_COSTS } from "./estimate.js";
import { LIST_COST, MAP_COST } from "./library/costs.js";
import { lookUp } from "./library/operators.js";
import type { Overload } from "./library/overload.js";
import {
  childrenOf,
  type Call,
  type Collection,
  type Expression,
  type Loop,
  type OptionalMap,
  type Select,
} from "./syntax.js";
import { isOpen } from "./types.js";
import {
  BuiltMap,
  fail,
  Failure,
  kindOf,
  List,
  Mapping,
  noOverload,
  Optional,
  scalarKey,
  TypeValue,
  type Value,
} from "./values.js";

const MOST_COST_PER_RULE = 1_000_000;

export class TooCostly extends Error {}

/** One run of one expression. */
export class Run {
  cost = 0;
  /**
   * `self`, `oldSelf`, and then the variables of the loops that are under way. A `Failure` is thrown when it is read.
   */
  readonly slots: (Value | Failure)[];
  /** kwhen's own limit, which also covers the work that the server does not count. */
  readonly budget: Budget;

  constructor(slots: (Value | Failure)[], budget: Budget) {
    this.slots = slots;
    this.budget = budget;
  }

  charge(cost: number): void {
    if ((this.cost += cost) > MOST_COST_PER_RULE) throw new TooCostly();
    this.budget.charge(1);
  }
}

export type Evaluator = (run: Run) => Value;

export interface Scope {
  /** Those in `Run.slots`. */
  readonly names: readonly string[];
  /** Gives what is to run in place of the evaluator of each node that is no constant. */
  readonly watch?: (node: Expression, evaluate: Evaluator, scope: Scope) => Evaluator;
}

const adding = (outer: Scope, ...names: string[]): Scope => ({ ...outer, names: [...outer.names, ...names] });

export function caught<Result>(work: () => Result): Result | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

function truth(value: Value): boolean {
  return typeof value === "boolean" ? value : noOverload();
}

/** `||` and `exists` (with `true`), or `&&` and `all`: a failure counts only if no other item decides. */
function seek<Item>(decisive: boolean, items: Iterable<Item>, test: (item: Item) => Value): boolean {
  let failure: Failure | undefined;
  for (const item of items) {
    const result = caught(() => truth(test(item)));
    if (result === decisive) return decisive;
    if (result instanceof Failure) failure ??= result;
  }
  if (failure) throw failure;
  return !decisive;
}

function compileName(name: string, scope: Scope): Evaluator {
  const slot = scope.names.lastIndexOf(name);
  return (run) => {
    run.charge(1);
    const value = slot < 0 ? new TypeValue(name) : run.slots[slot];
    if (value instanceof Failure) throw value;
    return value as Value;
  };
}

function compileSelect({ operand, field, mode }: Select, scope: Scope): Evaluator {
  const evaluate = compile(operand, scope);
  return (run) => {
    const given = evaluate(run);
    run.charge(mode === "test" ? 0 : 1);
    const target = given instanceof Optional ? given.value : given;
    const found = target instanceof Mapping ? target.find(field) : undefined;
    if (mode === "test") return found !== undefined;
    if (mode === "optional" || given instanceof Optional) return new Optional(found);
    return found === undefined ? fail(`no such key: ${field}`) : found;
  };
}

function accepts(overload: Overload, values: readonly Value[]): boolean {
  const types = overload.types();
  return values.every((value, index) => isOpen(types[index]!) || types[index]!.kind === kindOf(value));
}

function compileLazyCall(name: string, args: readonly Evaluator[]): Evaluator | undefined {
  const [first, second, third] = args;
  if (name === "_&&_" || name === "_||_") return (run) => seek(name === "_||_", args, (arg) => arg(run));
  if (name === "_?_:_") return (run) => (truth(first!(run)) ? second! : third!)(run);
  if (name !== ".or" && name !== ".orValue") return undefined;
  return (run) => {
    const given = first!(run);
    if (!(given instanceof Optional)) return given;
    return given.value === undefined ? second!(run) : name === ".or" ? given : given.value;
  };
}

function compileCall({ name, args: nodes, overloads = [] }: Call, scope: Scope): Evaluator {
  const args = nodes.map((arg) => compile(arg, scope));
  const second = nodes[1];
  if (/^\.?(?:matches|find|findAll)$/.test(name) && second?.kind === "literal") {
    const pattern = attempt(() => compilePattern(second.value as string));
    if (pattern instanceof KwhenError) fail(patternComplaint(pattern));
  }
  // The server turns a constant list into a set, where a look-up is free.
  const isFree = name === "@in" && second!.kind === "list" && isConstant(second!);
  const strict: Evaluator = (run) => {
    const values = args.map((arg) => arg(run));
    // Every kind of index is one function, which takes any value.
    const overload = name.startsWith("_[") ? overloads[0] : overloads.find((one) => accepts(one, values));
    if (!overload) return noOverload();
    run.charge(isFree ? 0 : overload.cost.actual(values));
    return overload.run(values as never, run.budget);
  };
  return compileLazyCall(name, args) ?? strict;
}

function compileCollection({ kind, entries }: Collection, scope: Scope): Evaluator {
  const parts = entries.map(({ key, value, isOptional }) => ({
    key: key && compile(key, scope),
    value: compile(value, scope),
    isOptional,
  }));
  return (run) => {
    const pairs = parts.flatMap(({ key, value, isOptional }) => {
      const [name, given] = [key ? key(run) : null, value(run)];
      const item = isOptional ? (given instanceof Optional ? given.value : noOverload()) : given;
      return item === undefined ? [] : [[name, item] as const];
    });
    run.charge(kind === "list" ? LIST_COST : MAP_COST);
    return kind === "list" ? new List(pairs.map(([, item]) => item)) : new BuiltMap(pairs);
  };
}

/** Puts each item in the loop's slots, and gives its index or key. */
function* iterate(range: Value, variables: number, slot: number, { slots }: Run): Generator<Value> {
  if (range instanceof List) {
    for (const [index, item] of range.items.entries()) {
      slots[slot] = BigInt(index);
      slots[slot + variables - 1] = item;
      yield BigInt(index);
    }
  } else if (range instanceof Mapping) {
    for (const key of range.keys()) {
      slots[slot] = key;
      if (variables === 2) slots[slot + 1] = caught(() => lookUp(range, key));
      yield key;
    }
  } else {
    const kind = kindOf(range);
    fail(`got 'types.${capitalize(kind)}', expected iterable type`);
  }
}

function insert(map: BuiltMap, key: Value, value: Value): void {
  if (map.find(key) !== undefined) {
    fail(`insert failed: key ${typeof key === "string" ? key : scalarKey(key)} already exists`);
  }
  map.set(key, value);
}

function compileLoop(node: Loop, outer: Scope): Evaluator {
  const { result, variables } = node;
  const range = compile(node.range, outer);
  const [test, transform] = [node.test, node.transform].map(
    (part) => part && compile(part, adding(outer, ...variables)),
  );
  const { end, each, kept } = LOOP_COSTS[result];
  return (run) => {
    const keys = iterate(range(run), variables.length, outer.names.length, run);
    const passes = (): Value => {
      run.charge(each);
      return test ? test(run) : true;
    };
    run.charge(end);
    if (result === "all" || result === "exists") return seek(result === "exists", keys, passes);
    const [items, map] = [[] as Value[], new BuiltMap()];
    for (const key of keys) {
      if (!truth(passes())) continue;
      run.charge(kept);
      const made = transform ? transform(run) : null;
      if (result === "map") insert(map, key, made);
      else if (result !== "entries") items.push(made);
      else if (made instanceof Mapping) for (const name of made.keys()) insert(map, name, lookUp(made, name));
      else noOverload();
    }
    return result === "existsOne" ? items.length === 1 : result === "list" ? new List(items) : map;
  };
}

function compileOptionalMap(node: OptionalMap, outer: Scope): Evaluator {
  const [operand, transform] = [compile(node.operand, outer), compile(node.transform, adding(outer, node.variable))];
  return (run) => {
    const given = operand(run);
    run.charge(2);
    if (!(given instanceof Optional)) return noOverload();
    if (given.value === undefined) return given;
    run.slots[outer.names.length] = given.value;
    return node.isFlat ? transform(run) : new Optional(transform(run));
  };
}

const CONVERSIONS = ["bool", "int", "uint", "double", "string", "bytes", "duration", "timestamp", "dyn", "type"];

function isConstant(node: Expression): boolean {
  const canFold =
    node.kind === "call" ? CONVERSIONS.includes(node.name) : ["literal", "list", "map"].includes(node.kind);
  return canFold && childrenOf(node).every(isConstant);
}

function compileNode(node: Expression, scope: Scope): Evaluator {
  switch (node.kind) {
    case "literal":
      return () => node.value;
    case "name":
      return compileName(node.name, scope);
    case "select":
      return compileSelect(node, scope);
    case "call":
      return compileCall(node, scope);
    case "loop":
      return compileLoop(node, scope);
    case "optionalMap":
      return compileOptionalMap(node, scope);
    default:
      return compileCollection(node, scope);
  }
}

/** Constants are worked out here, so a `Failure` from this call means that the server refuses the rule. */
export function compile(node: Expression, scope: Scope): Evaluator {
  const evaluate = compileNode(node, scope);
  if (node.kind === "literal") return evaluate;
  if (!isConstant(node)) return scope.watch?.(node, evaluate, scope) ?? evaluate;
  const value = evaluate(new Run([], new Budget()));
  return () => value;
}
