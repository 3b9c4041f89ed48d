// A browser's DecompressionStream cannot inflate at once, refuses a second gzip member, and does not tell a cut from damage.
import * as pako from "pako";
import { FormatError } from "./tar.js";
import type { Zlib } from "./zlib.js";

/** The largest window, plus the 16 with which zlib is asked for gzip's header. */
const GZIP_WINDOW_BITS = 15 + 16;
const CHUNK_SIZE = 2 ** 20;

async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const stream = new pako.ZStream();
  pako.zlibInflateInit2(stream, GZIP_WINDOW_BITS);
  let hasEnded = false;
  for await (const input of chunks) {
    Object.assign(stream, { input, next_in: 0, avail_in: input.length });
    for (let isFull = false; stream.avail_in > 0 || (isFull && !hasEnded);) {
      // After a member there may be padding, or another member.
      if (hasEnded && input[stream.next_in] === 0) return;
      if (hasEnded) pako.zlibInflateReset(stream);
      if (stream.avail_out === 0) {
        Object.assign(stream, { output: new Uint8Array(CHUNK_SIZE), next_out: 0, avail_out: CHUNK_SIZE });
      }
      const start = stream.next_out;
      const status = pako.zlibInflate(stream, pako.Z_NO_FLUSH);
      if (status === pako.Z_DATA_ERROR) throw new FormatError("gzip", stream.msg);
      hasEnded = status === pako.Z_STREAM_END;
      isFull = stream.avail_out === 0;
      if (stream.next_out > start) yield stream.output.subarray(start, stream.next_out);
    }
  }
  if (!hasEnded) throw new FormatError("gzip");
}

export const PORTABLE_ZLIB: Zlib = {
  gunzip,
  deflate: (bytes) => pako.deflateRaw(bytes, { level: 1 }),
  inflate: (bytes) => pako.inflateRaw(bytes),
};
