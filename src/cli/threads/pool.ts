// Worker threads that each do one job at a time. They start as they are needed, so one that dies is replaced.
import type { Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { startWorker } from "../built-files.js";
import { setStopped, type StopFlag } from "./stop-flag.js";

/**
 * Node ends the whole process if a worker's heap overshoots its limit by 16 MiB, as it can when a young generation of the
 * usual size survives a collection.
 */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12 };

/** A job that has not heeded its flag by then is ended with its thread. */
const STOP_MILLISECONDS = 500;

/** The thread ended before it answered. What it threw is left out, as that may quote a secret. */
export class WorkerDied extends Error {
  readonly isOutOfMemory: boolean;

  constructor(error?: NodeJS.ErrnoException) {
    super("a worker thread ended");
    this.isOutOfMemory = error?.code === "ERR_WORKER_OUT_OF_MEMORY";
  }
}

export interface RunOptions {
  readonly signal?: AbortSignal;
  /** How long the job may run, once a thread has taken it. */
  readonly milliseconds?: number;
}

interface Thread {
  readonly worker: Worker;
  readonly stop: StopFlag;
}

function nextMessage<Message>(worker: Worker): Promise<Message> {
  return new Promise((resolve, reject) => {
    const die = (error?: Error): void => reject(new WorkerDied(error));
    const onExit = (): void => die();
    worker.once("error", die).once("exit", onExit);
    worker.once("message", (message: Message) => {
      worker.off("error", die).off("exit", onExit);
      resolve(message);
    });
  });
}

export class WorkerPool<Job, Reply> {
  private readonly entry: string;
  private readonly workerData: unknown;
  private readonly limit: LimitFunction;
  private readonly alive = new Set<Worker>();
  private readonly idle = new Map<Worker, Thread>();
  private isClosed = false;

  /** `src/cli/workers/ENTRY.ts` must call `takeJobs`. */
  constructor(entry: string, size: number, workerData: unknown) {
    this.entry = entry;
    this.workerData = workerData;
    this.limit = pLimit(size);
  }

  /** How many jobs no thread has taken yet. */
  get waiting(): number {
    return this.limit.pendingCount;
  }

  /** Jobs are taken in their order. Undefined if it was stopped before it had an answer. Rejects with `WorkerDied`. */
  run(job: Job, options: RunOptions = {}): Promise<Reply | undefined> {
    return this.limit(async () => {
      if (this.isClosed || options.signal?.aborted) return undefined;
      return this.ask(await this.take(), job, options);
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(Array.from(this.alive, (worker) => worker.terminate()));
  }

  private async take(): Promise<Thread> {
    // The one that worked last has most of its code compiled.
    const thread = [...this.idle.values()].at(-1);
    if (thread) {
      this.idle.delete(thread.worker);
      return thread;
    }
    const worker = startWorker(this.entry, { workerData: this.workerData, resourceLimits: RESOURCE_LIMITS });
    const forget = (): void => [this.alive, this.idle].forEach((workers) => workers.delete(worker));
    this.alive.add(worker.on("error", forget).on("exit", forget));
    return { worker, stop: await nextMessage<StopFlag>(worker) };
  }

  private async ask(thread: Thread, job: Job, { signal, milliseconds }: RunOptions): Promise<Reply | undefined> {
    const { worker } = thread;
    let ending: NodeJS.Timeout | undefined;
    let isEnded = false;
    const end = (): void => {
      isEnded = true;
      void worker.terminate();
    };
    const stop = (): void => {
      setStopped(thread.stop, true);
      ending ??= setTimeout(end, STOP_MILLISECONDS);
    };
    const timer = milliseconds === undefined ? undefined : setTimeout(stop, milliseconds);
    setStopped(thread.stop, false);
    // The thread may have taken a while to start.
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    try {
      worker.postMessage(job);
      const reply = await nextMessage<Reply | undefined>(worker);
      if (!isEnded) this.idle.set(worker, thread);
      return reply;
    } catch (error) {
      if (isEnded) return undefined;
      throw error;
    } finally {
      [timer, ending].forEach(clearTimeout);
      signal?.removeEventListener("abort", stop);
    }
  }
}
