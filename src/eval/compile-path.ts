import { Removed } from "../base/values/removed.js";
import type { Careful, Closures } from "./closures.js";
import { elementAt, elementsOf, fieldOf } from "./paths.js";
import { depthOf, type Code, type NodeCompiler, type Scope } from "./code.js";
import type { Frame, Run } from "./frame.js";
import type { NodeOf, PathStep } from "../parser/ast.js";
import { pointAt } from "../base/diagnostics/error.js";
import { Duration } from "../base/values/duration.js";
import { plain } from "../base/values/literal.js";
import { Exact } from "../base/values/number.js";
import { Build } from "../base/values/range.js";
import { Time } from "../base/values/time.js";
import { typeError } from "./kinds.js";

type Steps = readonly PathStep<Code>[];

/** Takes a value through some steps. An index still sees the `.` of the expression around the path. */
type Walk = (value: unknown, current: unknown, frame: Frame) => unknown;

const NON_MAPS: object[] = [
  [],
  Object(""),
  Object(0),
  new Build("", []),
  new Duration(0n),
  new Time(0n),
  new Exact([0n, 1n]),
  new Removed("", () => typeError("")),
];

/** If no list, scalar or prototype has this property, then whatever has it is a map that holds it as its own. */
function isPlainKey(name: string): boolean {
  return !/^\d/.test(name) && !NON_MAPS.some((sample) => name in sample);
}

/** For the steps from the index `from` on. */
function compileWalk(steps: Steps, from = 0): Walk {
  const nextEach = (at: number): number => {
    while (at < steps.length && steps[at]!.type !== "each") at++;
    return at;
  };
  const eachAt = nextEach(from);
  const leading = steps.slice(from, eachAt);
  const walk: Walk = (value, current, frame) => {
    for (const step of leading) {
      try {
        if (step.type === "field") value = fieldOf(plain(value), step.name);
        else if (step.type === "index") value = elementAt(plain(value), step.index.run(current, frame), frame);
      } catch (error) {
        throw pointAt(error, step.span);
      }
    }
    return value;
  };
  if (eachAt === steps.length) return walk;

  const walkRest = compileWalk(steps, eachAt + 1);
  const flattens = nextEach(eachAt + 1) < steps.length;
  return (value, current, frame) => {
    try {
      const elements = elementsOf(plain(walk(value, current, frame)));
      frame.charge(elements.length * (steps.length - eachAt));
      const results = elements.map((element) => walkRest(element ?? null, current, frame));
      return flattens ? results.flat() : results;
    } catch (error) {
      throw pointAt(error, steps[eachAt]!.span);
    }
  };
}

/** Without a target, the path starts at `.`. */
function walking(target: Run | undefined, steps: Steps): Run {
  const walk = compileWalk(steps);
  return (current, frame) => walk(target ? target(current, frame) : current, current, frame);
}

const plainName = (step: PathStep<Code> | undefined): string | undefined =>
  step?.type === "field" && isPlainKey(step.name) ? step.name : undefined;

/** A read of the first few steps that checks no kinds unless it finds nothing, and how many steps it takes. */
function quickRead(closures: Closures, steps: Steps): [read: Run, taken: number] | undefined {
  const careful = (taken: number): Careful => walking(undefined, steps.slice(0, taken));
  const position = steps[0]?.type === "index" ? steps[0].index.constant?.value : undefined;
  if (typeof position === "number" && Number.isInteger(position) && position >= 0) {
    return [closures.element(position, careful(1)), 1];
  }
  const [a, b, c] = steps.slice(0, 3).map(plainName);
  if (a === undefined) return undefined;
  if (b === undefined) return [closures.oneField(a, careful(1)), 1];
  return c === undefined ? [closures.twoFields(a, b, careful(2)), 2] : [closures.threeFields(a, b, c, careful(3)), 3];
}

function reading(closures: Closures, target: Run | undefined, steps: Steps): Run {
  const [read, taken] = quickRead(closures, steps) ?? [];
  if (!read) return walking(target, steps);
  const start = target ? closures.pipe(target, read) : read;
  return taken === steps.length ? start : reading(closures, start, steps.slice(taken));
}

/** Quick reads call one another, so a very long path would fill the stack. */
const MOST_QUICK_STEPS = 30;

export function compilePath(compiler: NodeCompiler, node: NodeOf<"path">, scope: Scope): Code {
  const target = node.target.type === "current" ? undefined : compiler.operand(node.target, scope);
  const steps = node.steps.map((step) =>
    step.type === "index" ? { ...step, index: compiler.value(step.index, scope) } : step,
  );
  compiler.nodeCount += steps.length >> 2;
  const depth = depthOf(target ?? scope);
  // A quick read would take the properties of a `Literal` for fields.
  const isQuick = depth < 0 && steps.length <= MOST_QUICK_STEPS;
  return {
    run: isQuick ? reading(compiler.closures, target?.run, steps) : walking(target?.run, steps),
    spelledDepth: depth - steps.filter(({ type }) => type !== "each").length,
  };
}
