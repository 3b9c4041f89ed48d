// Runs analyzers side by side, so that a file is loaded and parsed once, seen by all that want it, and then dropped.
import { groupBy } from "../../base/values/group-by.js";
import { compareText } from "../../base/values/text.js";
import type { Documents } from "../../eval/documents.js";
import type { AnalysisResult } from "./result.js";

/** An analyzer's work on one file. */
export interface FileStep {
  readonly path: string;
  /** False if it read what was not loaded. It is then taken again after a load. */
  take(): boolean;
}

/** Pauses with steps, and goes on once they are all taken. */
export type Run = Generator<readonly FileStep[], readonly AnalysisResult[], void>;

interface Task<Item> {
  readonly item: Item;
  run: Run;
  steps: readonly FileStep[];
}

/** An archive's files come as they are unpacked, and all others by name. Gives the steps that are done. */
async function takeSteps(steps: readonly FileStep[], documents: Documents): Promise<Set<FileStep>> {
  const waiting = groupBy(steps, ({ path }) => path);
  const done = new Set<FileStep>();
  const takeAll = (path: string): void => {
    for (const step of waiting.get(path) ?? []) if (step.take()) done.add(step);
    waiting.delete(path);
  };
  for await (const path of documents.loadEach?.([...waiting.keys()]) ?? []) takeAll(path);
  for (const path of [...waiting.keys()].sort(compareText)) takeAll(path);
  return done;
}

export async function runSideBySide<Item>(
  items: readonly Item[],
  start: (item: Item) => Run,
  documents: Documents,
): Promise<Map<Item, readonly AnalysisResult[]>> {
  const results = new Map<Item, readonly AnalysisResult[]>();
  const advance = (task: Task<Item>): void => {
    const { misses } = documents;
    const next = task.run.next();
    // A run that read what was not loaded starts again.
    if (documents.misses > misses) task.run = start(task.item);
    else if (next.done) results.set(task.item, next.value);
    else task.steps = next.value;
  };
  let tasks = items.map((item): Task<Item> => ({ item, run: start(item), steps: [] }));
  for (;;) {
    for (const task of tasks) if (task.steps.length === 0) advance(task);
    tasks = tasks.filter(({ item }) => !results.has(item));
    if (tasks.length === 0) return results;
    // Loading comes first, so that those who wait for it can go through the files with the others.
    if (documents.misses > 0) await documents.load();
    else {
      const done = await takeSteps(
        tasks.flatMap(({ steps }) => steps),
        documents,
      );
      for (const task of tasks) task.steps = task.steps.filter((step) => !done.has(step));
    }
  }
}
