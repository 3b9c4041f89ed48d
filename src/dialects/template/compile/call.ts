import { pointAt } from "../../../base/diagnostics/error.js";
import type { Span } from "../../../base/diagnostics/source.js";
import { counted } from "../../../base/diagnostics/wording.js";
import { ConversionError, renderError } from "../errors.js";
import type { Kind, TemplateFunction } from "../functions/define.js";
import type { Operand } from "../syntax/tree.js";
import { Dict, goInt, List, type Value } from "../values/types.js";
import { compileCheck, conversionHint } from "./arguments.js";
import type { Evaluate, Frame } from "./frame.js";
import { refusingMarks } from "./marks.js";

/** What follows a function's name in a command. */
export interface CallSite {
  readonly span: Span;
  readonly operands: readonly Operand[];
  /** The operands, compiled. */
  readonly args: readonly Evaluate[];
  readonly isPiped: boolean;
}

export const withoutArguments = (span: Span): CallSite => ({ span, operands: [], args: [], isPiped: false });

/** Even an empty list or map takes the memory of many elements. */
const COLLECTION_STEPS = 24;

const takePiped: Evaluate = (_, piped) => piped;

export const failing =
  (message: string, hint: string | undefined, span: Span): Evaluate =>
  () => {
    throw renderError(message, hint, span);
  };

/** A literal has no type of its own, so `2.0` can be an `int` and `2` a `float64`. */
function literalFor(kind: Kind, operand: Operand | undefined): Value {
  if (operand?.kind !== "number") return undefined;
  if (kind === "int" && operand.integer !== undefined) return goInt(operand.integer);
  return kind === "float" ? operand.float : undefined;
}

/** As in Go, a wrong count or type of arguments is an error only if the call is reached. */
export function compileCall(declaration: TemplateFunction, site: CallSite): Evaluate {
  const { name, parameters, run } = declaration;
  const { span, operands } = site;
  const args = site.isPiped ? [...site.args, takePiped] : site.args;
  const isVariadic = parameters.at(-1)?.startsWith("...") ?? false;
  const fixedCount = parameters.length - Number(isVariadic);
  if (args.length < fixedCount || (args.length > fixedCount && !isVariadic)) {
    const wanted = `${isVariadic ? "at least " : ""}${counted(fixedCount, "argument")}`;
    const hint = `write \`${declaration.usage}\`; a piped value is the last argument, and a call inside needs parentheses`;
    return failing(`\`${name}\` takes ${wanted}, not ${args.length}`, hint, span);
  }

  const checkedArgs = refusingMarks(name, args, operands).map((arg, position) => {
    const kind = parameters[Math.min(position, fixedCount)]!.split(":")[1] as Kind;
    if (kind === "lazy") return (frame: Frame, piped: Value) => () => arg(frame, piped);
    const check = compileCheck(name, kind, position, operands[position]);
    const literal = literalFor(kind, operands[position]);
    return (frame: Frame, piped: Value) => check(literal ?? arg(frame, piped), frame.rendering.budget);
  });
  const [fixed, rest] = [checkedArgs.slice(0, fixedCount), checkedArgs.slice(fixedCount)];

  return (frame, piped) => {
    const { rendering } = frame;
    try {
      rendering.budget.charge(2 + args.length);
      const values = fixed.map((arg) => arg(frame, piped));
      if (isVariadic) values.push(rest.map((arg) => arg(frame, piped)));
      values.push(rendering.budget, rendering);
      const result = run(...values);
      if (typeof result === "string") rendering.budget.buildText(result.length);
      else if (result instanceof List || result instanceof Dict) rendering.budget.charge(COLLECTION_STEPS);
      return result;
    } catch (error) {
      if (error instanceof ConversionError) error.hint ??= conversionHint(error, operands);
      throw pointAt(error, span);
    }
  };
}
