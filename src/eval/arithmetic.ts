import { worded } from "../base/diagnostics/wording.js";
import type { Budget } from "../base/values/budget.js";
import { Duration } from "../base/values/duration.js";
import { Literal, plain } from "../base/values/literal.js";
import {
  add,
  arithmeticSteps,
  compareNumbers,
  divide,
  fromFraction,
  isNumeric,
  multiply,
  negate,
  round,
  subtract,
  toFraction,
  type Numeric,
} from "../base/values/number.js";
import { asRemoved, madeOf } from "../base/values/removed.js";
import { Time } from "../base/values/time.js";
import type { ArithmeticOperator } from "../parser/ast.js";
import {
  asDuration,
  chargeReading,
  describe,
  kindOf,
  NULL_HINT,
  readDuration,
  readingSteps,
  readNumber,
  readTime,
  typeError,
} from "./kinds.js";

const ON_NUMBERS = { "+": add, "-": subtract, "*": multiply, "/": divide };

/** A quotient is a fraction, whatever its operands. */
const DIVISION_STEPS = 20;
/** For a duration or a time, which is tried as each kind in turn. */
const TIME_STEPS = 50;

const stepsFor = (number: Numeric | undefined): number => (number === undefined ? TIME_STEPS : arithmeticSteps(number));

const inNanoseconds = ({ nanoseconds }: Duration): Numeric => fromFraction(nanoseconds);

function scaled(duration: Duration, factor: Numeric): Duration {
  return new Duration(toFraction(round(multiply(inNanoseconds(duration), factor)))[0]);
}

/** Arithmetic in which a duration or a time takes part. Undefined if it means nothing. */
function onTimes(operator: ArithmeticOperator, a: unknown, b: unknown): unknown {
  const [numberA, numberB] = [readNumber(plain(a)), readNumber(plain(b))];
  const [durationA, durationB] = [asDuration(a), asDuration(b)];
  const [timeA, timeB] = [readTime(plain(a)), readTime(plain(b))];
  switch (operator) {
    case "+":
    case "-": {
      const sign = operator === "+" ? 1n : -1n;
      if (durationA && durationB) return new Duration(durationA.nanoseconds + sign * durationB.nanoseconds);
      if (timeA && durationB) return new Time(timeA.nanoseconds + sign * durationB.nanoseconds);
      if (operator === "+") return durationA && timeB && new Time(durationA.nanoseconds + timeB.nanoseconds);
      return timeA && timeB && new Duration(timeA.nanoseconds - timeB.nanoseconds);
    }
    case "*":
      if (durationA && numberB !== undefined && numberA === undefined) return scaled(durationA, numberB);
      return durationB && numberA !== undefined ? scaled(durationB, numberA) : undefined;
    case "/":
      if (durationA && durationB) return divide(inNanoseconds(durationA), inNanoseconds(durationB));
      return durationA && numberB !== undefined ? scaled(durationA, divide(1, numberB)) : undefined;
  }
}

/** Each operand is a value or a `Literal`. */
export function calculate(operator: ArithmeticOperator, left: unknown, right: unknown, budget: Budget): unknown {
  const a = plain(left);
  const b = plain(right);
  if (operator === "+" && kindOf(a) === "text" && kindOf(b) === "text") {
    const start = `${a}`;
    const end = `${b}`;
    budget.buildText(start.length + end.length);
    return madeOf(start + end, asRemoved(left, budget) ?? asRemoved(right, budget));
  }
  if (operator === "+" && Array.isArray(a) && Array.isArray(b)) {
    budget.charge(a.length + b.length);
    return a.concat(b);
  }
  const [numberA, numberB] = [readNumber(a), readNumber(b)];
  budget.charge(stepsFor(numberA) + stepsFor(numberB) + (operator === "/" ? DIVISION_STEPS : 0));
  if (numberA !== undefined && numberB !== undefined) return ON_NUMBERS[operator](numberA, numberB);
  budget.charge(readingSteps(a) + readingSteps(b));
  const result = onTimes(operator, left, right);
  if (result !== undefined) return result;
  const hint =
    a === null || b === null ? NULL_HINT : operator === "+" ? "to join texts, convert with `text`" : undefined;
  throw typeError(worded`\`${operator}\` does not work on ${describe(a)} and ${describe(b)}`, hint);
}

/** `5m` is a quantity or five minutes, until something picks one. */
function mayBeMinutes(operand: unknown): operand is Literal {
  return operand instanceof Literal && operand.number !== undefined && operand.spelling.endsWith("m");
}

/**
 * `2 * 5m` and `5m + 5m` are `10m` on either reading, so their result is that literal, which leaves the choice open.
 */
export function keepingMinutes(operator: ArithmeticOperator, left: unknown, right: unknown, result: unknown): unknown {
  const [a, b] = [mayBeMinutes(left), mayBeMinutes(right)];
  const staysOpen = { "+": a && b, "-": a && b, "*": a !== b, "/": a && !b }[operator];
  if (!staysOpen || !isNumeric(result)) return result;
  const literal = new Literal(`${multiply(result, 1000)}m`);
  return literal.number !== undefined && compareNumbers(literal.number, result) === 0 ? literal : result;
}

export function negated(operand: unknown, budget: Budget): unknown {
  chargeReading(plain(operand), budget);
  if (mayBeMinutes(operand)) return keepingMinutes("*", operand, -1, negate(operand.number!));
  const value = plain(operand);
  const number = readNumber(value);
  if (number !== undefined) return negate(number);
  const duration = readDuration(value);
  if (duration) return new Duration(-duration.nanoseconds);
  throw typeError(worded`\`-\` does not work on ${describe(value)}`, value === null ? NULL_HINT : undefined);
}
