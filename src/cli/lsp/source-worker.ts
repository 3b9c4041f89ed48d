// The server's side of a worker. A job is stopped and the worker is kept, so the source is loaded once.
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { startWorker } from "../built-files.js";
import { newStopFlag, setStopped } from "../threads/stop-flag.js";
import type { Job, Reply, WorkerData, WorkerMessage } from "./jobs.js";

export interface Task extends Omit<Job, "files" | "stop"> {
  readonly files: readonly Source[];
}

interface Waiting extends Pick<Job, "question"> {
  stop(): void;
  settle(reply: Reply): void;
}

export class SourceWorker {
  /** It has the source open, or knows that it cannot. */
  isReady = false;
  private readonly worker;
  private readonly waiting: Waiting[] = [];
  private sent = new Set<Source>();
  /** What every job gets, once the thread has ended. */
  private lastReply: Reply | undefined;

  constructor(data: WorkerData, onChange: () => void) {
    this.worker = startWorker("lsp", { workerData: data });
    this.worker.on("message", (message: WorkerMessage) => {
      this.isReady = message.type !== "changed";
      if (message.type === "changed") onChange();
      else this.waiting.shift()?.settle(message);
    });
    // As when the source does not fit in memory.
    this.worker.on("error", ({ message }: Error) => this.end(`reading ${data.path} failed: ${message}`));
  }

  private end(message: string): void {
    this.lastReply = { type: "failed", code: "file", message };
    for (const job of this.waiting.splice(0)) job.settle(this.lastReply);
  }

  /** Also while it is loading. */
  close(): void {
    this.end("the source was closed");
    void this.worker.terminate();
  }

  private async run(task: Task, signal: AbortSignal): Promise<Reply> {
    if (this.lastReply) return this.lastReply;
    const flag = newStopFlag();
    const stop = (): void => setStopped(flag, true);
    const files = task.files.map((file) => (this.sent.has(file) ? file.name : file));
    this.sent = new Set(task.files);
    this.worker.postMessage({ ...task, files, stop: flag } satisfies Job);
    signal.addEventListener("abort", stop);
    const reply = await new Promise<Reply>((settle) => this.waiting.push({ question: task.question, stop, settle }));
    signal.removeEventListener("abort", stop);
    return reply;
  }

  /** Verdicts may take minutes, so they give way to any other question, and start again behind it. */
  async ask(task: Task, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    if (task.question !== "verdicts") for (const job of this.waiting) if (job.question === "verdicts") job.stop();
    const reply = await this.run(task, signal);
    signal.throwIfAborted();
    if (reply.type === "failed") throw new KwhenError(reply.code, reply.message, { hint: reply.hint });
    return reply.type === "answer" ? reply.answer : this.ask(task, signal);
  }
}
