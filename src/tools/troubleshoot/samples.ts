// What an analyzer's conditions and messages would be given, without trying any of them.
import { objectLabel, type Previewer } from "../../base/secrets/preview.js";
import type { Variables } from "../../eval/frame.js";
import type { Check } from "./check.js";
import { Context, type RunSettings } from "./context.js";
import { OutcomeLoop, startRun } from "./outcome-loop.js";
import { streamOf, type Reading, type SubjectOrReport } from "./subjects.js";

/** One thing that a rule is evaluated on. */
export interface Sample {
  /** Undefined if there is none. */
  readonly input: unknown;
  readonly variables?: Variables | undefined;
  /** What tells it from the others. */
  readonly label?: string | undefined;
  readonly previewer?: (() => Previewer) | undefined;
  /** What a template sees. */
  data?(): unknown;
}

/** It reads no more files than it takes to find the `most` that are wanted. */
export function samplesOf(check: Check, settings: RunSettings, most: number): Sample[] {
  const context = new Context(check, settings);
  const loop = new OutcomeLoop(context);
  const samples: Sample[] = [];
  function* subjects(): Generator<SubjectOrReport> {
    const stream = streamOf(check.analyzer.subjects(check.settings, context));
    let next = stream.next();
    for (; !next.done; next = stream.next()) {
      if ("readings" in next.value) yield* subjectsIn(next.value.readings);
      else yield next.value;
    }
    if (next.value && samples.length === 0) yield next.value;
  }
  function* subjectsIn(readings: readonly Reading[]): Generator<SubjectOrReport> {
    context.documents.expect(readings.slice(0, most).map(({ path }) => path));
    for (const reading of readings) yield* reading.subjects();
  }
  for (const subject of subjects()) {
    if (!("facts" in subject)) continue;
    const run = startRun(subject);
    const { about, label = typeof about === "string" ? about : objectLabel(about), previewer } = subject;
    for (const facts of run.facts()) {
      const [input, variables] = [loop.subjectOf(facts) ?? null, loop.namesOf(facts)];
      if (samples.push({ input, variables, label, previewer, data: () => loop.data(run) }) === most) return samples;
    }
  }
  return samples;
}
