import { limitError } from "../../base/diagnostics/limits.js";
import { KwhenError } from "../../base/diagnostics/error.js";
import { digText, type DataMap } from "../../base/values/data.js";
import type { ClusterApi, TextRequest } from "../collectors.js";
import { Refusal, unexpectedAnswer, type ApiClient } from "./client.js";
import { settle } from "./fetches.js";
import { listObjects } from "./list.js";

/** What Troubleshoot gives a `logs` collector. */
const SECONDS_FOR_TEXT = 60;

/** Undefined if the server says that there is no such object. */
export async function getObject(client: ApiClient, path: string): Promise<DataMap | undefined> {
  const object = await settle(client.get(path));
  if (object instanceof Refusal && object.status === 404 && object.body?.reason === "NotFound") return undefined;
  if (object instanceof KwhenError) throw object;
  if (digText(object, "metadata", "name") !== decodeURIComponent(path.split("/").at(-1)!)) throw unexpectedAnswer(path);
  return object;
}

/** The texts are kept until the run ends, so all of them together get the room of one document. */
export function collectorApi(client: ApiClient): ClusterApi {
  let room = client.limits.documentSize;
  const overflow = new AbortController();

  async function text({ path, bytes = Infinity, statusIfAbsent }: TextRequest): Promise<string | undefined> {
    const decoder = new TextDecoder();
    let read = "";
    const take = (chunk: Uint8Array): void => {
      if ((room -= chunk.length) < 0) overflow.abort();
      else read += decoder.decode(chunk, { stream: true });
    };
    const ending = await settle(
      client.stream(path, take, { bytes, seconds: SECONDS_FOR_TEXT, signal: overflow.signal }),
    );
    if (overflow.signal.aborted) {
      const { code, message } = limitError(
        client.limits,
        "documentSize",
        "the collectors' files are too large together",
      );
      throw new KwhenError(code, message, { hint: "give `logs` a narrower `selector`, or `limits` with `maxBytes`" });
    }
    if (ending instanceof Refusal && ending.status === statusIfAbsent) return undefined;
    if (ending instanceof KwhenError) throw ending;
    return read + decoder.decode();
  }

  return {
    list: (path, selector) => listObjects(client, { path, labelSelector: selector.join(",") }),
    object: (path) => getObject(client, path),
    text,
  };
}
