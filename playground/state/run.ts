// Runs the rules whenever they or the data change.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Answer, Problem, ResultAddress, Rules, Run, ValueOf } from "../protocol.js";
import { STOPPED } from "./connection.js";
import { ask, data, engine, opening } from "./data.js";
import { draft } from "./rules.js";

const TYPING_PAUSE_MS = 300;

export type RunState =
  { readonly type: "running" | "done" | "stopped" } | { readonly type: "failed"; readonly problem: Problem };

export const runState = signal<RunState>({ type: "running" });
/** The last run of this set of rules on this data that gave results, which may be from before an edit. */
export const lastRun = signal<(Run & { readonly rules: Rules }) | undefined>(undefined);

const draftId = computed(() => draft.value.id);
const files = computed(() => draft.value.files);
const namespace = computed(() => draft.value.namespace);

let timer: ReturnType<typeof setTimeout> | undefined;
/** Counts changes, so that the answer to an earlier one is dropped. */
let latest = 0;
let underWay: Promise<unknown> = Promise.resolve();

async function run(turn: number): Promise<void> {
  // Runs do not pile up behind a slow one.
  await underWay;
  if (turn !== latest) return;
  const rules = { files: files.peek(), namespace: namespace.peek() };
  const { value, problem } = await (underWay = ask("run", rules));
  if (turn !== latest) return;
  batch(() => {
    if (value) lastRun.value = { ...value, rules };
    runState.value = !problem
      ? { type: "done" }
      : problem === STOPPED
        ? { type: "stopped" }
        : { type: "failed", problem };
  });
}

function setState(type: "running" | "stopped"): number {
  clearTimeout(timer);
  runState.value = { type };
  return ++latest;
}

export function runAgain(): void {
  const turn = setState("running");
  if (opening.peek() === undefined) timer = setTimeout(() => void run(turn), lastRun.peek() ? TYPING_PAUSE_MS : 0);
}

/** Of a result of the last run. That run may have been dropped since the result was drawn. */
export async function explain(result: ResultAddress): Promise<Answer<ValueOf<"explain">>> {
  const rules = lastRun.peek()?.rules;
  return rules ? ask("explain", rules, result) : { problem: STOPPED };
}

export function stop(): void {
  if (runState.peek().type === "running") setState("stopped");
  engine.stop();
}

export function followChanges(): void {
  effect(() => {
    void [draftId.value, data.value];
    lastRun.value = undefined;
  });
  effect(() => {
    void [draftId.value, files.value, namespace.value, data.value, opening.value];
    runAgain();
  });
}
