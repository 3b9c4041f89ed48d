import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import { fileError } from "../node/inputs.js";

export interface ArchiveInput {
  readonly name: string;
  readonly size: number;
  readonly isCompressed: boolean;
  /** The bytes from the start. Each pass opens them anew. */
  open(): Readable;
}

export interface Pass {
  /** Sees each entry with its number. To get the content, it gives back a function that takes it. */
  visit(entry: ReadEntry, ordinal: number): ((content: Buffer) => void) | undefined;
  /** Whether the rest of the archive is of no interest. */
  isDone?(): boolean;
  onProgress?: ((fraction: number, name: string) => void) | undefined;
}

/** Large enough that the thread that inflates seldom waits for this one. */
const CHUNK_SIZE = 2 ** 20;
/** No file system takes a longer path, and the index keeps every name. */
const LONGEST_PATH = 4096;

function damaged({ name }: ArchiveInput, problem: string): KwhenError {
  return new KwhenError("archive", `${name} ${problem}`, {
    hint: "a support bundle is a .tar.gz; download or collect it again, and check it with `tar -tf`",
  });
}

function archiveError(error: unknown, input: ArchiveInput, entries: number): unknown {
  if (error instanceof KwhenError || !(error instanceof Error && "code" in error)) return error;
  if (error.code === "Z_BUF_ERROR") return damaged(input, "is cut off");
  if ("tarCode" in error && entries === 0) return damaged(input, "is not a tar archive");
  if ("tarCode" in error || String(error.code).startsWith("Z_")) return damaged(input, `is damaged: ${error.message}`);
  return fileError(error, input.name);
}

function gather(entry: ReadEntry, take: (content: Buffer) => void): void {
  // A copy, because a slice would keep its whole chunk alive.
  const content = Buffer.allocUnsafe(entry.size);
  let filled = 0;
  entry.on("data", (chunk) => {
    filled += chunk.copy(content, filled);
    if (filled === content.length) take(content);
  });
  if (entry.size === 0) take(content);
}

/** Streams once through an archive. What is not asked for is dropped as it goes by. */
export async function scanArchive(input: ArchiveInput, limits: Limits, pass: Pass): Promise<void> {
  const tooLarge = (): KwhenError => limitError(limits, "archiveSize", `${input.name} unpacks to too much`);
  let entries = 0;
  let declaredBytes = 0;
  let unpackedBytes = 0;
  let packedBytes = 0;
  let hasEnded = false;

  const count = (entry: ReadEntry): number => {
    if (++entries > limits.archiveEntries) {
      throw limitError(limits, "archiveEntries", `${input.name} holds too many entries`);
    }
    if ((declaredBytes += entry.size) > limits.archiveSize) throw tooLarge();
    if (Math.max(entry.path.length, entry.linkpath?.length ?? 0) > LONGEST_PATH) {
      throw damaged(input, `holds a path of more than ${LONGEST_PATH} characters`);
    }
    return entries;
  };
  // The parser works within `write`, so what its listeners throw comes out there.
  const parser = new Parser({ strict: true, brotli: false, zstd: false });
  parser.on("eof", () => (hasEnded = true));
  parser.on("ignoredEntry", count);
  parser.on("entry", (entry: ReadEntry) => {
    const take = pass.visit(entry, count(entry));
    if (take) gather(entry, take);
    entry.resume();
  });

  const packed = input.open();
  const unpacked = input.isCompressed ? pipeline(packed, createGunzip({ chunkSize: CHUNK_SIZE }), () => {}) : packed;
  packed.on("data", (chunk: Buffer) => (packedBytes += chunk.length));
  try {
    for await (const chunk of unpacked as AsyncIterable<Buffer>) {
      if ((unpackedBytes += chunk.length) > limits.archiveSize) throw tooLarge();
      // Past the last entry there is only padding, and gzip's checksum.
      if (!hasEnded) parser.write(chunk);
      if (pass.isDone?.()) return;
      pass.onProgress?.(Math.min(packedBytes / input.size, 0.99), input.name);
    }
  } catch (error) {
    throw archiveError(error, input, entries);
  } finally {
    pass.onProgress?.(1, input.name);
  }
  if (!hasEnded) throw damaged(input, entries === 0 ? "is not a tar archive" : "is cut off");
}
