// A worker's side of a pool.
import { parentPort } from "node:worker_threads";
import { watchHeap } from "../../base/diagnostics/heap.js";
import { NODE_HEAP } from "../heap.js";
import { newStopFlag, type StopFlag } from "./stop-flag.js";

/** Tells the pool that this thread is ready, and answers each job that it is sent. An exception ends the thread. */
export function takeJobs<Job, Reply>(answer: (job: Job, stop: StopFlag) => Reply | Promise<Reply>): void {
  watchHeap(NODE_HEAP);
  const stop = newStopFlag();
  parentPort!.on("message", async (job: Job) => parentPort!.postMessage(await answer(job, stop)));
  parentPort!.postMessage(stop);
}
