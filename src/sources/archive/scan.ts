// One pass through a `.tar.gz`, within the limits.
import { KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import { archiveFormat } from "./formats.js";
import { BLOCK, FormatError, tarFiles, type TarEntry, type TarFile } from "./tar.js";
import type { Zlib } from "./zlib.js";

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface ArchiveInput {
  readonly name: string;
  readonly size: number;
  /** The bytes from the start. Each pass opens them anew. */
  open(): Chunks;
}

/** No file system takes a longer path, and the index keeps every name. */
const LONGEST_PATH = 4096;
/** A web server may pack a `.tar.gz` once more. */
const MOST_LAYERS = 2;
const GZIP_SIGNATURE_SIZE = 2;

function damaged({ name }: ArchiveInput, problem: string): KwhenError {
  return new KwhenError("archive", `${name} ${problem}`, {
    hint: "a support bundle is a .tar.gz; download or collect it again, and check it with `tar -tf`",
  });
}

function problemOf({ layer, damage }: FormatError, entries: number): string {
  if (layer === "tar" && entries === 0) return "is not a tar archive";
  return damage === undefined ? "is cut off" : `is damaged: ${damage}`;
}

/** The same chunks. `tell` hears how many bytes there have been. */
async function* counted(chunks: Chunks, tell: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    tell((bytes += chunk.length));
    yield chunk;
  }
}

/** The chunks unpacked if they start as gzip does, and else they themselves. `size` is that of them all, if it is known. */
async function* unpacked(chunks: AsyncGenerator<Uint8Array>, zlib: Zlib, size?: number): AsyncGenerator<Uint8Array> {
  try {
    // A gzip member may hold a single byte, which does not tell a format.
    const head: Uint8Array[] = [];
    const signature: number[] = [];
    for (let next; signature.length < GZIP_SIGNATURE_SIZE && !(next = await chunks.next()).done;) {
      head.push(next.value);
      signature.push(...next.value.subarray(0, GZIP_SIGNATURE_SIZE));
    }
    const all = (async function* () {
      yield* head.splice(0);
      yield* chunks;
    })();
    if (archiveFormat(Uint8Array.from(signature)) !== "gzip") return yield* all;
    const whole = head[0]!.length === size && zlib.gunzipAtOnce?.(head[0]!);
    yield* whole ? [whole] : zlib.gunzip(all);
  } finally {
    await chunks.return(undefined);
  }
}

/** As `tarFiles`. `advance` hears, at each chunk, what fraction of the input has been read. */
export async function* scanArchive(
  input: ArchiveInput,
  zlib: Zlib,
  limits: Limits,
  wants: (entry: TarEntry) => boolean,
  advance: (fraction: number) => void,
): AsyncGenerator<TarFile> {
  let [entries, declaredBytes, packedBytes] = [0, 0, 0];
  const checkSize = (bytes: number): void => {
    if (bytes > limits.archiveSize) throw limitError(limits, "archiveSize", `${input.name} unpacks to too much`);
  };
  const check = ({ path, target, size, extendedBytes }: TarEntry): void => {
    // Long names cost as much time and memory as more entries do.
    if ((entries += 1 + Math.floor(extendedBytes / BLOCK)) > limits.archiveEntries) {
      throw limitError(limits, "archiveEntries", `${input.name} holds too many entries`);
    }
    checkSize((declaredBytes += size));
    if (Math.max(path.length, target.length) > LONGEST_PATH) {
      throw damaged(input, `holds a path of more than ${LONGEST_PATH} characters`);
    }
  };

  let chunks = counted(input.open(), (bytes) => (packedBytes = bytes));
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    chunks = counted(unpacked(chunks, zlib, layer === 0 ? input.size : undefined), (bytes) => {
      checkSize(bytes);
      advance(packedBytes / input.size);
    });
  }
  try {
    yield* tarFiles(chunks, (entry) => {
      check(entry);
      return wants(entry);
    });
    // Past the last entry there is only padding, and gzip's checksum.
    while (!(await chunks.next()).done);
  } catch (error) {
    throw error instanceof FormatError ? damaged(input, problemOf(error, entries)) : error;
  } finally {
    await chunks.return(undefined);
  }
}
