// In a template that gives a verdict, a redactor's mark may be passed on and asked for, but not tested or printed.
import { isAskedFor } from "../../../base/secrets/secrets.js";
import type { Budget } from "../../../base/values/budget.js";
import { refuseRemovedWithin } from "../../../base/values/data.js";
import { isMark, refuseRemoved } from "../../../base/values/removed.js";
import type { Operand } from "../syntax/tree.js";
import { toData } from "../values/data.js";
import { Dict, GoStruct, List, type Value } from "../values/types.js";
import type { Evaluate } from "./frame.js";

const names = (text: string): ReadonlySet<string> => new Set(text.split(" "));

/** They ask at most whether an argument is empty, which a hidden value was not. */
const PASS_ARGUMENTS_ON = names("and or not empty default coalesce all any ternary list append prepend");
/** They do not look at the elements of a list or the values of a map. */
const PASS_ELEMENTS_ON = names(
  "index len get dig hasKey keys values pluck pick omit first last rest initial slice concat reverse",
);

export function refuseMarksIn(value: Value, budget: Budget): void {
  const holdsOthers = value instanceof List || value instanceof Dict || value instanceof GoStruct;
  refuseRemovedWithin(holdsOthers ? toData(value, budget) : value, budget);
}

/** The arguments of a call, of which each refuses a mark that the function would test. */
export function refusingMarks(
  name: string,
  args: readonly Evaluate[],
  operands: readonly Operand[],
): readonly Evaluate[] {
  if (PASS_ARGUMENTS_ON.has(name)) return args;
  const refuse = PASS_ELEMENTS_ON.has(name) ? refuseRemoved : refuseMarksIn;
  const literals = operands.flatMap((operand) => (operand.kind === "literal" ? [operand.value] : []));
  const compared = name === "eq" || name === "ne" ? literals : [];
  return args.map((arg, position): Evaluate => {
    if (operands[position]?.kind === "literal" || (args.length === 2 && compared.includes(null))) return arg;
    return (frame, piped) => {
      const value = arg(frame, piped);
      const { budget } = frame.rendering;
      if (!budget.refusesMarks) return value;
      const asked = isMark(value) && compared.find((written) => isAskedFor(value, written));
      if (!asked) refuse(value, budget);
      return asked || value;
    };
  });
}
