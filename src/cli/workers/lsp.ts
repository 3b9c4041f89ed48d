// Holds one source for the language server, and answers all that reads it, a job at a time.
import fs from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { KwhenError } from "../../base/diagnostics/error.js";
import { watchHeap } from "../../base/diagnostics/heap.js";
import { limitsOf } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { Documents } from "../../eval/documents.js";
import { fileError } from "../../sources/node/inputs.js";
import { openDocuments } from "../../sources/node/open.js";
import { NODE_HEAP } from "../heap.js";
import { asKwhenError } from "../lsp/failure.js";
import type { Job, Reply, WorkerData, WorkerMessage } from "../lsp/jobs.js";
import { QUESTIONS, workspaceOf } from "../lsp/questions.js";
import { stampOf } from "../lsp/stamp.js";
import { isStopped, throwIfStopped } from "../threads/stop-flag.js";

watchHeap(NODE_HEAP);

const { path, limits } = workerData as WorkerData;
const post = (message: WorkerMessage): void => parentPort!.postMessage(message);

let opened: Promise<Documents> | undefined;
let files = new Map<string, Source>();
let running: Job | undefined;

const throwIfAborted = (): void => throwIfStopped(running!.stop);

/** The source is opened without these, so that what a stopped job has loaded is there for the next. */
const stoppable = limitsOf({ limits: { ...limits, signal: { throwIfAborted } } });

async function open(): Promise<Documents> {
  const stats = await fs.promises.stat(path).catch((error: unknown) => Promise.reject(fileError(error, path)));
  // To read a pipe or a device could take the editor's own messages, or never end.
  if (stats.isFile() || stats.isDirectory()) return openDocuments(path, { limits });
  throw new KwhenError("file", `${path} is neither a file nor a folder`, {
    hint: "name a support bundle, or manifests",
  });
}

async function replyTo(job: Job): Promise<Reply> {
  running = job;
  const sources = job.files.map((file) => (typeof file === "string" ? files.get(file)! : file));
  files = new Map(sources.map((source) => [source.name, source]));
  try {
    const documents = await (opened ??= open());
    throwIfAborted();
    const workspace = { ...workspaceOf(sources, job.settings, stoppable), documents };
    return { type: "answer", answer: await QUESTIONS[job.question]({ ...job, workspace }) };
  } catch (error) {
    if (isStopped(job.stop)) return { type: "stopped" };
    const { code, message, hint } = asKwhenError(error);
    return { type: "failed", code, message, hint };
  }
}

const SHORTEST_PAUSE = 1000;
/** So a large folder is looked at less often. */
const PAUSE_PER_LOOK = 100;

/** Watchers miss a folder that is replaced, or that is not there yet. */
function watch(before?: string): void {
  const start = performance.now();
  const stamp = stampOf(path);
  if (before !== undefined && stamp !== before) {
    opened = undefined;
    post({ type: "changed" });
  }
  setTimeout(watch, Math.max(SHORTEST_PAUSE, PAUSE_PER_LOOK * (performance.now() - start)), stamp);
}

watch();
let queue = Promise.resolve();
parentPort!.on("message", (job: Job) => {
  queue = queue.then(async () => post(await replyTo(job)));
});
