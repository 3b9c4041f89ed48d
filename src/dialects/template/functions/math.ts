import type { Budget } from "../../../base/values/budget.js";
import {
  add,
  arithmeticSteps,
  divide,
  multiply,
  round,
  subtract,
  toDouble,
  type Numeric,
} from "../../../base/values/number.js";
import { renderError } from "../errors.js";
import { toFloat64, toInt64 } from "../values/numbers.js";
import { int64, type Value } from "../values/types.js";
import { onValue, templateFunction, type TemplateFunction } from "./define.js";

type Combine<Operand> = (a: Operand, b: Operand) => Operand;

/** Even whole numbers go through fractions here. */
const DECIMAL_STEPS = 100;
const QUOTIENT_SCALE = 1e16;

const foldIntegers = (start: bigint, values: readonly Value[], combine: Combine<bigint>, budget: Budget): Value =>
  int64(values.reduce<bigint>((total, value) => BigInt.asIntN(64, combine(total, toInt64(value, budget))), start));

const integerFold = (name: string, doc: string, combine: Combine<bigint>): TemplateFunction =>
  templateFunction(name, ["first:any", "...more:any"], doc, (first, more, budget) =>
    foldIntegers(toInt64(first, budget), more, combine, budget),
  );

const integerPair = (name: string, doc: string, combine: Combine<bigint>): TemplateFunction =>
  templateFunction(name, ["a:any", "b:any"], doc, (a, b, budget) =>
    foldIntegers(toInt64(a, budget), [b], combine, budget),
  );

function nonZero(divisor: bigint): bigint {
  if (divisor === 0n) {
    throw renderError("cannot divide by zero", "a missing value, and text that is no number, count as 0");
  }
  return divisor;
}

function foldDecimals(first: Value, more: readonly Value[], combine: Combine<Numeric>, budget: Budget): number {
  const start = toFloat64(first, budget);
  budget.charge(arithmeticSteps(start));
  let total: Numeric = add(start, 0);
  for (const operand of more.map((value) => toFloat64(value, budget))) {
    budget.charge(DECIMAL_STEPS + arithmeticSteps(total) + arithmeticSteps(operand));
    total = combine(total, operand);
  }
  return toDouble(total);
}

const decimalFold = (name: string, doc: string, combine: Combine<Numeric>): TemplateFunction =>
  templateFunction(name, ["first:any", "...more:any"], doc, (first, more, budget) =>
    foldDecimals(first, more, combine, budget),
  );

const floatFold = (name: string, doc: string, combine: Combine<number>): TemplateFunction =>
  templateFunction(name, ["first:any", "...more:any"], doc, (first, more, budget) =>
    more.reduce<number>((total, value) => combine(total, toFloat64(value, budget)), toFloat64(first, budget)),
  );

function roundToPlaces(value: Value, places: number, [threshold = 0.5]: readonly number[], budget: Budget): number {
  const scale = places < 0 ? 1 / Number(`1e${-places}`) : Number(`1e${places}`);
  const scaled = toFloat64(value, budget) * scale;
  return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
}

export const MATH_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction(
    "add",
    ["...values:any"],
    "The sum. As in the next seven, values go through `int64` first.",
    (values, budget) => foldIntegers(0n, values, (a, b) => a + b, budget),
  ),
  onValue("add1", "One more.", (value, budget) => int64(toInt64(value, budget) + 1n)),
  integerPair("sub", "`a - b`.", (a, b) => a - b),
  integerFold("mul", "The product.", (a, b) => a * b),
  integerPair("div", "`a / b`, without the fraction.", (a, b) => a / nonZero(b)),
  integerPair("mod", "The remainder of `div`.", (a, b) => a % nonZero(b)),
  ...integerFold("max", "The largest.", (a, b) => (a > b ? a : b)).alsoNamed("biggest"),
  integerFold("min", "The smallest.", (a, b) => (a < b ? a : b)),
  templateFunction("addf", ["...values:any"], "The sum in decimal, so that 0.1 and 0.2 give 0.3.", (values, budget) =>
    foldDecimals(0, values, add, budget),
  ),
  onValue("add1f", "One more, in decimal.", (value, budget) => foldDecimals(value, [1], add, budget)),
  decimalFold("subf", "The difference, in decimal.", subtract),
  decimalFold("mulf", "The product, in decimal.", multiply),
  decimalFold("divf", "The quotient, to 16 places.", (a, b) =>
    divide(round(multiply(divide(a, b), QUOTIENT_SCALE)), QUOTIENT_SCALE),
  ),
  floatFold("maxf", "The largest, as a `float64`.", Math.max),
  floatFold("minf", "The smallest, as a `float64`.", Math.min),
  onValue("floor", "Rounds down, to a `float64`.", (value, budget) => Math.floor(toFloat64(value, budget))),
  onValue("ceil", "Rounds up, to a `float64`.", (value, budget) => Math.ceil(toFloat64(value, budget))),
  templateFunction(
    "round",
    ["value:any", "places:int", "...threshold:float"],
    "Rounds up if the signed fraction reaches the threshold (0.5), else down.",
    roundToPlaces,
  ),
];
