// Compiles a checked expression to closures, which count their cost as the server does.
import type { Budget } from "../../base/values/budget.js";
import { perObject } from "../../base/values/memo.js";
import { capitalize } from "../../base/values/text.js";
import { LOOP_COSTS } from "./estimate.js";
import { LIST_COST, MAP_COST } from "./library/costs.js";
import { lookUp } from "./library/operators.js";
import type { Overload } from "./library/overload.js";
import { literalPatternOf } from "./library/strings.js";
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
  caught,
  fail,
  Failure,
  keysOf,
  kindOf,
  List,
  Mapping,
  noOverload,
  Optional,
  scalarKey,
  textLengthOf,
  TypeValue,
  type Value,
} from "./values.js";

const MOST_COST_PER_RULE = 1_000_000;
/** To throw and catch one takes far longer than any node. */
const FAILURE_STEPS = 20;
const ENTRY_STEPS = 2;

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
    this.budget.charge(1 + (cost >> 2));
  }
}

export type Evaluator = (run: Run) => Value;

export interface Scope {
  /** Those in `Run.slots`. */
  readonly names: readonly string[];
  /** Pays for the constants and the patterns. */
  readonly budget: Budget;
  /** Gives what is to run in place of the evaluator of each node that is no constant. */
  readonly watch?: (node: Expression, evaluate: Evaluator, scope: Scope) => Evaluator;
}

const adding = (outer: Scope, ...names: string[]): Scope => ({ ...outer, names: [...outer.names, ...names] });

function truth(value: Value): boolean {
  return typeof value === "boolean" ? value : noOverload();
}

/** `||` and `exists` (with `true`), or `&&` and `all`: a failure counts only if no other item decides. */
function seek<Item>(decisive: boolean, items: Iterable<Item>, test: (item: Item) => Value, budget: Budget): boolean {
  let failure: Failure | undefined;
  for (const item of items) {
    const result = caught(() => truth(test(item)));
    budget.charge(result instanceof Failure ? FAILURE_STEPS : 1);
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
    run.budget.scanText(field.length);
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
  if (name === "_&&_" || name === "_||_") return (run) => seek(name === "_||_", args, (arg) => arg(run), run.budget);
  if (name === "_?_:_") {
    return (run) => {
      run.charge(0);
      return (truth(first!(run)) ? second! : third!)(run);
    };
  }
  if (name !== ".or" && name !== ".orValue") return undefined;
  return (run) => {
    const given = first!(run);
    run.charge(0);
    if (!(given instanceof Optional)) return given;
    return given.value === undefined ? second!(run) : name === ".or" ? given : given.value;
  };
}

function compileCall(node: Call, scope: Scope): Evaluator {
  const { name, overloads = [] } = node;
  const args = node.args.map((arg) => compile(arg, scope));
  const second = node.args[1];
  const pattern = literalPatternOf(node, scope.budget);
  // The server turns a constant list into a set, where a look-up is free.
  const isFree = name === "@in" && second!.kind === "list" && isConstant(second!);
  const strict: Evaluator = (run) => {
    const values = args.map((arg) => arg(run));
    // Every kind of index is one function, which takes any value.
    const overload = name.startsWith("_[") ? overloads[0] : overloads.find((one) => accepts(one, values));
    if (!overload) return noOverload();
    const { perCall, perCharacter } = overload.effort;
    run.budget.charge(perCall + Math.floor(perCharacter * textLengthOf(values)));
    run.charge(isFree ? 0 : overload.cost.actual(values, run.budget));
    return overload.run(values as never, run.budget, pattern);
  };
  return compileLazyCall(name, args) ?? strict;
}

function put(map: BuiltMap, key: Value, value: Value, budget: Budget): void {
  budget.charge(ENTRY_STEPS);
  budget.buildText(textLengthOf([key]));
  map.set(key, value);
}

function compileCollection({ kind, entries }: Collection, scope: Scope): Evaluator {
  const parts = entries.map(({ key, value, isOptional }) => ({
    key: key && compile(key, scope),
    value: compile(value, scope),
    isOptional,
  }));
  return (run) => {
    const [items, map] = [[] as Value[], kind === "map" ? new BuiltMap() : undefined];
    for (const { key, value, isOptional } of parts) {
      run.budget.charge(ENTRY_STEPS);
      const [name, given] = [key ? key(run) : null, value(run)];
      const item = isOptional ? (given instanceof Optional ? given.value : noOverload()) : given;
      if (item === undefined) continue;
      if (map) put(map, name, item, run.budget);
      else items.push(item);
    }
    run.charge(map ? MAP_COST : LIST_COST);
    return map ?? new List(items);
  };
}

/** Puts each item in the loop's slots, and gives its index or key. */
function* iterate(range: Value, variables: number, slot: number, { slots, budget }: Run): Generator<Value> {
  if (range instanceof List) {
    for (const [index, item] of range.items.entries()) {
      slots[slot] = BigInt(index);
      slots[slot + variables - 1] = item;
      yield BigInt(index);
    }
  } else if (range instanceof Mapping) {
    for (const key of keysOf(range, budget)) {
      slots[slot] = key;
      if (variables === 2) slots[slot + 1] = caught(() => lookUp(range, key));
      if (slots[slot + variables - 1] instanceof Failure) budget.charge(FAILURE_STEPS);
      yield key;
    }
  } else {
    const kind = kindOf(range);
    fail(`got 'types.${capitalize(kind)}', expected iterable type`);
  }
}

function insert(map: BuiltMap, key: Value, value: Value, budget: Budget): void {
  const { size } = map;
  put(map, key, value, budget);
  if (map.size === size) {
    fail(`insert failed: key ${typeof key === "string" ? key : scalarKey(key)} already exists`);
  }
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
    if (result === "all" || result === "exists") return seek(result === "exists", keys, passes, run.budget);
    const [items, map] = [[] as Value[], new BuiltMap()];
    for (const key of keys) {
      if (!truth(passes())) continue;
      run.charge(kept);
      const made = transform ? transform(run) : null;
      if (result === "map") insert(map, key, made, run.budget);
      else if (result !== "entries") items.push(made);
      else if (made instanceof Mapping) {
        for (const name of keysOf(made, run.budget)) insert(map, name, lookUp(made, name), run.budget);
      } else noOverload();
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

const isConstant: (node: Expression) => boolean = perObject((node) => {
  const canFold =
    node.kind === "call" ? CONVERSIONS.includes(node.name) : ["literal", "list", "map"].includes(node.kind);
  return canFold && childrenOf(node).every(isConstant);
});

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
  const value = evaluate(new Run([], scope.budget));
  return () => value;
}
