import { pipeline } from "node:stream";
import { createGunzip, deflateRawSync, gunzipSync, inflateRawSync } from "node:zlib";
import { FormatError } from "../archive/tar.js";
import type { Zlib } from "../archive/zlib.js";

/** A thread of Node's pool inflates the next chunk while this one parses what was in the last, and then it waits. */
const CHUNK_SIZE = 2 * 2 ** 20;
const MOST_AT_ONCE = 4 * 2 ** 20;

async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    yield* pipeline(chunks, createGunzip({ chunkSize: CHUNK_SIZE }), () => {});
  } catch (error) {
    if (!(error instanceof Error && "code" in error && String(error.code).startsWith("Z_"))) throw error;
    throw new FormatError("gzip", error.code === "Z_BUF_ERROR" ? undefined : error.message);
  }
}

function gunzipAtOnce(bytes: Uint8Array): Uint8Array | undefined {
  try {
    return gunzipSync(bytes, { chunkSize: MOST_AT_ONCE, maxOutputLength: MOST_AT_ONCE });
  } catch {
    return undefined;
  }
}

export const NODE_ZLIB: Zlib = {
  gunzip,
  gunzipAtOnce,
  // A copy, because the result is a slice of a larger buffer.
  deflate: (bytes) => Buffer.from(deflateRawSync(bytes, { level: 1 })),
  inflate: (bytes) => inflateRawSync(bytes),
};
