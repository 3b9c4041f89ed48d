import { signal } from "@preact/signals";
import type { Answer, Problem, Reply, Request, RequestName, Requests, ValueOf } from "../protocol.js";

export const STOPPED: Problem = { code: "stopped", message: "Stopped" };

const CRASHED: Problem = {
  code: "worker",
  message: "The page's worker could not start, or ran out of memory",
  hint: "Check that the page's server is still running, and try again.",
};

/** A worker from an address has only the policy that the server sends with it. One from a blob has the page's. */
const WORKER_URL = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(new URL("worker.js", document.baseURI))};`], { type: "text/javascript" }),
);

/** A worker that starts when it is first asked, and again after a stop. */
export class Connection {
  readonly isBusy = signal(false);
  /** Of a pass through an archive, from 0 to 1. */
  readonly progress = signal<number | undefined>(undefined);
  private worker: Worker | undefined;
  private readonly waiting: ((answer: Answer<unknown>) => void)[] = [];

  get isRunning(): boolean {
    return this.worker !== undefined;
  }

  ask<Name extends RequestName>(name: Name, ...args: Parameters<Requests[Name]>): Promise<Answer<ValueOf<Name>>> {
    (this.worker ??= this.start()).postMessage({ name, args } satisfies Request);
    const answer = new Promise<Answer<unknown>>((resolve) => this.waiting.push(resolve));
    this.isBusy.value = true;
    return answer as Promise<Answer<ValueOf<Name>>>;
  }

  /** Evaluation never yields, so only the end of its thread stops it. */
  stop(problem = STOPPED): void {
    this.worker?.terminate();
    this.worker = undefined;
    while (this.waiting.length > 0) this.settle({ problem });
  }

  private settle(answer: Answer<unknown>): void {
    this.waiting.shift()!(answer);
    this.progress.value = undefined;
    this.isBusy.value = this.waiting.length > 0;
  }

  private start(): Worker {
    const worker = new Worker(WORKER_URL, { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("answer" in data) this.settle(data.answer);
      else this.progress.value = data.progress < 1 ? data.progress : undefined;
    });
    worker.addEventListener("error", () => worker === this.worker && this.stop(CRASHED));
    return worker;
  }
}
