import type { Documents } from "../documents.js";
import type { Run, SharedWork } from "../frame.js";
import { PER_EVALUATION, PER_RUN } from "./plan.js";

/**
 * The same code, which keeps its value until one of this level changes. It still runs where it stands, the first time
 * that it is reached, so it raises no error that the plain form would not.
 */
export function hoisted(run: Run, level: number, isInLoop: boolean): Run {
  const kept = isInLoop ? keptInLoop(run, Math.max(level, PER_EVALUATION)) : run;
  if (level !== PER_RUN) return kept;
  const done = new WeakMap<Documents, SharedWork<unknown>>();
  return (current, frame) =>
    frame.documents ? frame.share(done, frame.documents, () => run(current, frame)) : kept(current, frame);
}

function keptInLoop(run: Run, level: number): Run {
  return (current, frame) => {
    const values = (frame.reused().hoisted[level] ??= new Map());
    let known = values.get(run);
    if (!known) {
      known = frame.tracer ? frame.tracedApart(() => run(current, frame)) : { value: run(current, frame) };
      values.set(run, known);
    }
    if (known.trace) frame.tracer!.repeat(known.trace);
    return known.value;
  };
}
