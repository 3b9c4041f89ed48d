// Spreads the sources over worker threads.
import type { FleetError, SourceResults } from "../../tools/troubleshoot/fleet/result.js";
import { NODE_HEAP } from "../heap.js";
import { WorkerPool, type WorkerDied } from "../threads/pool.js";
import type { FleetInputs } from "./inputs.js";

export interface Reply {
  readonly results: SourceResults;
  /** Worded for standard error. */
  readonly notes: readonly string[];
}

/** How far each worker may get ahead of a slow source, since what it finds meanwhile must wait in memory. */
const AHEAD = 32;

function describeDeath(source: string, { isOutOfMemory }: WorkerDied): FleetError {
  if (isOutOfMemory) {
    return { code: "out-of-memory", message: `${source} filled the heap of its worker`, hint: NODE_HEAP.hint };
  }
  const hint = "this may be a bug in kwhen: run `kwhen analyze` on it, and report what that prints";
  return { code: "worker", message: `the worker that read ${source} stopped`, hint };
}

/** The replies, in the order of the names. */
export async function* analyzeInWorkers(
  names: readonly string[],
  inputs: FleetInputs,
  jobs: number,
): AsyncGenerator<Reply> {
  const pool = new WorkerPool<string, Reply>("fleet", jobs, inputs);
  const analyze = async (source: string): Promise<Reply> => {
    try {
      return (await pool.run(source))!;
    } catch (error) {
      return { results: { source, results: [], error: describeDeath(source, error as WorkerDied) }, notes: [] };
    }
  };

  const pending: Promise<Reply>[] = [];
  try {
    for (const name of names) {
      pending.push(analyze(name));
      if (pending.length > jobs * AHEAD) yield await pending.shift()!;
    }
    while (pending.length > 0) yield await pending.shift()!;
  } finally {
    await pool.close();
  }
}
