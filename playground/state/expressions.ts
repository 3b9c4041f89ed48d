// The lines that were entered, with what each printed.
import { computed, effect, signal } from "@preact/signals";
import type { ExpressionContext, Printed } from "../protocol.js";
import { ask, data } from "./data.js";
import { draft } from "./rules.js";
import { dataPage } from "./view.js";

export interface Exchange {
  readonly line: string;
  /** Absent while it is being evaluated. */
  readonly output?: Printed["output"];
}

const MOST_EXCHANGES = 50;

export const exchanges = signal<readonly Exchange[]>([]);
export const isContinuing = signal(false);
/** Oldest first. */
export const enteredLines: string[] = [];

/** `.` is the object that is open under Data. */
export const openObject = computed(() => (dataPage.value.type === "object" ? dataPage.value.object : undefined));

export const contextOfLine = (): ExpressionContext => ({ libraries: draft.peek().files, object: openObject.peek() });

export async function enterLine(line: string): Promise<void> {
  if (!line.trim() && !isContinuing.peek()) return;
  if (line.trim() && line !== enteredLines.at(-1)) enteredLines.push(line);
  const asked = { line };
  exchanges.value = [...exchanges.peek(), asked].slice(-MOST_EXCHANGES);
  const { value, problem } = await ask("enter", line, contextOfLine());
  const output = problem ? [{ text: problem.message, isError: true, isCut: false }] : value.output;
  isContinuing.value = value?.isContinuing ?? false;
  exchanges.value = value?.hasEnded ? [] : exchanges.peek().map((one) => (one === asked ? { line, output } : one));
}

effect(() => {
  void data.value;
  exchanges.value = [];
  isContinuing.value = false;
});
