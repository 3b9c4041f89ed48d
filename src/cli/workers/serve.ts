// Answers each call of a hook that it is sent.
import { workerData } from "node:worker_threads";
import { PatchHooks } from "../../tools/clusterapi/patch/hooks.js";
import { replyTo, type Call } from "../../tools/clusterapi/serve/reply.js";
import type { HookInputs } from "../threads/hook-threads.js";
import { throwIfStopped } from "../threads/stop-flag.js";
import { takeJobs } from "../threads/take-jobs.js";

const inputs = workerData as HookInputs;
const hooks = new PatchHooks(inputs.sources, inputs);

takeJobs((call: Call, stop) => replyTo(hooks, call, { throwIfAborted: () => throwIfStopped(stop) }));
