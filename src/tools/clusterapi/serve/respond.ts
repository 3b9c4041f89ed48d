import type { IncomingMessage, ServerResponse } from "node:http";
import { finished } from "node:stream";
import { limitError, type Limits } from "../../../base/diagnostics/limits.js";
import { MILLISECOND } from "../../../base/values/duration.js";
import { cut } from "../../../dialects/go/strings.js";
import { parseGoDuration } from "../../../dialects/go/time.js";
import { API_VERSION, TIMEOUT_SECONDS, type PatchHooks } from "../patch/hooks.js";
import type { Backlog, Reservation } from "./backlog.js";
import { bugReply, BUSY, failure, type Answerer, type Reply } from "./reply.js";

export interface Responder {
  readonly hooks: PatchHooks;
  readonly answerer: Answerer;
  readonly backlog: Backlog;
  readonly limits: Limits;
  readonly log: (line: string) => void;
}

/** Cluster API waits no longer than this for any hook. */
export const LONGEST_TIMEOUT_MILLISECONDS = 30_000;
/** The rest is for the answer to reach the caller while it still waits, so that it learns why. */
const SHARE_OF_TIMEOUT = 0.95;

const NOT_A_HOOK = failure({ code: "usage", message: `hooks are under /${API_VERSION}/` }, 404);
const NOT_POSTED = failure({ code: "usage", message: "a hook is called with POST" }, 405);
const HUNG_UP = failure({ code: "hung-up", message: "the caller has hung up" });
const TIMED_OUT = failure({
  code: "timeout",
  message: "there is no answer within the request's timeout",
  hint: "its patches take too long, or too many heavy requests came before it",
});

/** Cluster API sends it as in `?timeout=10s`. */
function timeoutMilliseconds(query: string | undefined): number {
  const nanoseconds = parseGoDuration(new URLSearchParams(query).get("timeout") ?? "")?.nanoseconds ?? 0n;
  if (nanoseconds <= 0n) return TIMEOUT_SECONDS * 1000;
  return Math.min(Number(nanoseconds / MILLISECOND), LONGEST_TIMEOUT_MILLISECONDS);
}

function send(response: ServerResponse, { status, body }: Omit<Reply, "outcome">, type = "application/json"): void {
  response.writeHead(status, { "Content-Type": type, "Content-Length": Buffer.byteLength(body) });
  if (response.req.complete) return void response.end(body);
  // To end sooner could close the connection on a client that is still sending, before it has read the answer.
  response.write(body);
  finished(response.req.resume(), () => response.end());
}

/** A refusal, as soon as the body is too large or finds no room. Undefined if the signal aborts first. */
function readBody(
  request: IncomingMessage,
  reservation: Reservation,
  limits: Limits,
  signal: AbortSignal,
): Promise<Buffer | Reply | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let received = 0;
    const finish = (result?: Buffer | Reply): void => {
      request.off("data", keep).off("end", complete);
      chunks.length = 0;
      resolve(result);
    };
    const makeRoom = (size: number): void => {
      if (size > limits.requestSize)
        finish(failure(limitError(limits, "requestSize", "the request is too large"), 413));
      else if (!reservation.growTo(size)) finish(BUSY);
    };
    const keep = (chunk: Buffer): void => {
      chunks.push(chunk);
      makeRoom((received += chunk.length));
    };
    const complete = (): void => finish(Buffer.concat(chunks));
    request.on("data", keep).on("end", complete);
    signal.addEventListener("abort", () => finish());
    makeRoom(Number(request.headers["content-length"] ?? 0));
  });
}

/** The request counts in the backlog until its work has stopped, which may be after its caller has given up. */
async function workOut(
  request: IncomingMessage,
  path: string,
  signal: AbortSignal,
  deadline: number,
  { answerer, backlog, limits }: Responder,
): Promise<Reply> {
  const reservation = backlog.reserve();
  if (!reservation) return BUSY;
  try {
    const body = await readBody(request, reservation, limits, signal);
    return (Buffer.isBuffer(body) ? await answerer.answer({ path, body }, signal, deadline) : body) ?? TIMED_OUT;
  } catch (error) {
    return bugReply(error);
  } finally {
    reservation.release();
  }
}

export async function respond(request: IncomingMessage, response: ServerResponse, responder: Responder): Promise<void> {
  const [path, query] = cut(request.url!, "?");
  if (path === "/healthz") return send(response, { status: 200, body: "ok\n" }, "text/plain");
  if (!path.includes(`/${API_VERSION}/`)) return send(response, NOT_A_HOOK);
  if (request.method !== "POST") return send(response.setHeader("Allow", "POST"), NOT_POSTED);

  const milliseconds = timeoutMilliseconds(query) * SHARE_OF_TIMEOUT;
  const waiting = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const reply = await new Promise<Reply>((resolve) => {
    const giveUp = (reason: Reply): void => {
      resolve(reason);
      waiting.abort(reason);
    };
    timer = setTimeout(giveUp, milliseconds, TIMED_OUT);
    response.once("close", () => response.headersSent || giveUp(HUNG_UP));
    void workOut(request, path, waiting.signal, performance.now() + milliseconds, responder).then(resolve);
  });
  clearTimeout(timer);
  responder.log(`${responder.hooks.routeAt(path) ?? "(no such handler)"} ${reply.outcome}`);
  send(response, reply);
}
