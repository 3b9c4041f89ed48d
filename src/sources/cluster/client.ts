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
    const response = await this.inTurn(() => this.sendPatiently(path, allowance));
    const parsed = attempt(() => parseJson(decodeSource(path, response.bytes), this.limits));
    const body = isMap(parsed) && !(parsed instanceof KwhenError) ? parsed : undefined;
    const wait = secondsToWait(response);
    const advice = wait === undefined ? "" : `, and still asks to wait ${Math.ceil(wait)} s`;
    if (response.status !== 200) throw new Refusal(response.status, body, advice);
    if (body) return body;
    throw unexpectedAnswer(path.split("?", 1)[0]!);
  }

  /** A request keeps its turn while it waits, so that a busy server gets no other in its place. */
  private async sendPatiently(path: string, allowance: Allowance): Promise<Response> {
    for (let retries = 0; ; retries++) {
      const credentials = (this.credentials ??= credentialsFor(this.connection));
      const response = await this.send(path, await credentials, allowance);
      if (response.status === 401 && retries === 0) {
        // A token may have expired since it was read.
        if (this.credentials === credentials) this.credentials = undefined;
        continue;
      }
      const wait = secondsToWait(response);
      if (wait === undefined || wait > LONGEST_WAIT_SECONDS || retries === MOST_RETRIES) return response;
      await sleep(wait * 1000);
    }
  }

  private async send(path: string, credentials: Credentials, allowance: Allowance): Promise<Response> {
    const { origin, protocol, pathname } = this.connection.server;
    const headers = { ...credentials.headers, accept: "application/json", "user-agent": "kwhen" };
    let timer: NodeJS.Timeout | undefined;
    let request: http.ClientRequest | undefined;
    try {
      return await new Promise<Response>((resolve, reject) => {
        const timedOut = (): void => reject(new Error(`timed out after ${this.timeout} s without an answer`));
        timer = setTimeout(timedOut, Math.min(this.timeout * 1000, LONGEST_TIMER));
        const options = { ...credentials, headers, path: pathname.replace(/\/$/, "") + path };
        request = (protocol === "https:" ? https : http).get(origin, options, (response) => {
          const chunks: Buffer[] = [];
          response.on("error", reject).on("data", (chunk: Buffer) => {
            timer!.refresh();
            chunks.push(chunk);
            if ((allowance.bytes -= chunk.length) < 0) {
              reject(limitError(this.limits, "documentSize", "the answer is too large"));
            }
          });
          const [status, retryAfter] = [response.statusCode!, response.headers["retry-after"]];
          response.on("end", () => resolve({ status, retryAfter, bytes: Buffer.concat(chunks) }));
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
