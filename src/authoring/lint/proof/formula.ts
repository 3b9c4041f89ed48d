// Conditions, reduced to what a proof needs: logic over tests of subjects.
import type { Node } from "../../../parser/ast.js";
import type { Subject } from "./subject.js";

export type Formula =
  | { readonly type: "constant"; readonly value: boolean }
  /** The subject's test of that index. */
  | { readonly type: "test"; readonly subject: Subject; readonly index: number }
  | { readonly type: "not"; readonly operand: Formula }
  /** As in the language, these stop at the operand that decides. */
  | { readonly type: "and" | "or"; readonly operands: readonly Formula[] };

export const ALWAYS: Formula = { type: "constant", value: true };

/** `test` is a condition over `STAND_IN`. */
export const testOf = (subject: Subject, test: Node): Formula => ({ type: "test", subject, index: subject.add(test) });
export const not = (operand: Formula): Formula => ({ type: "not", operand });
export const and = (...operands: Formula[]): Formula => ({ type: "and", operands });
export const or = (...operands: Formula[]): Formula => ({ type: "or", operands });

export function subjectsOf(formulas: readonly Formula[]): Set<Subject> {
  // An `if` has its condition in two places, so the formulas are not trees.
  const parts = new Set(formulas);
  const subjects = new Set<Subject>();
  for (const part of parts) {
    if (part.type === "test") subjects.add(part.subject);
    else if (part.type === "not") parts.add(part.operand);
    else if (part.type !== "constant") for (const operand of part.operands) parts.add(operand);
  }
  return subjects;
}
