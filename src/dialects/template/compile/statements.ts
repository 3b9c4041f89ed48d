import { stopAtFirst } from "../../../base/diagnostics/collect.js";
import { pointAt } from "../../../base/diagnostics/error.js";
import { overflowAsLimit } from "../../../base/diagnostics/limits.js";
import { spanText } from "../../../base/diagnostics/source.js";
import { shorten } from "../../../base/diagnostics/wording.js";
import type { Budget } from "../../../base/values/budget.js";
import type { Dialect } from "../dialect.js";
import { renderError } from "../errors.js";
import { toText } from "../format/print.js";
import { Scope } from "../syntax/scope.js";
import type { Control, Pipeline, Statement, TemplateTree } from "../syntax/tree.js";
import { describe, Dict, goInt, Int, isNil, isTrue, List, type Value } from "../values/types.js";
import type { Compilation, Execute, Frame, Jump, Runtime } from "./frame.js";
import { refuseMarksIn } from "./marks.js";
import { goingOn } from "./partial.js";
import { compilePipeline, compileStages, compileStores } from "./pipeline.js";

export type Routine = (rendering: Runtime, dot: Value) => void;

export interface Program {
  readonly main: Routine;
  readonly definitions: ReadonlyMap<string, Routine>;
}

function compileBody(statements: readonly Statement[], compilation: Compilation): Execute {
  const { scope, dialect } = compilation;
  const compileStep = (node: Statement): Execute => {
    const execute = compileStatement(node, compilation);
    return dialect.partial ? goingOn(node, execute, scope, dialect.partial) : execute;
  };
  const steps = scope.enclose(() => statements.map(compileStep));
  return (frame) => {
    let at = 0;
    try {
      for (; at < steps.length; at++) {
        const jump = steps[at]!(frame);
        if (jump) return jump;
      }
    } catch (error) {
      throw pointAt(overflowAsLimit(error, frame.rendering.budget.limits), statements[at]!.span);
    }
  };
}

function withDot(frame: Frame, dot: Value, body: Execute): Jump {
  const outer = frame.dot;
  frame.dot = dot;
  const jump = body(frame);
  frame.dot = outer;
  return jump;
}

function compileChoice(control: Control, compilation: Compilation): Execute {
  const branches = control.branches.map(({ pipeline, body }) => ({
    condition: compilePipeline(pipeline, compilation),
    body: compileBody(body, compilation),
  }));
  const otherwise = compileBody(control.otherwise, compilation);
  const movesDot = control.kind === "with";
  return (frame) => {
    for (const { condition, body } of branches) {
      const value = condition(frame);
      if (isTrue(value)) return movesDot ? withDot(frame, value, body) : body(frame);
    }
    return otherwise(frame);
  };
}

/** What a `range` goes through. */
interface Sequence {
  readonly length: number;
  keyAt(index: number): Value;
  itemAt(index: number): Value;
}

function toSequence(value: Value, { variables, commands, span }: Pipeline, budget: Budget): Sequence | undefined {
  if (isNil(value)) return undefined;
  if (value instanceof List) return { length: value.items.length, keyAt: goInt, itemAt: (at) => value.items[at] };
  if (value instanceof Dict) {
    budget.charge(4 * value.entries.size);
    const keys = value.sortedKeys(budget);
    const items = keys.map((key) => value.get(key));
    return { length: keys.length, keyAt: (at) => keys[at], itemAt: (at) => items[at] };
  }
  if (!(value instanceof Int)) {
    const written = shorten(spanText({ ...span, start: commands[0]!.span.start }));
    const hint =
      typeof value === "number" ? `write \`range int (${written})\`` : "it takes a list, a map or an integer";
    throw renderError(`\`range\` cannot go through ${describe(value)}`, hint, span);
  }
  if (variables.length > 1) throw renderError("`range` over an integer takes just one variable", undefined, span);
  const itemAt = (at: number): Value => goInt(at, value.type);
  return { length: Number(value.value), keyAt: itemAt, itemAt };
}

function compileRange(control: Control, compilation: Compilation): Execute {
  const { pipeline, body: statements } = control.branches[0]!;
  const evaluate = compileStages(pipeline, compilation);
  const stores = compileStores(pipeline, compilation);
  const [storeKey, storeItem] = [stores.at(-2), stores.at(-1)];
  const body = compileBody(statements, compilation);
  const otherwise = compileBody(control.otherwise, compilation);
  return (frame) => {
    const { budget } = frame.rendering;
    const value = evaluate(frame);
    for (const store of stores) store(frame, value);
    const sequence = toSequence(value, pipeline, budget);
    // In Go, a `break` in the `else` leaves only this range, while a `continue` there belongs to the one outside.
    if (!sequence || sequence.length <= 0) return otherwise(frame) === "continue" ? "continue" : undefined;
    for (let index = 0; index < sequence.length; index++) {
      budget.charge(2);
      const item = sequence.itemAt(index);
      storeKey?.(frame, sequence.keyAt(index));
      storeItem?.(frame, item);
      if (withDot(frame, item, body) === "break") break;
    }
    return undefined;
  };
}

function compileStatement(node: Statement, compilation: Compilation): Execute {
  switch (node.kind) {
    case "text": {
      const { text } = node;
      return (frame) => frame.rendering.write(text, node);
    }
    case "action": {
      const evaluate = compilePipeline(node.pipeline, compilation);
      if (node.pipeline.variables.length > 0) return (frame) => void evaluate(frame);
      return (frame) => {
        const value = evaluate(frame);
        if (frame.rendering.budget.refusesMarks) refuseMarksIn(value, frame.rendering.budget);
        frame.rendering.lastPrinted = value;
        frame.rendering.write(value === undefined ? "<no value>" : toText(value, frame.rendering.budget), node);
      };
    }
    case "template": {
      const argument = node.pipeline && compilePipeline(node.pipeline, compilation);
      return (frame) => frame.rendering.call(node.name, argument?.(frame));
    }
    case "break":
    case "continue": {
      const { kind } = node;
      return () => kind;
    }
    case "if":
    case "with":
      return compilation.scope.enclose(() => compileChoice(node, compilation));
    case "range":
      return compilation.scope.enclose(() => compileRange(node, compilation));
  }
}

/** Throws at the first unknown function, unless `onError` lets it go on. The program is then of no use. */
export function compileProgram({ body, definitions }: TemplateTree, dialect: Dialect, onError = stopAtFirst): Program {
  const compileRoutine = (statements: readonly Statement[]): Routine => {
    const execute = compileBody(statements, { dialect, scope: new Scope(), onError });
    return (rendering, dot) => void execute({ dot, variables: [dot], rendering });
  };
  return {
    main: compileRoutine(body),
    definitions: new Map([...definitions].map(([name, statements]) => [name, compileRoutine(statements)])),
  };
}
