import type { Budget } from "../../../base/values/budget.js";
import { ELEMENT_STEPS } from "../../../base/values/text.js";
import { renderError } from "../errors.js";
import { toText } from "../format/print.js";
import { deepEqual } from "../values/equality.js";
import { toInt64 } from "../values/numbers.js";
import { describe, goInt, Int, isTrue, List, sortTexts, type Value } from "../values/types.js";
import { templateFunction, withMust, type TemplateFunction } from "./define.js";
import { toTexts } from "./strings.js";

/** For the functions that do not visit every element, and so are not charged for each. */
function asList(value: Value, name: string): List {
  if (value instanceof List) return value;
  const hint = value == null ? "give it a fallback with `default list`" : undefined;
  throw renderError(`\`${name}\` needs a list, not ${describe(value)}`, hint);
}

function endElement(name: string, index: number): TemplateFunction {
  const element = (list: Value): Value => asList(list, name).items.at(index) ?? null;
  return templateFunction(name, ["list:any"], `The ${name} element, or nil.`, element);
}

function allBut(name: string, dropped: string, start: number, end?: number): TemplateFunction {
  const cut = (items: readonly Value[]): List => new List(items.slice(start, end), undefined, items.length === 0);
  return templateFunction(name, ["list:list"], `All but the ${dropped}.`, cut);
}

const includes = (items: readonly Value[], wanted: Value, budget: Budget): boolean =>
  items.some((item) => deepEqual(wanted, item, budget));

function unique(items: readonly Value[], budget: Budget): List {
  const texts = new Set<string>();
  const integers = new Set<string>();
  const others: Value[] = [];
  const isNew = (seen: Set<string>, key: string): boolean => {
    budget.charge(ELEMENT_STEPS + (key.length >> 4));
    return seen.size < seen.add(key).size;
  };
  const kept = items.filter((item) => {
    if (typeof item === "string") return isNew(texts, item);
    if (item instanceof Int) return isNew(integers, item.type + ":" + item.value);
    return !includes(others, item, budget) && others.push(item) > 0;
  });
  return new List(kept);
}

function slice(list: Value, bounds: readonly Value[], budget: Budget): Value {
  const { items, type } = asList(list, "slice");
  if (items.length === 0) return null;
  const [start = 0, end = items.length] = bounds.map((bound) => Number(toInt64(bound, budget)));
  if (start < 0 || start > end || end > items.length) {
    throw renderError(`cannot cut from ${start} to ${end} out of a list of length ${items.length}`);
  }
  budget.charge(end - start);
  return new List(items.slice(start, end), type);
}

function chunk(size: number, items: readonly Value[], budget: Budget): List {
  if (size <= 0) throw renderError(`the size of a chunk must be 1 or more, but is ${size}`);
  const length = Math.ceil(items.length / size);
  budget.charge(length * 2 * ELEMENT_STEPS);
  const chunks = Array.from({ length }, (_, at) => new List(items.slice(at * size, (at + 1) * size)));
  return new List(chunks, "[][]interface {}");
}

function sortAlpha(value: Value, budget: Budget): List {
  const texts = value == null ? [toText(value, budget)] : toTexts(value, budget);
  sortTexts(texts, budget);
  if (!(value instanceof List && value.type === "[]string")) return new List(texts, "[]string");
  // Go sorts such a list in place.
  texts.forEach((text, at) => (value.items[at] = text));
  return value;
}

function countUp(start: number, stop: number, step: number, budget: Budget): Int[] {
  const length = step === 0 ? 0 : Math.max(0, Math.ceil((stop - start) / step));
  // Each is an object that holds a `bigint`.
  budget.charge(length * 3 * ELEMENT_STEPS);
  return Array.from({ length }, (_, at) => goInt(start + at * step));
}

function sequence(numbers: readonly number[], budget: Budget): string {
  if (numbers.length === 0 || numbers.length > 3) return "";
  const [start, end] = [numbers.length === 1 ? 1 : numbers[0]!, numbers.at(-1)!];
  const direction = end < start ? -1 : 1;
  return countUp(start, end + direction, numbers.length === 3 ? numbers[1]! : direction, budget).join(" ");
}

export const LIST_FUNCTIONS: readonly TemplateFunction[] = [
  ...templateFunction("list", ["...items:any"], "A list of the arguments.", (items) => new List(items)).alsoNamed(
    "tuple",
  ),
  ...templateFunction(
    "append",
    ["list:list", "item:any"],
    "The list with one more at its end.",
    (items, item) => new List([...items, item]),
  ).alsoNamed("push", "mustAppend", "mustPush"),
  ...[
    templateFunction(
      "prepend",
      ["list:list", "item:any"],
      "The list with one more at its start.",
      (items, item) => new List([item, ...items]),
    ),
    endElement("first", 0),
    endElement("last", -1),
    allBut("rest", "first", 1),
    allBut("initial", "last", 0, -1),
    templateFunction("reverse", ["list:list"], "The list backwards.", (items) => new List(items.toReversed())),
    templateFunction(
      "compact",
      ["list:list"],
      "Without the empty elements.",
      (items) => new List(items.filter(isTrue)),
    ),
    templateFunction("uniq", ["list:list"], "Without repeats.", unique),
    templateFunction(
      "without",
      ["list:list", "...items:any"],
      "Without these elements, compared as by `deepEqual`.",
      (items, unwanted, budget) => new List(items.filter((item) => !includes(unwanted, item, budget))),
    ),
    templateFunction(
      "has",
      ["item:any", "list:any"],
      "Whether the list holds it, with the same type: the literal `443` is no `int64`.",
      (item, list, budget) => list != null && includes(asList(list, "has").items, item, budget),
    ),
    templateFunction("slice", ["list:any", "...bounds:any"], "The elements from a start up to an end.", slice),
    templateFunction("chunk", ["size:int", "list:list"], "Cuts a list into lists of this size.", chunk),
  ].flatMap(withMust),
  templateFunction("concat", ["...lists:list"], "Joins lists.", (lists) => new List(lists.flat(), undefined, true)),
  templateFunction("sortAlpha", ["list:any"], "The elements as text, sorted.", sortAlpha),
  templateFunction(
    "until",
    ["end:int"],
    "The integers from 0 up or down to `end`, without it.",
    (end, budget) => new List(countUp(0, end, Math.sign(end), budget), "[]int"),
  ),
  templateFunction(
    "untilStep",
    ["start:int", "end:int", "step:int"],
    "The integers from `start` to `end`, without it.",
    (start, end, step, budget) => new List(countUp(start, end, step, budget), "[]int"),
  ),
  templateFunction("seq", ["...numbers:int"], "As the shell's `seq`, in one string with spaces.", sequence),
];
