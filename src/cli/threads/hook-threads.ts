// The threads of `serve`. Heavy requests have some of their own, so that they do not hold up the light ones.
import type { LimitOptions } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { LibraryOptions } from "../../rules/load.js";
import { LARGEST_LIGHT_BODY } from "../../tools/clusterapi/serve/backlog.js";
import { BUSY, failure, type Answerer, type Call, type Reply } from "../../tools/clusterapi/serve/reply.js";
import { NODE_HEAP } from "../heap.js";
import { WorkerDied, WorkerPool } from "./pool.js";

/** As they were read. Parsed values cannot pass between threads. */
export interface HookInputs extends LimitOptions, LibraryOptions {
  readonly sources: readonly Source[];
}

const HEAVY_THREADS = 2;
/** More, as a heavy request may take one until it shows what it is. */
const LIGHT_THREADS = 4;
/** A request that runs longer is heavy, and starts again among those. */
const LIGHT_MILLISECONDS = 250;
const MOST_HEAVY_WAITING = 32;

function describeDeath({ isOutOfMemory }: WorkerDied): Reply {
  return failure(
    isOutOfMemory
      ? { code: "out-of-memory", message: "the request filled the heap of its worker", hint: NODE_HEAP.hint }
      : { code: "worker", message: "the request's worker stopped", hint: "this may be a bug in kwhen" },
  );
}

export class HookThreads implements Answerer {
  private readonly light: WorkerPool<Call, Reply>;
  private readonly heavy: WorkerPool<Call, Reply>;

  constructor(inputs: HookInputs) {
    this.light = new WorkerPool("serve", LIGHT_THREADS, inputs);
    this.heavy = new WorkerPool("serve", HEAVY_THREADS, inputs);
  }

  async answer(call: Call, signal: AbortSignal): Promise<Reply | undefined> {
    try {
      if (call.body.length <= LARGEST_LIGHT_BODY) {
        const reply = await this.light.run(call, { signal, milliseconds: LIGHT_MILLISECONDS });
        if (reply || signal.aborted) return reply;
      }
      return this.heavy.waiting < MOST_HEAVY_WAITING ? await this.heavy.run(call, { signal }) : BUSY;
    } catch (error) {
      if (error instanceof WorkerDied) return describeDeath(error);
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.light.close(), this.heavy.close()]);
  }
}
