// What a call of a hook is answered with, as plain data that can pass between threads.
import { KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import { fileAndLine } from "../../../base/diagnostics/source.js";
import { writeJson } from "../../../base/values/json.js";
import type { PatchHooks } from "../patch/hooks.js";

export interface Call {
  readonly path: string;
  readonly body: Uint8Array;
}

export interface Reply {
  readonly status: number;
  readonly body: string;
  /** For the log. It has no message, as that may quote a variable. */
  readonly outcome: string;
}

/** Where a server's calls are worked out. */
export interface Answerer {
  /** `signal` aborts when the caller no longer waits, which is by `deadline` at the latest. It may then give undefined. */
  answer(call: Call, signal: AbortSignal, deadline: number): Promise<Reply | undefined>;
  close(): Promise<void>;
}

/** A hook that fails has the HTTP status 200 too. */
export function failure({ code, message, span, hint }: Omit<Diagnostic, "severity">, status = 200): Reply {
  const place = span && fileAndLine(span);
  return {
    status,
    body: writeJson({
      status: "Failure",
      message: `${place ? `${place}: ` : ""}${message}${hint ? ` (${hint})` : ""}`,
    }),
    outcome: `Failure [${code}]${place ? ` at ${place}` : ""}`,
  };
}

export const BUSY = failure({ code: "busy", message: "too many requests are waiting", hint: "try again" }, 503);

export function bugReply(error: unknown): Reply {
  const { name, stack = "" } = error as Error;
  const frames = stack.split("\n").filter((line) => line.startsWith("    at "));
  const reply = failure({ code: "bug", message: `this is a bug in kwhen: ${error}` });
  return { ...reply, outcome: `${reply.outcome}; please report it: ${name}${frames.join("")}` };
}

const decoder = new TextDecoder();

type Signal = NonNullable<Limits["signal"]>;

function isAborted(signal: Signal): boolean {
  try {
    signal.throwIfAborted();
    return false;
  } catch {
    return true;
  }
}

/** Undefined if the signal stopped the work. */
export function replyTo(hooks: PatchHooks, { path, body }: Call, signal: Signal): Reply | undefined {
  try {
    signal.throwIfAborted();
    const fields = hooks.answer(path, decoder.decode(body), signal);
    return { status: 200, body: writeJson({ status: "Success", ...fields }), outcome: "Success" };
  } catch (error) {
    if (error instanceof KwhenError) return failure(error);
    return isAborted(signal) ? undefined : bugReply(error);
  }
}

/** No timer fires while this thread works, so it goes by the clock. */
export function inThisThread(hooks: PatchHooks): Answerer {
  const until = (deadline: number): Signal => ({
    throwIfAborted() {
      if (performance.now() > deadline) throw new Error("the deadline has passed");
    },
  });
  return { answer: async (call, _, deadline) => replyTo(hooks, call, until(deadline)), close: async () => {} };
}
