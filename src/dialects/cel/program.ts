import type { Hint } from "../../base/diagnostics/suggest.js";
import type { Budget } from "../../base/values/budget.js";
import { countCodePoints } from "../../base/values/text.js";
import { check } from "./check.js";
import { estimateCost } from "./estimate.js";
import { compile, type Evaluator, type Run } from "./evaluate.js";
import { checkLiterals } from "./literals.js";
import { parse } from "./parse.js";
import { childrenOf, CompileError, type Expression } from "./syntax.js";
import { trace, type TracedExpression } from "./trace.js";
import { makeType, showType, type Type } from "./types.js";
import { caught, Failure } from "./values.js";

export interface Program {
  readonly usesOldSelf: boolean;
  /** For one run, at worst. */
  readonly cost: number;
  readonly evaluate: Evaluator;
  /** Runs it as `evaluate` does, and gives the value of each part. */
  readonly trace: (run: Run) => TracedExpression;
}

/** Offsets in an expression's text. */
export type Stretch = readonly [start: number, end: number];

/** Why the server does not take an expression, in its words. */
export interface Refusal {
  readonly detail: string;
  readonly within?: Stretch;
  readonly hint?: Hint | undefined;
}

const ROLES = {
  rule: { result: "bool", subject: "cel expression", compiling: "compilation", building: "program instantiation" },
  messageExpression: {
    result: "string",
    subject: "messageExpression",
    compiling: "messageExpression compilation",
    building: "messageExpression instantiation",
  },
} as const;

export type Role = keyof typeof ROLES;

function mentionsOldSelf(node: Expression): boolean {
  return node.kind === "name" ? node.name === "oldSelf" : childrenOf(node).some(mentionsOldSelf);
}

function position(source: string, offset: number): string {
  const lines = source.slice(0, offset).split("\n");
  return `${lines.length}:${countCodePoints(lines.at(-1)!) + 1}`;
}

function placeOf({ at, word }: CompileError, source: string): Stretch {
  if (!word) return [at, at + 1];
  const { text, near } = word;
  const start = source[near] === "(" ? source.lastIndexOf(text, near) : source.indexOf(text, near);
  // A name with dots in it may be written with blanks.
  return start < 0 ? [at, at + 1] : [start, start + text.length];
}

export interface ProgramOptions {
  readonly self: Type;
  readonly isOldOptional: boolean;
  /** The minor release of Kubernetes whose libraries for new rules it may use. */
  readonly libraries: number;
  /** Pays for what compiling may take beyond the length of the text. */
  readonly budget: Budget;
}

export function compileProgram(
  source: string,
  role: Role,
  { self, isOldOptional, libraries, budget }: ProgramOptions,
): Program | Refusal {
  const { result, subject, compiling, building } = ROLES[role];
  const scope = new Map(Object.entries({ self, oldSelf: isOldOptional ? makeType("optional", self) : self }));
  let tree: Expression;
  try {
    tree = parse(source);
    check(tree, scope, libraries, budget);
    checkLiterals(tree, budget);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const { message, at, hint } = error;
    return {
      detail: `${compiling} failed: ERROR: <input>:${position(source, at)}: ${message}`,
      within: placeOf(error, source),
      hint,
    };
  }
  if (tree.type!.kind !== result) {
    return { detail: `${subject} must evaluate to a ${result}`, hint: `its type is ${showType(tree.type!)}` };
  }
  const names = [...scope.keys()];
  const evaluate = caught(() => compile(tree, { names, budget }));
  if (evaluate instanceof Failure) return { detail: `${building} failed: ${evaluate.message}` };
  return {
    usesOldSelf: mentionsOldSelf(tree),
    cost: estimateCost(tree, self),
    evaluate,
    trace: (run) => trace(tree, names, run),
  };
}
