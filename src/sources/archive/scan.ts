// One pass through a `.tar.gz`, within the limits.
import { KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import { archiveFormat } from "./formats.js";
import { FormatError, tarEntries, type TarEntry } from "./tar.js";
import type { Zlib } from "./zlib.js";

export interface ArchiveInput {
  readonly name: string;
  readonly size: number;
  /** The bytes from the start. Each pass opens them anew. */
  open(): AsyncIterable<Uint8Array>;
}

/** No file system takes a longer path, and the index keeps every name. */
const LONGEST_PATH = 4096;
/** A web server may pack a `.tar.gz` once more. */
const MOST_LAYERS = 2;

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
async function* counted(chunks: AsyncIterable<Uint8Array>, tell: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    tell((bytes += chunk.length));
    yield chunk;
  }
}

/** What `unpack` makes of the chunks if they start as gzip does, and else they themselves. */
async function* unpacked(
  chunks: AsyncGenerator<Uint8Array>,
  unpack: (chunks: AsyncIterable<Uint8Array>) => AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  try {
    const first = await chunks.next();
    if (first.done) return;
    const all = (async function* () {
      yield first.value;
      yield* chunks;
    })();
    yield* archiveFormat(first.value) === "gzip" ? unpack(all) : all;
  } finally {
    await chunks.return(undefined);
  }
}

/** `advance` hears, at each chunk, what fraction of the input has been read. */
export async function* scanArchive(
  input: ArchiveInput,
  zlib: Zlib,
  limits: Limits,
  advance: (fraction: number) => void,
): AsyncGenerator<TarEntry> {
  let [entries, declaredBytes, packedBytes] = [0, 0, 0];
  const checkSize = (bytes: number): void => {
    if (bytes > limits.archiveSize) throw limitError(limits, "archiveSize", `${input.name} unpacks to too much`);
  };
  const fail = (error: unknown): never => {
    throw error instanceof FormatError ? damaged(input, problemOf(error, entries)) : error;
  };

  let chunks = counted(input.open(), (bytes) => (packedBytes = bytes));
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    chunks = counted(unpacked(chunks, zlib.gunzip), (bytes) => {
      checkSize(bytes);
      advance(packedBytes / input.size);
    });
  }
  try {
    for await (const entry of tarEntries(chunks)) {
      if (++entries > limits.archiveEntries) {
        throw limitError(limits, "archiveEntries", `${input.name} holds too many entries`);
      }
      checkSize((declaredBytes += entry.size));
      if (Math.max(entry.path.length, entry.target.length) > LONGEST_PATH) {
        throw damaged(input, `holds a path of more than ${LONGEST_PATH} characters`);
      }
      yield { ...entry, content: () => entry.content().catch(fail) };
    }
    // Past the last entry there is only padding, and gzip's checksum.
    while (!(await chunks.next()).done);
  } catch (error) {
    fail(error);
  } finally {
    await chunks.return(undefined);
  }
}
