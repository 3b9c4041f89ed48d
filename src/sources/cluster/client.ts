// The only code that talks to an API server. It sends nothing but GET, and follows no redirect.
import http from "node:http";
import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import { shorten } from "../../base/diagnostics/wording.js";
import { hideSecretsInText } from "../../base/secrets/secrets-in-text.js";
import { digText, isMap, type DataMap } from "../../base/values/data.js";
import { parseJson } from "../../base/yaml/parse.js";
import { decodeSource } from "../node/inputs.js";
import { credentialsFor, type Credentials } from "./credentials.js";
import type { Connection } from "./kubeconfig.js";

const REQUESTS_AT_ONCE = 4;
/** As in kubectl. */
const MOST_RETRIES = 10;
const LONGEST_WAIT_SECONDS = 60;
/** Node's timers fire at once if they are set to more. */
const LONGEST_TIMER = 2 ** 31 - 1;

const HINTS: Readonly<Record<number, string>> = {
  401: "log in again, or choose another context with --context",
  403: "use an account that may read them; `kubectl auth can-i --list` shows what this one may",
  429: "try again when the server is less busy",
};

/** The server answered, but not with what was asked for. */
export class Refusal extends KwhenError {
  readonly status: number;
  /** The API's `Status` object, if it sent one. */
  readonly body: DataMap | undefined;

  constructor(status: number, body: DataMap | undefined, advice = "") {
    const said = digText(body, "message");
    const detail = said ? `: ${shorten(hideSecretsInText(said), 400)}` : "";
    const message = `the server answered ${status} ${http.STATUS_CODES[status] ?? ""}${advice}${detail}`;
    super("collection-failed", message, { hint: HINTS[status] });
    this.status = status;
    this.body = body;
  }
}

/** What a proxy or a login page sends must not be taken for an empty cluster. */
export function unexpectedAnswer(path: string): KwhenError {
  return new KwhenError("collection-failed", `the answer to ${path} is not that of a Kubernetes API server`, {
    hint: "check the kubeconfig's `server`, and any proxy on the way",
  });
}

interface Response {
  readonly status: number;
  readonly retryAfter: string | undefined;
  readonly bytes: Buffer;
}

/** Bytes that one answer, or the pages of one list, may still take. */
export interface Allowance {
  bytes: number;
}

/** Where a body stops being read. */
export interface Bounds {
  /** Without it, the `documentSize` limit. */
  readonly bytes?: number | undefined;
  /** For the whole request, from when its turn comes. A silence is bounded by the client's timeout anyway. */
  readonly seconds?: number | undefined;
  readonly signal?: AbortSignal | undefined;
}

interface Request {
  readonly path: string;
  readonly accept: string;
  readonly allowance: Allowance;
  readonly signal?: AbortSignal | undefined;
  /** Gets the body of a 200 in place of the response, and says whether to read on. */
  take?(chunk: Buffer): boolean;
}

const milliseconds = (seconds: number): number => Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER);

/** Undefined if the request should not be repeated. */
function secondsToWait({ status, retryAfter = "" }: Response): number | undefined {
  const asked = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  if (Number.isNaN(asked)) return status === 429 ? 1 : undefined;
  return status === 429 || status >= 500 ? Math.max(asked, 0) : undefined;
}

export class ApiClient {
  readonly limits: Limits;
  private readonly connection: Connection;
  private readonly timeout: number;
  private credentials: Promise<Credentials> | undefined;
  private readonly inTurn = pLimit(REQUESTS_AT_ONCE);

  constructor(connection: Connection, timeoutSeconds: number, limits: Limits) {
    this.connection = connection;
    this.timeout = timeoutSeconds;
    this.limits = limits;
  }

  /** The JSON object at a path of the API. Every other outcome is a `KwhenError` with the cause. */
  async get(path: string, allowance: Allowance = { bytes: this.limits.documentSize }): Promise<DataMap> {
    const body = this.objectIn(await this.inTurn(() => this.ask({ path, accept: "application/json", allowance })));
    if (body) return body;
    throw unexpectedAnswer(path.split("?", 1)[0]!);
  }

  /**
   * Hands the body at a path to `take` as it comes, whatever its type. It is `"cut"` if there was more than
   * `bounds.bytes`. Every other outcome, running out of time or an abort included, is a `KwhenError` with the cause.
   */
  stream(path: string, take: (chunk: Uint8Array) => void, bounds: Bounds = {}): Promise<"whole" | "cut"> {
    return this.inTurn(async () => {
      const { seconds = Infinity } = bounds;
      let left = bounds.bytes ?? this.limits.documentSize;
      const deadline = AbortSignal.timeout(milliseconds(seconds));
      const signal = AbortSignal.any(bounds.signal ? [deadline, bounds.signal] : [deadline]);
      const takeWithinBounds = (chunk: Buffer): boolean => {
        take(chunk.subarray(0, left));
        return (left -= chunk.length) >= 0;
      };
      const allowance = { bytes: this.limits.documentSize };
      try {
        await this.ask({ path, accept: "*/*", allowance, signal, take: takeWithinBounds });
      } catch (error) {
        if (!signal.aborted) throw error;
        const what = deadline.aborted ? `took more than ${seconds} s` : "was cancelled";
        throw new KwhenError("collection-failed", `the request ${what}`);
      }
      return left < 0 ? "cut" : "whole";
    });
  }

  private objectIn(bytes: Buffer): DataMap | undefined {
    const parsed = attempt(() => parseJson(decodeSource("the answer", bytes), this.limits));
    return isMap(parsed) && !(parsed instanceof KwhenError) ? parsed : undefined;
  }

  /** The body of a 200. */
  private async ask(request: Request): Promise<Buffer> {
    const response = await this.sendPatiently(request);
    if (response.status === 200) return response.bytes;
    const wait = secondsToWait(response);
    const advice = wait === undefined ? "" : `, and still asks to wait ${Math.ceil(wait)} s`;
    throw new Refusal(response.status, this.objectIn(response.bytes), advice);
  }

  /** A request keeps its turn while it waits, so that a busy server gets no other in its place. */
  private async sendPatiently(request: Request): Promise<Response> {
    for (let retries = 0; ; retries++) {
      const credentials = (this.credentials ??= credentialsFor(this.connection));
      const response = await this.send(request, await credentials);
      if (response.status === 401 && retries === 0) {
        // A token may have expired since it was read.
        if (this.credentials === credentials) this.credentials = undefined;
        continue;
      }
      const wait = secondsToWait(response);
      if (wait === undefined || wait > LONGEST_WAIT_SECONDS || retries === MOST_RETRIES) return response;
      await sleep(wait * 1000, undefined, { signal: request.signal });
    }
  }

  private async send({ path, accept, allowance, signal, take }: Request, credentials: Credentials): Promise<Response> {
    const { origin, protocol, pathname } = this.connection.server;
    const headers = { ...credentials.headers, accept, "user-agent": "kwhen" };
    let timer: NodeJS.Timeout | undefined;
    let request: http.ClientRequest | undefined;
    try {
      return await new Promise<Response>((resolve, reject) => {
        const timedOut = (): void => reject(new Error(`timed out after ${this.timeout} s without an answer`));
        timer = setTimeout(timedOut, milliseconds(this.timeout));
        const options = { ...credentials, headers, signal, path: pathname.replace(/\/$/, "") + path };
        request = (protocol === "https:" ? https : http).get(origin, options, (response) => {
          const chunks: Buffer[] = [];
          const [status, retryAfter] = [response.statusCode!, response.headers["retry-after"]];
          const end = (): void => resolve({ status, retryAfter, bytes: Buffer.concat(chunks) });
          response.on("error", reject).on("data", (chunk: Buffer) => {
            timer!.refresh();
            if (take && status === 200) {
              if (response.destroyed || take(chunk)) return;
              response.destroy();
              return end();
            }
            chunks.push(chunk);
            if ((allowance.bytes -= chunk.length) < 0) {
              reject(limitError(this.limits, "documentSize", "the answer is too large"));
            }
          });
          response.on("end", end);
        });
        request.on("error", reject);
      });
    } catch (error) {
      request?.destroy();
      if (error instanceof KwhenError) throw error;
      const { message, code } = error as NodeJS.ErrnoException;
      throw new KwhenError("collection-failed", `cannot reach ${origin}: ${message.trim() || code}`, {
        hint: "check that `kubectl version` works with this kubeconfig and context; a slow server needs --request-timeout",
      });
    } finally {
      clearTimeout(timer);
    }
  }
}
