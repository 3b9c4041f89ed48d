import { JSONPath } from "jsonpath-plus";
import { KwhenError, recover } from "../base/diagnostics/error.js";
import type { Budget } from "../base/values/budget.js";
import { isEquality, orderHolds, type Comparison } from "../base/values/comparison.js";
import { isContainer, isMap, own } from "../base/values/data.js";
import { sameData } from "../base/values/identity.js";
import { Literal } from "../base/values/literal.js";
import { compareNumbers, isNumeric } from "../base/values/number.js";
import { patternWithin } from "../base/values/pattern.js";
import { isMark, refuseRemoved } from "../base/values/removed.js";
import { compareText } from "../base/values/text.js";
import { isSingular, type Filter, type JsonPath, type Query, type Selector } from "../parser/jsonpath-ast.js";
import { compare } from "./compare.js";
import { lengthOf, toLength } from "./kinds.js";

/** Low enough for one descent through all the pods of a large cluster to fit. */
const STEPS_PER_CHILD = 4;

/** The library is never given a user's text, and goes down one level a call, so that the budget sees each. */
function childrenOf(value: unknown, budget: Budget): unknown[] {
  if (!isContainer(value)) return [];
  budget.charge((Array.isArray(value) ? value : Object.keys(value)).length * STEPS_PER_CHILD);
  return JSONPath<unknown[]>({ path: "$[*]", json: value, eval: false, wrap: true });
}

function slice(list: readonly unknown[], { start, end, step = 1 }: Selector & { type: "slice" }): unknown[] {
  const [lowest, highest] = step > 0 ? [0, list.length] : [-1, list.length - 1];
  const bound = (index: number): number => Math.min(Math.max(index < 0 ? index + list.length : index, lowest), highest);
  const from = start === undefined ? (step > 0 ? lowest : highest) : bound(start);
  const to = end === undefined ? (step > 0 ? highest : lowest) : bound(end);
  const length = step === 0 ? 0 : Math.max(0, Math.ceil((to - from) / step));
  return Array.from({ length }, (_, index) => list[from + index * step]);
}

/** Undefined stands for what the RFC calls Nothing. */
function holds(operator: Comparison, a: unknown, b: unknown, budget: Budget): boolean {
  if (a != null && b != null) for (const side of [a, b]) refuseRemoved(side, budget);
  if (isNumeric(a) && isNumeric(b)) return orderHolds(operator, compareNumbers(a, b));
  if (typeof a === "string" && typeof b === "string") {
    budget.scanText(Math.min(a.length, b.length));
    return orderHolds(operator, compareText(a, b));
  }
  return orderHolds(operator, sameData(a, b, budget) ? 0 : NaN);
}

/** In I-Regexp a dot stops at a carriage return too, and a bad pattern matches nothing. */
function patternMatches(text: unknown, source: unknown, whole: boolean, budget: Budget): boolean {
  for (const side of [text, source]) refuseRemoved(side, budget);
  if (typeof text !== "string" || typeof source !== "string") return false;
  budget.charge(16 + source.length);
  const translated = source.replaceAll(/\\.|\[(?:\\.|[^\]\\])*\]?|\./gs, (piece) =>
    piece === "." ? "[^\\n\\r]" : piece,
  );
  const pattern = recover(
    () => patternWithin(translated, budget) && patternWithin(whole ? `^(?:${translated})$` : translated, budget),
  );
  return !(pattern instanceof KwhenError) && pattern.test(text, budget);
}

class Search {
  private readonly root: unknown;
  private readonly budget: Budget;

  constructor(root: unknown, budget: Budget) {
    this.root = root;
    this.budget = budget;
  }

  find({ isRelative, segments }: Query, current?: unknown): unknown[] {
    let values = [isRelative ? current : this.root];
    for (const { descends, selectors } of segments) {
      const found: unknown[] = [];
      const visit = (value: unknown): void => {
        this.budget.charge(selectors.length);
        // A whole map or list may have been hidden.
        if (!descends && !isRelative) refuseRemoved(value, this.budget);
        for (const selector of selectors) {
          for (const child of this.select(selector, value)) if (child !== undefined) found.push(child);
        }
        if (descends) childrenOf(value, this.budget).forEach(visit);
      };
      values.forEach(visit);
      values = found;
    }
    return values;
  }

  private select(selector: Selector, value: unknown): unknown[] {
    switch (selector.type) {
      case "name":
        return isMap(value) ? [own(value, selector.name)] : [];
      case "index":
        return Array.isArray(value) ? [value.at(selector.index)] : [];
      case "slice":
        if (Array.isArray(value)) this.budget.charge(value.length);
        return Array.isArray(value) ? slice(value, selector) : [];
      case "wildcard":
        return childrenOf(value, this.budget);
      case "filter":
        return childrenOf(value, this.budget).filter((child) => this.test(selector.test, child));
    }
  }

  private test(filter: Filter, current: unknown): boolean {
    return filter.type === "query" ? this.find(filter, current).length > 0 : this.value(filter, current) === true;
  }

  private value(filter: Filter, current: unknown): unknown {
    this.budget.charge(1);
    switch (filter.type) {
      case "literal":
        return filter.value;
      case "query":
        return this.find(filter, current)[0];
      case "compare":
        return this.compare(filter, current);
      case "not":
      case "group":
        return this.test(filter.operand, current) === (filter.type === "group");
      case "and":
        return filter.operands.every((operand) => this.test(operand, current));
      case "or":
        return filter.operands.some((operand) => this.test(operand, current));
      case "call":
        return this.call(filter, current);
    }
  }

  private compare({ operator, left, right }: Filter & { type: "compare" }, current: unknown): boolean {
    const [a, b] = [this.value(left, current), this.value(right, current)];
    const [written, other] = left.type === "literal" ? [a, b] : [right.type === "literal" && b, a];
    if (!isEquality(operator) || !isMark(written)) return holds(operator, a, b, this.budget);
    return compare(operator, other ?? null, new Literal(written as string, true), this.budget);
  }

  private call({ name, args }: Filter & { type: "call" }, current: unknown): unknown {
    if (name === "count" || name === "value") {
      const found = this.find(args[0] as Query, current);
      return name === "count" ? found.length : found.length === 1 ? found[0] : undefined;
    }
    const [first, second] = args.map((arg) => this.value(arg, current));
    return name === "length"
      ? lengthOf(first, this.budget)
      : patternMatches(first, second, name === "match", this.budget);
  }
}

export function findAll(query: Query, root: unknown, budget: Budget): unknown[] {
  return new Search(root, budget).find(query);
}

/** A path that can name only one value gives that value, or null; any other gives a list. */
export function runJsonPath({ query, wantsLength }: JsonPath, root: unknown, budget: Budget): unknown {
  const found = findAll(query, root, budget);
  const value = isSingular(query) ? (found[0] ?? null) : found;
  return wantsLength ? toLength(value, budget) : value;
}
