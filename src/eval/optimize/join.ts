// Spares a loop the elements for which its condition is certainly false. The loop evaluates all the others as usual.
import { dig } from "../../base/values/data.js";
import { lazy } from "../../base/values/memo.js";
import { refuseRemoved } from "../../base/values/removed.js";
import type { Selector } from "../../base/values/selector.js";
import type { NodeCompiler, Scope } from "../code.js";
import type { Frame, Run } from "../frame.js";
import type { JoinTest } from "./join-tests.js";
import { candidates, equalTo, listIndexes, merged, toKey, unlessFailing, type Lookup } from "./list-index.js";

type List = readonly unknown[];

/** Evaluates the outer side of a test. Undefined if an index cannot answer it. */
type CompiledTest = (frame: Frame) => readonly Lookup[] | undefined;

/** For a test that only must not fail with an error. */
function anyKey({ name, stepsPerElement, keyOf }: Lookup): Lookup {
  const hasKey = (element: unknown, frame: Frame): true | undefined => keyOf(element, frame) !== undefined || undefined;
  return { name: `any ${name}`, stepsPerElement, keyOf: hasKey, wanted: [true] };
}

function labelLookups(selector: Selector, labelsOf: Run, stepsPerElement: number): Lookup[] {
  return selector.map(({ key, operator, values }) => {
    const keyOf: Lookup["keyOf"] = (element, frame) => {
      const label = dig(labelsOf(element, frame), key);
      refuseRemoved(label, frame);
      return typeof label === "string" ? toKey(label) : null;
    };
    const lookup = { name: `label ${key}`, stepsPerElement, keyOf, wanted: [...new Set(values)] };
    return operator === "In" ? lookup : anyKey(lookup);
  });
}

function compileTest(compiler: NodeCompiler, test: JoinTest, scope: Scope): CompiledTest {
  const before = compiler.nodeCount;
  const passing = (keyOf: Lookup["keyOf"], wanted = [true]): Lookup[] => [
    { name: "", stepsPerElement: compiler.nodeCount - before, keyOf, wanted },
  ];
  if (test.type === "element") {
    const lookups = passing(compiler.condition(test.element, scope));
    return () => lookups;
  }
  if (test.type === "outer") {
    const holds = compiler.condition(test.outer, scope);
    const none = passing(() => true, []);
    return (frame) => (holds(null, frame) ? [] : none);
  }
  if (test.type === "labels") {
    const [object, outer] = [compiler.value(test.element, scope).run, compiler.value(test.outer, scope).run];
    const steps = compiler.nodeCount - before;
    const { input, params, labelsOf } = test.definition;
    const labels: Run = (element, frame) => labelsOf!(input!.convert(object(element, frame), frame), frame);
    const none = passing((element, frame) => (input!.convert(object(element, frame), frame), true), []);
    return (frame) => {
      const selector = params![0]![1].convert(outer(null, frame), frame) as Selector | null;
      if (!selector) return none;
      return selector.length > 0 ? labelLookups(selector, labels, steps) : undefined;
    };
  }
  const [element, outer] = [compiler.operand(test.element, scope).run, compiler.operand(test.outer, scope).run];
  const steps = compiler.nodeCount - before;
  return (frame) => {
    const key = toKey(outer(null, frame));
    if (key === undefined) return undefined;
    const lookup = equalTo(key, element, steps);
    return [test.type === "==" ? lookup : anyKey(lookup)];
  };
}

/** An outer side is evaluated only once some element has passed the tests before it. */
function* lookupsOf(tests: readonly CompiledTest[], frame: Frame): Generator<Lookup> {
  for (const [at, test] of tests.entries()) {
    const lookups = unlessFailing(() => test(frame));
    if (!lookups) return;
    for (const lookup of lookups) yield { ...lookup, name: `${at} ${lookup.name}` };
  }
}

/** From the loop's input to the elements that it has to try. `scope` is that of its condition. */
export function compileJoin(compiler: NodeCompiler, tests: readonly JoinTest[], scope: Scope, input: Run): Run {
  const indexOf = listIndexes();
  // Most lists are too short for an index, and the tests may hold loops that would be compiled twice in their turn.
  const compiled = lazy(() => {
    const untraced = compiler.untraced();
    return { tests: tests.map((test) => compileTest(untraced, test, scope)), steps: untraced.nodeCount };
  });
  const narrow = (list: List, frame: Frame): List => {
    const whole = indexOf(list, frame);
    if (!whole) return list;
    frame.charge(compiled().steps);
    const { open, found } = candidates(whole, lookupsOf(compiled().tests, frame), frame);
    return merged([...open, ...found], list, frame);
  };
  if (!compiler.isTracing) return (current, frame) => narrow(input(current, frame) as List, frame);
  // A trace keeps no element that was false, but it does name the files that were read for one.
  return (current, frame) => {
    const list = input(current, frame) as List;
    const { value, trace } = frame.tracedApart(() => narrow(list, frame));
    return [...trace.origins].every((origin) => frame.tracer!.origins.has(origin)) ? value : list;
  };
}
