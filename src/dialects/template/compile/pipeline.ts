import { stopAtFirst } from "../../../base/diagnostics/collect.js";
import { KwhenError } from "../../../base/diagnostics/error.js";
import { spanText } from "../../../base/diagnostics/source.js";
import { shorten } from "../../../base/diagnostics/wording.js";
import { undeclaredVariable } from "../errors.js";
import { unknownFunction } from "../functions/unknown.js";
import type { Command, Name, NumberLiteral, Operand, Pipeline } from "../syntax/tree.js";
import { goInt, type Value } from "../values/types.js";
import { compileCall, failing, withoutArguments } from "./call.js";
import { compileField } from "./fields.js";
import type { Compilation, Evaluate, Frame } from "./frame.js";

export type Store = (frame: Frame, value: Value) => void;

const constant =
  (value: Value): Evaluate =>
  () =>
    value;

/** Go's parser lets some variables through that turn out not to exist, such as one declared in the other branch. */
const undeclared = (variable: Name) => (): never => {
  throw undeclaredVariable(variable, []);
};

function compileNumber({ looksFloat, float, integer, span }: NumberLiteral): Evaluate {
  if (looksFloat) return constant(float);
  if (integer !== undefined) return constant(goInt(integer));
  return failing("this number is too large for an int", "put it in double quotes, or add `.0` for a float", span);
}

/** `site` has the arguments, where the operand is the first word of a command. */
function compileOperand(operand: Operand, compilation: Compilation, site = withoutArguments(operand.span)): Evaluate {
  switch (operand.kind) {
    case "function":
      return compileCommand({ kind: "command", span: operand.span, head: operand, args: [] }, false, compilation);
    case "field":
      return compileField(operand, compileOperand(operand.base, compilation), site, compilation.dialect);
    case "pipeline":
      return compilePipeline(operand, compilation);
    case "variable": {
      const slot = compilation.scope.slotOf(operand.name);
      if (slot === undefined) return undeclared(operand);
      return ({ variables }) => {
        const value = variables[slot];
        if (value instanceof KwhenError) throw value;
        return value;
      };
    }
    case "dot":
      return (frame) => frame.dot;
    case "number":
      return compileNumber(operand);
    case "literal":
      return constant(operand.value ?? undefined);
  }
}

function compileCommand({ head, args: operands, span }: Command, isPiped: boolean, compilation: Compilation): Evaluate {
  const { dialect, onError } = compilation;
  const declaration = head.kind === "function" ? dialect.functions.get(head.name) : undefined;
  if (head.kind === "function" && !declaration) {
    const error = unknownFunction(head, dialect);
    if (dialect.partial) return () => stopAtFirst(error) as never;
    onError(error);
  }
  const args = operands.map((operand) => compileOperand(operand, compilation));
  const site = { span, operands, args, isPiped };
  if (head.kind === "function") return declaration ? compileCall(declaration, site) : constant(undefined);
  const evaluate = compileOperand(head, compilation, site);
  if (head.kind === "field") return evaluate;
  if (isPiped || args.length > 0) {
    const message = `\`${shorten(spanText(head.span))}\` is no function, so it takes no arguments`;
    return failing(message, "a function comes before its arguments, as in `eq $a 1`", span);
  }
  const isNil = head.kind === "literal" && head.value === null;
  return isNil ? failing("`nil` can only be an argument", undefined, span) : evaluate;
}

/** The value of a pipeline, without its variables. What leaves a stage is never null: that turns into missing. */
export function compileStages({ commands }: Pipeline, compilation: Compilation): Evaluate {
  const stages = commands.map((command, index) => compileCommand(command, index > 0, compilation));
  return (frame) => {
    frame.rendering.budget.charge(1);
    let value: Value;
    for (const stage of stages) value = stage(frame, value) ?? undefined;
    return value;
  };
}

/** One for each variable that the pipeline declares or sets. */
export function compileStores({ variables, assigns }: Pipeline, { scope }: Compilation): Store[] {
  return variables.map((variable) => {
    const slot = assigns ? scope.slotOf(variable.name) : scope.declare(variable.name);
    if (slot === undefined) return undeclared(variable);
    return (frame, value) => {
      frame.variables[slot] = value;
    };
  });
}

export function compilePipeline(pipeline: Pipeline, compilation: Compilation): Evaluate {
  const evaluate = compileStages(pipeline, compilation);
  const [store] = compileStores(pipeline, compilation);
  if (!store) return evaluate;
  return (frame) => {
    const value = evaluate(frame);
    store(frame, value);
    return value;
  };
}
