// The data, and the workers that see it. Nothing here is ever stored or put in a link.
import { batch, computed, signal } from "@preact/signals";
import type { DataInput, DataSummary, Problem } from "../protocol.js";
import { Connection, STOPPED } from "./connection.js";
import { notice } from "./notice.js";

export interface DataChoice extends DataInput {
  /** The example that it belongs to, unless it is the user's. */
  readonly example?: string | undefined;
  /** What was pasted, so that it can be edited again. */
  readonly pasted?: string;
}

export type Data = DataChoice & DataSummary;

/** It holds the data, and runs the rules. */
export const engine = new Connection();
/** It has no data and evaluates nothing, so the editor never waits for a run. */
export const editorWorker = new Connection();

export const data = signal<Data | undefined>(undefined);
/** What is about to take its place, which may be no data. */
export const opening = signal<{ readonly choice: DataChoice | undefined } | undefined>(undefined);
export const openingName = computed(() => opening.value?.choice?.name);
export const chosenData = (): DataChoice | undefined => (opening.peek() ?? { choice: data.peek() }).choice;
export const dataProblem = signal<{ readonly name: string; readonly problem: Problem } | undefined>(undefined);

/** Whether the engine has lost the data, as it does when it is stopped. The page still has the files. */
let mustReopen = false;

export const ask: Connection["ask"] = async (name, ...args) => {
  mustReopen ||= !engine.isRunning;
  const files = mustReopen ? data.peek() : undefined;
  mustReopen = false;
  const [reopened, answer] = await Promise.all([files && engine.ask("open", files), engine.ask(name, ...args)]);
  if (!reopened?.problem) return answer;
  mustReopen = true;
  return { problem: reopened.problem };
};

/** With the data's names and values when that costs no wait. */
export const askService: Connection["ask"] = (name, ...args) =>
  (engine.isRunning && !engine.isBusy.peek() ? engine : editorWorker).ask(name, ...args);

/** Tells whether it is now the data. If not, the data is what it was. */
export async function openData(choice: DataChoice | undefined): Promise<boolean> {
  const attempt = { choice };
  // Work on the old data is of no use any more.
  if (engine.isBusy.peek()) engine.stop();
  mustReopen ||= !engine.isRunning;
  batch(() => {
    opening.value = attempt;
    dataProblem.value = undefined;
  });
  const { value, problem } = await (choice ? engine.ask("open", choice) : engine.ask("close"));
  if (opening.peek() !== attempt) return false;
  mustReopen &&= problem !== undefined;
  batch(() => {
    if (!problem) data.value = choice && { ...choice, ...value! };
    else if (problem === STOPPED)
      notice.value = { text: `Stopped reading ${openingName.peek()}. The data is as before.` };
    else if (choice) dataProblem.value = { name: choice.name, problem };
    opening.value = undefined;
  });
  return !problem;
}
