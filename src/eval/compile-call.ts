import { attempt, hintOf, KwhenError, pointAt } from "../base/diagnostics/error.js";
import { shorten, worded } from "../base/diagnostics/wording.js";
import { plain } from "../base/values/literal.js";
import type { Node, NodeOf } from "../parser/ast.js";
import { print } from "../parser/print.js";
import { implicitInput, literalSource } from "./check.js";
import { mayBeAbsent } from "./compile-comparison.js";
import type { Code, NodeCompiler, Scope } from "./code.js";
import { matchArguments, splitInput, type LanguageFunction, type Parameter } from "./define.js";
import { tracedElement, type Frame, type Run } from "./frame.js";
import { describe, kindOf } from "./kinds.js";
import { describeKinds } from "./types.js";

type Body = (...values: unknown[]) => unknown;

/** A value of the wrong kind is named by the expression that gave it. */
function misfit(error: unknown, node: Node, value: unknown, { kinds }: Parameter, name: string): unknown {
  if (!(error instanceof KwhenError) || !kinds || kinds.includes(kindOf(plain(value)))) {
    return pointAt(error, node.span);
  }
  const message = worded`\`${name}\` needs ${describeKinds(kinds)}, but \`${shorten(print(node))}\` is ${describe(plain(value))}`;
  return new KwhenError("type", message, { span: node.span, hint: hintOf(error) });
}

/** Gives what the function's body takes. A literal is converted once, here. */
function compileArgument(compiler: NodeCompiler, node: Node, parameter: Parameter, name: string, scope: Scope): Run {
  const code = compiler[parameter.keepsSpelling ? "content" : "value"](node, scope);
  const { run } = code;
  const { convert } = parameter;
  if (code.constant) {
    const { value } = code.constant;
    const written =
      node.type === "constant" && typeof node.value === "string" ? literalSource(node, node.value) : undefined;
    const converted = attempt(() => convert(value, compiler.parsingBudget, written));
    if (!(converted instanceof KwhenError)) return () => converted;
  }
  return (current, frame) => {
    const value = run(current, frame);
    try {
      return convert(value, frame);
    } catch (error) {
      throw misfit(error, node, value, parameter, name);
    }
  };
}

/** The whole loop is charged before it starts, so that one that is too long is refused at once. */
function chargingLoop(input: Run, stepsPerElement: number): Run {
  return (current, frame) => {
    const list = input(current, frame) as readonly unknown[];
    frame.charge(list.length * stepsPerElement);
    return list;
  };
}

function invoke(body: Body, input: Run, args: readonly Run[], { span }: Node): Run {
  const [first] = args;
  const call: Run =
    args.length === 0
      ? (current, frame) => body(input(current, frame), frame)
      : (current, frame) => body(input(current, frame), ...args.map((arg) => arg(current, frame)), frame);
  return (current, frame) => {
    try {
      return (
        (args.length === 1 ? body(input(current, frame), first!(current, frame), frame) : call(current, frame)) ?? null
      );
    } catch (error) {
      throw pointAt(error, span);
    }
  };
}

const nothing: Run = () => undefined;

export function compileCall(compiler: NodeCompiler, node: NodeOf<"call">, scope: Scope): Code {
  const definition = compiler.environment.functions.get(node.name)!;
  const split = splitInput(definition, node);
  const inputNode = split.input ?? implicitInput(node);
  const matched = matchArguments(definition, split.args)!;
  let body = definition.run as Body;
  let inputParameter = definition.input;
  if (inputParameter && definition.testsVersion && mayBeAbsent(compiler, inputNode)) {
    const [test, { convert }] = [body, inputParameter];
    inputParameter = {
      ...inputParameter,
      convert: (value, budget) => (value === null ? null : convert(value, budget)),
    };
    body = (version, ...rest) => version !== null && test(version, ...rest);
  }

  let input = inputParameter ? compileArgument(compiler, inputNode, inputParameter, node.name, scope) : nothing;
  const args = (definition.params ?? []).map(([, parameter], index) => {
    const arg = matched[index];
    if (!arg) return nothing;
    if (!parameter.perElement) return compileArgument(compiler, arg, parameter, node.name, scope);
    const before = compiler.nodeCount;
    const run = parameter.perElement === "condition" ? compiler.condition(arg, scope) : compiler.value(arg, scope).run;
    input = chargingLoop(input, compiler.nodeCount - before);
    const each = compiler.isTracing ? tracedElement(run) : run;
    return () => each;
  });
  const run = invoke(body, input, args, node);
  return { run: compiler.isTracing ? keepingDecisiveElement(run, definition) : run };
}

function keepingDecisiveElement(run: Run, { lastElementDecides }: LanguageFunction): Run {
  return (current: unknown, frame: Frame) => {
    const result = run(current, frame);
    if (!lastElementDecides?.(result)) frame.tracer!.forgetElement();
    return result;
  };
}
