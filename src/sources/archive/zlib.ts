/** What reading an archive needs of zlib. Node has it built in, and a browser gets a port with the same answers. */
export interface Zlib {
  /** Throws a `FormatError` for what is no whole gzip stream. */
  gunzip(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
  /** Spares a short run the start of a stream. Undefined unless these bytes are a whole gzip stream, and a small one. */
  gunzipAtOnce?(bytes: Uint8Array): Uint8Array | undefined;
  /** Quick rather than small. */
  deflate(bytes: Uint8Array): Uint8Array;
  inflate(bytes: Uint8Array): Uint8Array;
}
