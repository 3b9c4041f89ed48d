// The entry of a worker.
import { KwhenError } from "../../src/base/diagnostics/error.js";
import type { Answer, Reply, Request, RequestName, Requests, ValueOf } from "../protocol.js";
import * as browse from "./browse.js";
import { closeData, openData } from "./data.js";
import * as editing from "./editing.js";
import { completeLine, enter } from "./expressions.js";
import { toProblem } from "./problems.js";
import { reportsOf, runRules } from "./run.js";
import { explain } from "./tools/analyze.js";

type Handlers = {
  readonly [Name in RequestName]: (...args: Parameters<Requests[Name]>) => ValueOf<Name> | Promise<ValueOf<Name>>;
};

const reply = (message: Reply): void => postMessage(message);

const HANDLERS: Handlers = {
  ...editing,
  ...browse,
  open: (data) => openData(data, (progress) => reply({ progress })),
  close: closeData,
  run: runRules,
  explain,
  reports: reportsOf,
  enter,
  completeLine,
};

async function answerTo({ name, args }: Request): Promise<Answer<unknown>> {
  try {
    return { value: await (HANDLERS[name] as (...args: readonly unknown[]) => unknown)(...args) };
  } catch (error) {
    if (error instanceof KwhenError) return { problem: toProblem(error) };
    console.error(error);
    const hint = "If the page's server has stopped, start it and reload. Otherwise this is a bug in kwhen.";
    return { problem: { code: "bug", message: String(error), hint } };
  }
}

// An archive notes what each piece of work has missed, so two must not take turns.
let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  queue = queue.then(async () => reply({ answer: await answerTo(data) }));
});
