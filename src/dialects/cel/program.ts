import type { Hint } from "../../base/diagnostics/suggest.js";
import { countCodePoints } from "../../base/values/data.js";
import { check } from "./check.js";
import { estimateCost } from "./estimate.js";
import { caught, compile, type Evaluator } from "./evaluate.js";
import { checkLiterals } from "./literals.js";
import { parse } from "./parse.js";
import { childrenOf, CompileError, type Expression } from "./syntax.js";
import { makeType, showType, type Type } from "./types.js";
import { Failure } from "./values.js";

export interface Program {
  readonly usesOldSelf: boolean;
  /** For one run, at worst. */
  readonly cost: number;
  readonly evaluate: Evaluator;
}

/** Why the server does not take an expression, in its words. */
export interface Refusal {
  readonly detail: string;
  readonly offset?: number;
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

export function compileProgram(source: string, role: Role, self: Type, isOldOptional: boolean): Program | Refusal {
  const { result, subject, compiling, building } = ROLES[role];
  const scope = new Map(Object.entries({ self, oldSelf: isOldOptional ? makeType("optional", self) : self }));
  let tree: Expression;
  try {
    tree = parse(source);
    check(tree, scope);
    checkLiterals(tree);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const { message, at, hint } = error;
    return { detail: `${compiling} failed: ERROR: <input>:${position(source, at)}: ${message}`, offset: at, hint };
  }
  if (tree.type!.kind !== result) {
    return { detail: `${subject} must evaluate to a ${result}`, hint: `its type is ${showType(tree.type!)}` };
  }
  const evaluate = caught(() => compile(tree, [...scope.keys()]));
  if (evaluate instanceof Failure) return { detail: `${building} failed: ${evaluate.message}` };
  return { usesOldSelf: mentionsOldSelf(tree), cost: estimateCost(tree, self), evaluate };
}
