import { relayed } from "../../../base/diagnostics/wording.js";
import type { Budget } from "../../../base/values/budget.js";
import { orderHolds, type Comparison } from "../../../base/values/comparison.js";
import { compareBigInts } from "../../../base/values/number.js";
import { compareText } from "../../../base/values/text.js";
import { ConversionError, renderError } from "../errors.js";
import { deepEqual } from "../values/equality.js";
import { describe, GoStruct, Int, isNil, isTrue, kindOf, type Value } from "../values/types.js";
import { onValue, templateFunction, type TemplateFunction } from "./define.js";

const isBasic = (value: Value): boolean => typeof value !== "object" || value instanceof Int;

/** Of two operands, the hint converts the one that ranks lower. A fraction ranks first, as `int` would drop it. */
function precedence(value: Value): number {
  if (typeof value === "number") return Number.isInteger(value) ? 2 : 4;
  return value instanceof Int ? 3 : typeof value === "string" ? 1 : 0;
}

/** `position` is that of `b` among the arguments. */
function incomparable(a: Value, b: Value, position: number): Error {
  const message = `cannot compare ${describe(a)} with ${describe(b)}`;
  if (a == null || b == null) return renderError(message, "give it a fallback with `default`");
  if (!isBasic(a) || !isBasic(b)) return renderError(message, "compare lists and maps with `deepEqual`");
  if (typeof a === typeof b) return renderError(`${message} by order`, "use `eq`");
  const aStays = precedence(a) > precedence(b);
  const kept = aStays ? a : b;
  const converter = kept instanceof Int ? "int" : typeof kept === "number" ? "float64" : "toString";
  return new ConversionError(message, aStays ? position : 0, converter);
}

function equal(a: Value, b: Value, budget: Budget, position = 1): boolean {
  if (a == null || b == null) return isNil(a) && isNil(b);
  if (a instanceof Int && b instanceof Int) return a.value === b.value;
  if (typeof a !== "object" && typeof a === typeof b) {
    if (typeof a === "string") budget.scanText(a.length);
    return a === b;
  }
  if (kindOf(a) === kindOf(b) && (isNil(a) || isNil(b))) return isNil(a) && isNil(b);
  if (a instanceof GoStruct && b instanceof GoStruct) return deepEqual(a, b, budget);
  throw incomparable(a, b, position);
}

/** NaN, which has no order, counts as greater: Go's `gt` is "not `le`". */
function order(a: Value, b: Value, budget: Budget): number {
  if (a instanceof Int && b instanceof Int) return compareBigInts(a.value, b.value);
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : a === b ? 0 : 1;
  if (typeof a !== "string" || typeof b !== "string") throw incomparable(a, b, 1);
  budget.scanText(4 * Math.min(a.length, b.length));
  return compareText(a, b);
}

function ordering(name: string, operator: Comparison): TemplateFunction {
  const doc = `\`a ${operator} b\`, for two integers, two floats or two strings.`;
  return templateFunction(name, ["a:any", "b:any"], doc, (a, b, budget) => orderHolds(operator, order(a, b, budget)));
}

function shortCircuit(name: string, decidingTruth: boolean): TemplateFunction {
  const doc = `The first ${decidingTruth} operand, or else the last. Later ones are not evaluated.`;
  return templateFunction(name, ["first:lazy", "...more:lazy"], doc, (first, more) => {
    let value = first();
    for (const next of more) if (isTrue(value) !== decidingTruth) value = next();
    return value;
  });
}

export const LOGIC_FUNCTIONS: readonly TemplateFunction[] = [
  shortCircuit("and", false),
  shortCircuit("or", true),
  onValue("not", "Whether the value is false.", (value) => !isTrue(value)),
  templateFunction(
    "eq",
    ["a:any", "b:any", "...more:any"],
    "Whether `a` equals any of the others. An integer and a float cannot be compared.",
    (a, b, more, budget) => equal(a, b, budget) || more.some((other, at) => equal(a, other, budget, at + 2)),
  ),
  templateFunction("ne", ["a:any", "b:any"], "The opposite of `eq`.", (a, b, budget) => !equal(a, b, budget)),
  ordering("lt", "<"),
  ordering("le", "<="),
  ordering("gt", ">"),
  ordering("ge", ">="),
  templateFunction("deepEqual", ["a:any", "b:any"], "Equality of content and of types.", deepEqual),
  templateFunction(
    "default",
    ["fallback:any", "...value:any"],
    "The value, unless it is empty; `false` and 0 are empty too.",
    (fallback, [value]) => (isTrue(value) ? value : fallback),
  ),
  onValue("empty", "The same as `not`.", (value) => !isTrue(value)),
  templateFunction(
    "coalesce",
    ["...values:any"],
    "The first value that is not empty.",
    (values) => values.find(isTrue) ?? null,
  ),
  templateFunction("all", ["...values:any"], "Whether no value is empty.", (values) => values.every(isTrue)),
  templateFunction("any", ["...values:any"], "Whether some value is not empty.", (values) => values.some(isTrue)),
  templateFunction("ternary", ["yes:any", "no:any", "condition:bool"], "`yes` or `no`.", (yes, no, condition) =>
    condition ? yes : no,
  ),
  templateFunction("fail", ["message:string"], "Stops the rendering with an error.", (message) => {
    throw renderError(relayed(message));
  }),
];
