import { attempt, hintOf, KwhenError, pointAt } from "../base/diagnostics/error.js";
import { shorten, worded } from "../base/diagnostics/wording.js";
import { NOT_SPELLED, plain } from "../base/values/literal.js";
import type { Node, NodeOf } from "../parser/ast.js";
import { print } from "../parser/print.js";
import { literalSource } from "./check-call.js";
import type { Closures, FunctionBody } from "./closures.js";
import { depthOf, isSpelled, type Code, type NodeCompiler, type Scope } from "./code.js";
import { mayBeAbsent } from "./compile-comparison.js";
import { implicitInput, matchArguments, splitInput, type LanguageFunction, type Parameter } from "./define.js";
import { tracedElement, type Frame, type Run } from "./frame.js";
import { describe, kindOf } from "./kinds.js";
import { joinTestsOf } from "./optimize/join-tests.js";
import { compileJoin } from "./optimize/join.js";
import { describeKinds } from "./types.js";

/** A value of the wrong kind is named by the expression that gave it. */
function misfit(error: unknown, node: Node, value: unknown, { kinds }: Parameter, name: string): unknown {
  if (!(error instanceof KwhenError) || !kinds || kinds.includes(kindOf(plain(value)))) {
    return pointAt(error, node.span);
  }
  const message = worded`\`${name}\` needs ${describeKinds(kinds)}, but \`${shorten(print(node))}\` is ${describe(plain(value))}`;
  return new KwhenError("type", message, { span: node.span, hint: hintOf(error) });
}

/** Gives what the function's body takes. A literal is converted once, here. */
export function compileArgument(
  compiler: NodeCompiler,
  node: Node,
  code: Code,
  parameter: Parameter,
  name: string,
): Run {
  const { closures } = compiler;
  const { convert } = parameter;
  if (code.constant) {
    const value = parameter.keepsSpelling ? code.constant.value : plain(code.constant.value);
    const written =
      node.type === "constant" && typeof node.value === "string" ? literalSource(node, node.value) : undefined;
    const converted = attempt(() => convert(value, compiler.parsingBudget, written));
    if (!(converted instanceof KwhenError)) return closures.constant(converted);
  }
  const run = isSpelled(code) && !parameter.keepsSpelling ? closures.pipe(code.run, plain) : code.run;
  return closures.argument(run, convert, (error, value) => misfit(error, node, value, parameter, name));
}

/** A join may stop at the first of many elements that have its key, so it pays for each that it tries. */
function chargingElement(run: Run, steps: number): Run {
  return (element, frame) => {
    frame.charge(steps);
    return run(element, frame);
  };
}

function startingLoop(input: Run, loopDepth: number): Run {
  return (current, frame) => {
    const list = input(current, frame);
    frame.startLoop(loopDepth);
    return list;
  };
}

function invoke(closures: Closures, body: FunctionBody, input: Run, args: readonly Run[], { span }: Node): Run {
  const place = (error: unknown): unknown => pointAt(error, span);
  if (args.length === 0) return closures.callWithNone(body, input, place);
  if (args.length === 1) return closures.callWithOne(body, input, args[0]!, place);
  const all: Run = (current, frame) => args.map((arg) => arg(current, frame));
  return closures.callWithOne(
    (first, others, frame) => body(first, ...(others as unknown[]), frame),
    input,
    all,
    place,
  );
}

const nothing: Run = () => undefined;

export function compileCall(compiler: NodeCompiler, node: NodeOf<"call">, scope: Scope, keepsSpelling: boolean): Code {
  const { closures } = compiler;
  const definition = compiler.environment.functions.get(node.name)!;
  const split = splitInput(definition, node);
  const inputNode = split.input ?? implicitInput(node);
  const matched = matchArguments(definition, split.args)!;
  let body = definition.run as FunctionBody;
  let inputParameter = definition.input;
  if (inputParameter && definition.testsVersion && mayBeAbsent(compiler, inputNode)) {
    const [test, { convert }] = [body, inputParameter];
    inputParameter = {
      ...inputParameter,
      convert: (value, budget) => (value === null ? null : convert(value, budget)),
    };
    body = (version, ...rest) => version !== null && test(version, ...rest);
  }

  const { spelledDepth, params = [] } = definition;
  const passesOn = keepsSpelling && spelledDepth !== undefined;
  const loops = spelledDepth !== undefined && params.some(([, { perElement }], index) => perElement && matched[index]);
  const compile = (part: Node, parameter: Parameter, keeps: boolean): Code =>
    parameter.keepsSpelling ? compiler.operand(part, scope) : compiler.passedOn(part, scope, keeps);

  const inputCode = inputParameter ? compile(inputNode, inputParameter, passesOn || loops) : { run: nothing };
  let input = inputParameter ? compileArgument(compiler, inputNode, inputCode, inputParameter, node.name) : nothing;
  const args = params.map(([, parameter], index): Code => {
    const arg = matched[index];
    if (!arg) return { run: nothing };
    if (!parameter.perElement) {
      const code = compile(arg, parameter, passesOn);
      return { run: compileArgument(compiler, arg, code, parameter, node.name), spelledDepth: depthOf(code) };
    }
    const before = compiler.nodeCount;
    const loopDepth = (scope.loopDepth ?? 0) + 1;
    const inner = { ...scope, loopDepth, spelledDepth: depthOf(inputCode) - 1 };
    const code: Code =
      parameter.perElement === "condition"
        ? { run: compiler.condition(arg, inner) }
        : compiler.passedOn(arg, inner, passesOn);
    const steps = compiler.nodeCount - before;
    const tests = definition.ignoresFalse ? joinTestsOf(compiler, arg, loopDepth) : [];
    if (compiler.plan.hoisted.size > 0) input = startingLoop(input, loopDepth);
    input = tests.length > 0 ? compileJoin(compiler, tests, inner, input) : closures.chargeLoop(input, steps);
    const run = tests.length > 0 ? chargingElement(code.run, steps) : code.run;
    const each = compiler.isTracing ? tracedElement(run) : run;
    return { run: closures.constant(each), spelledDepth: depthOf(code) };
  });
  const runs = args.map((arg) => arg.run);
  const run = invoke(closures, body, input, runs, node);
  return {
    run: compiler.isTracing ? keepingDecisiveElement(run, definition) : run,
    spelledDepth: spelledDepth?.(depthOf(inputCode), depthOf(args[0] ?? {})) ?? NOT_SPELLED,
  };
}

function keepingDecisiveElement(run: Run, { lastElementDecides }: LanguageFunction): Run {
  return (current: unknown, frame: Frame) => {
    const result = run(current, frame);
    if (!lastElementDecides?.(result)) frame.tracer!.forgetElement();
    return result;
  };
}
