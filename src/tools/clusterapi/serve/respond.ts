import type { IncomingMessage, ServerResponse } from "node:http";
import { finished } from "node:stream";
import { limitError, type Limits } from "../../../base/diagnostics/limits.js";
import { fileAndLine } from "../../../base/diagnostics/source.js";
import { API_VERSION, failureBody, type HookAnswer, type PatchHooks } from "../patch/hooks.js";

export interface Responder {
  readonly hooks: PatchHooks;
  readonly limits: Limits;
  readonly log: (line: string) => void;
}

function send(response: ServerResponse, status: number, body: string, type = "application/json"): void {
  response.writeHead(status, { "Content-Type": type, "Content-Length": Buffer.byteLength(body) }).write(body);
  // To end sooner could close the connection on a client that is still sending, before it has read the answer.
  finished(response.req.resume(), () => response.end());
}

/** Undefined as soon as it is too large. The rest is then read and dropped. */
function readBody(request: IncomingMessage, most: number): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    let chunks: Buffer[] | undefined = Number(request.headers["content-length"]) > most ? undefined : [];
    let size = 0;
    if (!chunks) resolve(undefined);
    request.on("data", (chunk: Buffer) => {
      if ((size += chunk.length) <= most) return void chunks?.push(chunk);
      resolve((chunks = undefined));
    });
    request.on("end", () => resolve(chunks && Buffer.concat(chunks)));
  });
}

/** A message may quote a variable, so the log has only the code and the place. */
function logLine({ called = "(no such handler)", error }: HookAnswer): string {
  const where = error?.span ? ` at ${fileAndLine(error.span)}` : "";
  return `${called} ${error ? `Failure [${error.code}]` : "Success"}${where}`;
}

export async function respond(
  request: IncomingMessage,
  response: ServerResponse,
  { hooks, limits, log }: Responder,
): Promise<void> {
  const path = request.url!.split("?", 1)[0]!;
  if (path === "/healthz") return send(response, 200, "ok\n", "text/plain");
  if (!path.includes(`/${API_VERSION}/`)) {
    return send(response, 404, failureBody({ message: `hooks are under /${API_VERSION}/` }));
  }
  if (request.method !== "POST") {
    return send(response.setHeader("Allow", "POST"), 405, failureBody({ message: "a hook is called with POST" }));
  }

  const body = await readBody(request, limits.requestSize);
  if (!body) {
    log("refused a request that is too large");
    const { message } = limitError(limits, "requestSize", "the request is too large");
    return send(response, 413, failureBody({ message }));
  }
  try {
    const answer = hooks.answer(path, body.toString());
    log(logLine(answer));
    send(response, 200, answer.body);
  } catch (error) {
    const frames = (error as Error).stack?.split("\n").filter((line) => line.startsWith("    at ")) ?? [];
    log(`a bug in kwhen failed a request; please report it: ${(error as Error).name}${frames.join("")}`);
    send(response, 200, failureBody({ message: `this is a bug in kwhen: ${error}` }));
  }
}
