// Spreads the sources over worker threads.
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import type { FleetError, SourceResults } from "../../tools/troubleshoot/fleet/result.js";
import { startWorker } from "../built-files.js";
import type { FleetInputs } from "./inputs.js";

export interface Reply {
  readonly results: SourceResults;
  /** Worded for standard error. */
  readonly notes: readonly string[];
}

/** How far each worker may get ahead of a slow source, since what it finds meanwhile must wait in memory. */
const AHEAD = 32;

/**
 * Node ends the whole process if a worker's heap overshoots its limit by 16 MiB, as it can when a young generation of the
 * usual size survives a collection.
 */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12 };

/** An exception's own message is left out, as it may quote a secret. */
function describeDeath(source: string, error: NodeJS.ErrnoException): FleetError {
  if (error?.code === "ERR_WORKER_OUT_OF_MEMORY") {
    const hint =
      "give Node a larger heap with `--max-old-space-size`, in NODE_OPTIONS or for the executable in KWHEN_NODEJS";
    return { code: "out-of-memory", message: `${source} filled the heap of its worker`, hint };
  }
  const hint = "this may be a bug in kwhen: run `kwhen analyze` on it, and report what that prints";
  return { code: "worker", message: `the worker that read ${source} stopped`, hint };
}

/** Rejects if the worker ends first. */
async function ask(worker: Worker, name: string): Promise<Reply> {
  const answered = new AbortController();
  const next = (event: string): Promise<unknown[]> => once(worker, event, { signal: answered.signal });
  worker.postMessage(name);
  try {
    const [reply] = await Promise.race([next("message"), next("exit").then(() => Promise.reject(new Error("exit")))]);
    return reply as Reply;
  } finally {
    answered.abort();
  }
}

/** The replies, in the order of the names. A worker that dies is replaced. */
export async function* analyzeInWorkers(
  names: readonly string[],
  inputs: FleetInputs,
  jobs: number,
): AsyncGenerator<Reply> {
  const [alive, idle] = [new Set<Worker>(), new Set<Worker>()];
  const start = (): Worker => {
    const worker = startWorker("fleet", { workerData: inputs, resourceLimits: RESOURCE_LIMITS });
    const forget = (): void => [alive, idle].forEach((workers) => workers.delete(worker));
    alive.add(worker.on("error", forget).on("exit", forget));
    return worker;
  };
  const analyze = async (source: string): Promise<Reply> => {
    try {
      const [worker = start()] = idle;
      idle.delete(worker);
      const reply = await ask(worker, source);
      idle.add(worker);
      return reply;
    } catch (error) {
      return { results: { source, results: [], error: describeDeath(source, error as Error) }, notes: [] };
    }
  };

  const limit = pLimit(jobs);
  const pending: Promise<Reply>[] = [];
  try {
    for (const name of names) {
      pending.push(limit(analyze, name));
      if (pending.length > jobs * AHEAD) yield await pending.shift()!;
    }
    while (pending.length > 0) yield await pending.shift()!;
  } finally {
    limit.clearQueue();
    await Promise.all(Array.from(alive, (worker) => worker.terminate()));
  }
}
