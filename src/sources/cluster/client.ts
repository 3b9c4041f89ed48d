// The only code that talks to an API server. It sends nothing but GET, and follows no redirect.
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import { shorten } from "../../base/diagnostics/wording.js";
import { HIDDEN } from "../../base/secrets/secrets.js";
import { hideSecretsInText } from "../../base/secrets/secrets-in-text.js";
import { digText, isMap, type DataMap } from "../../base/values/data.js";
import { parseJson } from "../../base/yaml/parse.js";
import { decodeSource } from "../decode.js";
import { connect, type Route } from "./connect.js";
import { Login, type Credentials } from "./credentials.js";
import { CHECK_WITH_KUBECTL, type Connection } from "./kubeconfig.js";
import { proxyFor } from "./proxy.js";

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

/** A gateway may repeat the token that it refuses. */
function withoutSecret(body: DataMap | undefined, { secret }: Credentials): DataMap | undefined {
  const message = digText(body, "message");
  return message && secret ? { ...body, message: message.replaceAll(secret, HIDDEN) } : body;
}

export class ApiClient {
  readonly limits: Limits;
  private readonly route: Route;
  private readonly login: Login;
  private readonly timeout: number;
  private readonly inTurn = pLimit(REQUESTS_AT_ONCE);

  /** `onPlugin` hears that a credential plugin is about to use the terminal. */
  constructor(connection: Connection, timeoutSeconds: number, limits: Limits, onPlugin?: () => void) {
    const { server, cluster } = connection;
    this.route = { server, serverName: digText(cluster.settings, "tls-server-name"), proxy: proxyFor(connection) };
    this.login = new Login(connection, limits, onPlugin);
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

  /** The body of a 200. A request keeps its turn while it waits, so that a busy server gets no other in its place. */
  private async ask(request: Request): Promise<Buffer> {
    let refused: Credentials | undefined;
    for (let retries = 0; ; retries++) {
      const credentials = await this.login.credentials(refused);
      const response = await this.send(request, credentials);
      // The log of a Pod that has no node yet is a 204.
      if (response.status === 200 || (response.status === 204 && request.take)) return response.bytes;
      if (response.status === 401 && !refused) {
        // A token may have been replaced or revoked since it was read.
        refused = credentials;
        continue;
      }
      const wait = secondsToWait(response);
      if (wait === undefined || wait > LONGEST_WAIT_SECONDS || retries >= MOST_RETRIES) {
        const advice = wait === undefined ? "" : `, and still asks to wait ${Math.ceil(wait)} s`;
        throw new Refusal(response.status, withoutSecret(this.objectIn(response.bytes), credentials), advice);
      }
      await sleep(wait * 1000, undefined, { signal: request.signal });
    }
  }

  private async send(request: Request, credentials: Credentials): Promise<Response> {
    const { server, proxy } = this.route;
    const stop = new AbortController();
    const timedOut = (): void => stop.abort(new Error(`timed out after ${this.timeout} s without an answer`));
    const timer = setTimeout(timedOut, milliseconds(this.timeout));
    const cancel = (): void => stop.abort();
    request.signal?.addEventListener("abort", cancel);
    try {
      request.signal?.throwIfAborted();
      const { socket, prefix = "", headers } = await connect(this.route, credentials.tls, stop.signal);
      const sent = http.get({
        createConnection: () => socket,
        path: prefix + server.pathname.replace(/\/$/, "") + request.path,
        headers: {
          ...credentials.headers,
          ...headers,
          host: server.host,
          accept: request.accept,
          "user-agent": "kwhen",
        },
      });
      // A later error ends the body too, and is heard there.
      const [response] = await once(
        sent.on("error", () => {}),
        "response",
        { signal: stop.signal },
      );
      const received = await this.receive(request, response, timer);
      // A body that states no length ends with its connection, and so would seem whole.
      stop.signal.throwIfAborted();
      return received;
    } catch (error) {
      if (error instanceof KwhenError) throw error;
      const { message, code } = (stop.signal.reason ?? error) as NodeJS.ErrnoException;
      const through = proxy ? ` through the proxy ${proxy.protocol}//${proxy.host}` : "";
      throw new KwhenError("collection-failed", `cannot reach ${server.origin}${through}: ${message.trim() || code}`, {
        hint: `${CHECK_WITH_KUBECTL}; a slow server needs --request-timeout`,
      });
    } finally {
      clearTimeout(timer);
      request.signal?.removeEventListener("abort", cancel);
      stop.abort();
    }
  }

  private async receive(
    { allowance, take }: Request,
    response: http.IncomingMessage,
    timer: NodeJS.Timeout,
  ): Promise<Response> {
    const status = response.statusCode!;
    const chunks: Buffer[] = [];
    for await (const chunk of response as AsyncIterable<Buffer>) {
      timer.refresh();
      if (take && status === 200) {
        if (!take(chunk)) break;
      } else if ((allowance.bytes -= chunk.length) >= 0) chunks.push(chunk);
      else throw limitError(this.limits, "documentSize", "the answer is too large");
    }
    return { status, retryAfter: response.headers["retry-after"], bytes: Buffer.concat(chunks) };
  }
}
