import { reserve } from "../../base/diagnostics/heap.js";
import { worded } from "../../base/diagnostics/wording.js";
import { setOwn, type DataMap } from "../../base/values/data.js";
import { Duration } from "../../base/values/duration.js";
import { groupBy } from "../../base/values/group-by.js";
import { dataKey } from "../../base/values/identity.js";
import { Literal, NOT_SPELLED, plain, plainWithin } from "../../base/values/literal.js";
import { add, arithmeticSteps, type Numeric } from "../../base/values/number.js";
import { asRemoved, refuseRemoved } from "../../base/values/removed.js";
import { compareText } from "../../base/values/text.js";
import { defineFunction, type Example, type LanguageFunction, type PerElement } from "../define.js";
import type { CallContext } from "../frame.js";
import { chargeReading, describe, readDuration, readingSteps, readNumber, typeError } from "../kinds.js";
import { hasOneOrder, noOrder, orderingOf } from "../ordering.js";
import { P } from "../parameters.js";
import { alternativesOf, elementOf, narrowed, T, type Type } from "../types.js";
import { union } from "../union.js";
import { toText } from "./text.js";

const sameList = (input: Type): Type => T.list(elementOf(input));
/**
 * An optional version would stand for a component that is not installed, and fail comparisons that should be errors.
 */
const orNull = (type: Type): Type => (type.kind === "version" ? T.any : T.optional(type));
const oneElement = (input: Type): Type => orNull(elementOf(input));

type List = readonly unknown[];

// How deep in a result the literals of the input may be.
const asDeep = (list: number): number => list;
const ofElement = (list: number): number => list - 1;
const notPassedOn = (): number => NOT_SPELLED;

const ELEMENTS_AT_A_TIME = 64;
const ELEMENT_BYTES = 1024;

function valuesOf(list: List, each: PerElement<unknown> | undefined, context: CallContext): List {
  if (!each) {
    context.charge(list.length);
    return list;
  }
  // oxlint-disable-next-line unicorn/no-new-array -- its length is known, so it need not grow.
  const values = new Array<unknown>(list.length);
  for (let index = 0; index < list.length; index++) {
    // The whole loop was charged before it started, so the budget does not see the heap fill.
    if (index % ELEMENTS_AT_A_TIME === ELEMENTS_AT_A_TIME - 1) reserve(ELEMENTS_AT_A_TIME * ELEMENT_BYTES);
    values[index] = each(list[index], context);
  }
  return values;
}

/** The index of the first element for which the test gives `wanted`, or -1. */
function indexWhere(list: List, test: PerElement<boolean>, wanted: boolean, context: CallContext): number {
  for (let index = 0; index < list.length; index++) if (test(list[index], context) === wanted) return index;
  return -1;
}

function sumDurations(values: List, unreadable: unknown, context: CallContext): Duration {
  let total = 0n;
  for (const value of values) {
    chargeReading(value, context);
    refuseRemoved(value, context);
    const duration = value == null ? new Duration(0n) : readDuration(value);
    const hint = "`sum` takes numbers and quantities, or durations";
    if (!duration) throw typeError(worded`cannot add up ${describe(unreadable)}`, hint);
    total += duration.nanoseconds;
  }
  return new Duration(total);
}

/** Reading a value so that it can be ordered costs more than a step. */
const READ_STEPS = 10;
const orderingSteps = (value: unknown): number => READ_STEPS + 2 * readingSteps(value);
/** A version is compared part by part, and an exact number as a fraction. */
const comparisonSteps = (key: unknown): number => (typeof key === "number" ? 1 : 6 + (readingSteps(key) >> 2));

function extreme(name: string, sign: number, example: Example): LanguageFunction {
  return defineFunction({
    name,
    doc: `The ${sign < 0 ? "least" : "greatest"} element, or value of \`e\`. Text is read as a quantity, version or time, and nulls are skipped. Null if there is none.`,
    input: P.list,
    params: [["e", P.optional(P.each)]],
    returns(input, [each = elementOf(input)]) {
      return narrowed(each, "text") ? T.any : orNull(each);
    },
    examples: [example],
    spelledDepth: (list, each) => Math.min(Math.max(list - 1, each), 0),
    run(list, each, context) {
      const operands = valuesOf(list, each, context).filter((value) => value != null);
      const values = operands.map(plain);
      if (values.length === 0) return null;
      for (const value of values) context.charge(orderingSteps(value));
      const ordering = orderingOf(values);
      if (!ordering) throw noOrder(values, context);
      let best = 0;
      for (let index = 1; index < values.length; index++) if (ordering.compare(index, best) * sign > 0) best = index;
      const chosen = operands[best];
      // A quoted literal is given as it was read, as any other text is.
      return chosen instanceof Literal && !chosen.isQuoted && hasOneOrder(operands) ? chosen : ordering.valueAt(best);
    },
  });
}

export const listFunctions = [
  defineFunction({
    name: "map",
    doc: "The value of `e` for each element.",
    input: P.list,
    params: [["e", P.each]],
    returns: (_, [each]) => T.list(each),
    examples: [["[1, 2] | map(. * 10)", [10, 20]]],
    spelledDepth: (_, each) => each + 1,
    run: valuesOf,
  }),
  defineFunction({
    name: "filter",
    doc: "The elements for which `e` holds.",
    input: P.list,
    params: [["e", P.test]],
    returns: sameList,
    examples: [["[1, 5, 9] | filter(> 3)", [5, 9]]],
    ignoresFalse: true,
    spelledDepth: asDeep,
    run: (list, test, context) => list.filter((element) => test(element, context)),
  }),
  defineFunction({
    name: "find",
    doc: "The first element for which `e` holds, or null.",
    input: P.list,
    params: [["e", P.test]],
    returns: oneElement,
    examples: [["[1, 5, 9] | find(> 3)", 5]],
    lastElementDecides: (found) => found !== null,
    ignoresFalse: true,
    spelledDepth: ofElement,
    run: (list, test, context) => list[indexWhere(list, test, true, context)] ?? null,
  }),
  defineFunction({
    name: "all",
    doc: "Whether `e` holds for every element. True for an empty list.",
    input: P.list,
    params: [["e", P.test]],
    returns: T.boolean,
    examples: [["['1Gi', '512Mi'] | all(<= 1Gi)", true]],
    lastElementDecides: (holds) => !holds,
    spelledDepth: notPassedOn,
    run: (list, test, context) => indexWhere(list, test, false, context) < 0,
  }),
  defineFunction({
    name: "any",
    doc: "Whether `e` holds for some element.",
    input: P.list,
    params: [["e", P.test]],
    returns: T.boolean,
    examples: [["[{name: 'app'}] | any(.name == 'proxy')", false]],
    lastElementDecides: Boolean,
    ignoresFalse: true,
    spelledDepth: notPassedOn,
    run: (list, test, context) => indexWhere(list, test, true, context) >= 0,
  }),
  defineFunction({
    name: "none",
    doc: "Whether `e` holds for no element.",
    input: P.list,
    params: [["e", P.test]],
    returns: T.boolean,
    examples: [["[{name: 'app'}] | none(.privileged)", true]],
    lastElementDecides: (holds) => !holds,
    ignoresFalse: true,
    spelledDepth: notPassedOn,
    run: (list, test, context) => indexWhere(list, test, true, context) < 0,
  }),
  defineFunction({
    name: "count",
    doc: "How many elements there are, or for how many `e` holds.",
    input: P.list,
    params: [["e", P.optional(P.test)]],
    returns: T.count,
    examples: [
      ["[1, 5, 9] | count", 3],
      ["[1, 5, 9] | count(> 3)", 2],
    ],
    ignoresFalse: true,
    spelledDepth: notPassedOn,
    run(list, test, context) {
      if (!test) return list.length;
      let count = 0;
      for (let index = 0; index < list.length; index++) if (test(list[index], context)) count++;
      return count;
    },
  }),
  defineFunction({
    name: "sum",
    doc: "The exact sum of the elements, or of `e` for each. Text is read as a quantity, and nulls are skipped. 0 if there are none.",
    input: P.list,
    params: [["e", P.optional(P.each)]],
    returns(input, [each = elementOf(input)]) {
      const minimum = each.minimum !== undefined && each.minimum >= 0 ? 0 : undefined;
      return each.kind === "number" || each.isQuantity ? { kind: "number", whole: each.whole, minimum } : T.any;
    },
    examples: [["['100m', '200m', null] | sum", 0.3]],
    spelledDepth: notPassedOn,
    run(list, each, context) {
      const values = valuesOf(list, each, context);
      let total: Numeric = 0;
      for (const operand of values) {
        const value = plain(operand);
        chargeReading(value, context);
        const number = value == null ? 0 : readNumber(value);
        if (number === undefined) return sumDurations(values.map(plain), value, context);
        context.charge(arithmeticSteps(total) + arithmeticSteps(number));
        total = add(total, number);
      }
      return total;
    },
  }),
  extreme("min", -1, ["['1Gi', '512Mi'] | min == 512Mi", true]),
  extreme("max", 1, ["['v1.29.10', 'v1.29.9'] | max", "v1.29.10"]),
  defineFunction({
    name: "sort",
    doc: "The elements in rising order, of themselves or of `e`. Text that is no quantity, version or time goes alphabetically.",
    input: P.list,
    params: [["e", P.optional(P.each)]],
    returns: sameList,
    examples: [
      ["['16Gi', '8Gi'] | sort", ["8Gi", "16Gi"]],
      ["['pear', 'apple'] | sort", ["apple", "pear"]],
    ],
    spelledDepth: asDeep,
    run(list, each, context) {
      const operands = valuesOf(list, each, context);
      const keys = operands.map(plain);
      for (const key of keys) context.charge(orderingSteps(key));
      const ordering = orderingOf(keys);
      const comparisons = Math.ceil(Math.log2(keys.length + 1));
      for (const key of keys) context.charge(comparisons * (ordering ? comparisonSteps(key) : 1));
      if (!ordering && keys.some((key) => typeof key !== "string" || asRemoved(key, context)))
        throw noOrder(keys, context);
      const alphabetically = (a: number, b: number): number => {
        context.scanText((keys[a] as string).length);
        return compareText(keys[a] as string, keys[b] as string);
      };
      const elements = hasOneOrder(operands) ? list : (plainWithin(list, 2, context) as List);
      return [...keys.keys()].sort(ordering?.compare ?? alphabetically).map((index) => elements[index]);
    },
  }),
  defineFunction({
    name: "groupBy",
    doc: "A map from each value of `e`, as text, to the elements that give it.",
    input: P.list,
    params: [["e", P.each]],
    returns: (input) => ({ kind: "map", element: sameList(input) }),
    examples: [["['a1', 'b1', 'a2'] | groupBy(regex('.'))", { a: ["a1", "a2"], b: ["b1"] }]],
    spelledDepth: (list) => list + 1,
    run(list, each, context) {
      context.charge(list.length * READ_STEPS);
      const groups: DataMap = {};
      const keyOf = (element: unknown): string => {
        const operand = each(element, context);
        refuseRemoved(operand, context);
        const key = toText(plain(operand));
        context.scanText(key.length);
        return key;
      };
      for (const [key, group] of groupBy(list, keyOf)) setOwn(groups, key, group);
      return groups;
    },
  }),
  defineFunction({
    name: "unique",
    doc: "The elements without repeats, by content, in their order.",
    input: P.list,
    returns: sameList,
    examples: [["[1, 2, 1] | unique", [1, 2]]],
    spelledDepth: asDeep,
    run(list, context) {
      const groups = groupBy(list, (element) => dataKey(element, context));
      // 1.3 and 1.30 are one number, which then stands for neither version.
      return Array.from(groups.values(), ([first, ...others]) =>
        first instanceof Literal &&
        others.some((other) => other instanceof Literal && other.spelling !== first.spelling)
          ? first.value
          : first,
      );
    },
  }),
  defineFunction({
    name: "flatten",
    doc: "The elements of the inner lists, one level down. Null, being the empty list, adds nothing.",
    input: P.list,
    returns(input) {
      const inner = alternativesOf(elementOf(input))?.map((type) => (type.kind === "list" ? elementOf(type) : type));
      return T.list(inner && union(inner));
    },
    examples: [["[[1], [2, 3], null] | flatten", [1, 2, 3]]],
    spelledDepth: asDeep,
    run(list, context) {
      for (const element of list) context.charge(Array.isArray(element) ? 2 * element.length + 2 : 2);
      return list.flatMap((element) => element ?? []);
    },
  }),
  defineFunction({
    name: "first",
    doc: "The first element, or null.",
    input: P.list,
    returns: oneElement,
    examples: [["[1, 2] | first", 1]],
    spelledDepth: ofElement,
    run: (list) => list[0],
  }),
  defineFunction({
    name: "last",
    doc: "The last element, or null.",
    input: P.list,
    returns: oneElement,
    examples: [["[1, 2] | last", 2]],
    spelledDepth: ofElement,
    run: (list) => list.at(-1),
  }),
  defineFunction({
    name: "concat",
    doc: "One list after the other. Unlike with `+`, either may be null.",
    input: P.list,
    params: [["list", P.list]],
    returns: (input, [other]) => T.list(union([input, other!].map(elementOf))),
    examples: [["[1] | concat([2, 3])", [1, 2, 3]]],
    spelledDepth: Math.max,
    run(list, other, context) {
      context.charge(list.length + other.length);
      return list.concat(other);
    },
  }),
  defineFunction({
    name: "reverse",
    doc: "The elements from the last to the first.",
    input: P.list,
    returns: sameList,
    examples: [["[1, 2, 3] | reverse", [3, 2, 1]]],
    spelledDepth: asDeep,
    run(list, context) {
      context.charge(list.length);
      return list.toReversed();
    },
  }),
  defineFunction({
    name: "take",
    doc: "The first `n` elements, or all if there are fewer.",
    input: P.list,
    params: [["n", P.count]],
    returns: sameList,
    examples: [["[3, 9, 5] | sort | reverse | take(2)", [9, 5]]],
    spelledDepth: asDeep,
    run(list, count, context) {
      context.charge(Math.min(count, list.length));
      return list.slice(0, count);
    },
  }),
  defineFunction({
    name: "takeWhile",
    doc: "The elements before the first for which `e` does not hold.",
    input: P.list,
    params: [["e", P.test]],
    returns: sameList,
    examples: [
      ["[1, 5, 2] | takeWhile(< 3)", [1]],
      ["[1, 2] | takeWhile(< 3)", [1, 2]],
    ],
    spelledDepth: asDeep,
    run(list, test, context) {
      const end = list.findIndex((element) => !test(element, context));
      return list.slice(0, end < 0 ? list.length : end);
    },
  }),
  defineFunction({
    name: "drop",
    doc: "The elements after the first `n`.",
    input: P.list,
    params: [["n", P.count]],
    returns: sameList,
    examples: [["[1, 2, 3] | drop(1)", [2, 3]]],
    spelledDepth: asDeep,
    run(list, count, context) {
      context.charge(Math.max(list.length - count, 0));
      return list.slice(count);
    },
  }),
];
