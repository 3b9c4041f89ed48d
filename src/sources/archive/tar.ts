// The tar format: ustar, with the long names and large numbers of GNU and PAX.
import { scratch } from "../scratch.js";

export interface TarEntry {
  readonly type: "file" | "hard-link" | "symbolic-link" | "other";
  readonly path: string;
  /** Where a link leads. */
  readonly target: string;
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly modified: number;
  /** Its number, from 1. A path does not tell it from the others, as an archive may hold one twice. */
  readonly ordinal: number;
  /** In the extended headers that stand before it. */
  readonly extendedBytes: number;
}

export interface TarFile {
  readonly ordinal: number;
  /** Only until the next file is taken. */
  readonly content: Uint8Array;
}

/** Bytes that are no whole archive. */
export class FormatError extends Error {
  readonly layer: "tar" | "gzip";
  /** Absent where they only end too soon. */
  readonly damage: string | undefined;

  constructor(layer: FormatError["layer"], damage?: string) {
    super(damage);
    this.layer = layer;
    this.damage = damage;
  }
}

export const BLOCK = 512;
const LARGEST_EXTENSION = 2 ** 20;
const MOST_EXTENSIONS = 8;
const [SPACE, ZERO, EQUALS] = [0x20, 0x30, 0x3d];

/** Where each field of a header starts and ends. */
const FIELDS = {
  name: [0, 100],
  size: [124, 136],
  modified: [136, 148],
  checksum: [148, 156],
  target: [157, 257],
  magic: [257, 265],
  prefix: [345, 500],
} as const;
type Field = readonly [start: number, end: number];
const FLAG = 156;

const TYPES: Readonly<Record<string, TarEntry["type"]>> = {
  "\0": "file",
  0: "file",
  7: "file",
  1: "hard-link",
  2: "symbolic-link",
};
const FOLDER_FLAG = "5";

/** By the keys of PAX. Each takes the place of a field in the next header. */
type Overrides = Partial<Record<"path" | "linkpath" | "size" | "mtime", string>>;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function textOf(bytes: Uint8Array, field: Field = [0, bytes.length]): string {
  let end = field[0];
  while (end < field[1] && bytes[end] !== 0) end++;
  return end === field[0] ? "" : decoder.decode(bytes.subarray(field[0], end));
}

/** Octal digits, or after a set top bit, base 256 in two's complement. */
function numberOf(block: Uint8Array, field: Field): number {
  let at = field[0];
  if (block[at]! >= 0x80) {
    const bytes = block.subarray(...field);
    const unsigned = bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
    return Number(BigInt.asIntN(bytes.length * 8 - 1, unsigned));
  }
  while (block[at] === SPACE) at++;
  let number = 0;
  for (; at < field[1] && block[at]! >= ZERO && block[at]! < ZERO + 8; at++) number = number * 8 + block[at]! - ZERO;
  return number;
}

function sumOf(block: Uint8Array, start: number, end: number): number {
  let sum = 0;
  for (let at = start; at < end; at++) sum += block[at]!;
  return sum;
}

/** Each record is `LENGTH KEY=VALUE\n`, where the length counts all of its bytes. */
function paxRecords(bytes: Uint8Array): Overrides {
  const records: Record<string, string> = {};
  for (let rest = bytes; rest[0];) {
    const [space, equals] = [rest.indexOf(SPACE), rest.indexOf(EQUALS)];
    const length = Number(textOf(rest.subarray(0, space)));
    if (!(space > 0 && equals > space && length > equals + 1 && length <= rest.length)) {
      throw new FormatError("tar", "an extended header cannot be read");
    }
    const key = textOf(rest.subarray(space + 1, equals));
    if (/^(?:path|linkpath|size|mtime)$/.test(key)) records[key] = textOf(rest.subarray(equals + 1, length - 1));
    rest = rest.subarray(length);
  }
  return records;
}

const longPath = (bytes: Uint8Array): Overrides => ({ path: textOf(bytes) });

/** The entries that only say more about the next one, by their flags. `g` is about the whole archive. */
const EXTENSIONS: Readonly<Record<string, (content: Uint8Array) => Overrides>> = {
  x: paxRecords,
  X: paxRecords,
  g: () => ({}),
  L: longPath,
  N: longPath,
  K: (bytes) => ({ linkpath: textOf(bytes) }),
};

/** What the extended headers since the last entry have said. */
interface Extended {
  readonly overrides: Overrides;
  readonly headers: number;
  readonly bytes: number;
}

const NOT_EXTENDED: Extended = { overrides: {}, headers: 0, bytes: 0 };

/** The checksum counts its own field as blanks. */
function checkSum(block: Uint8Array, sum: number): void {
  const [start, end] = FIELDS.checksum;
  if (sum - sumOf(block, start, end) + (end - start) * SPACE !== numberOf(block, FIELDS.checksum)) {
    throw new FormatError("tar", "a header has the wrong checksum");
  }
}

function readHeader(block: Uint8Array, flag: string, { overrides, bytes }: Extended, ordinal: number): TarEntry {
  // GNU's own format, whose magic ends in blanks, keeps times where the prefix would be.
  const prefix = textOf(block, FIELDS.prefix);
  const folder = prefix && textOf(block, FIELDS.magic) === "ustar" ? `${prefix}/` : "";
  const path = overrides.path || folder + textOf(block, FIELDS.name);
  const isFolder = flag === FOLDER_FLAG || (TYPES[flag] === "file" && path.endsWith("/"));
  const type = (!isFolder && TYPES[flag]) || "other";
  const target = overrides.linkpath || textOf(block, FIELDS.target);
  const size = isFolder ? 0 : overrides.size ? Number(overrides.size) : numberOf(block, FIELDS.size);
  if (!path || (type.endsWith("link") && !target)) throw new FormatError("tar", "a header lacks a path");
  if (!Number.isInteger(size) || size < 0) throw new FormatError("tar", "a header has an impossible size");
  const seconds = overrides.mtime ? Number(overrides.mtime) || 0 : numberOf(block, FIELDS.modified);
  return { type, path, target, size, modified: seconds * 1000, ordinal, extendedBytes: bytes };
}

/** Takes exact numbers of bytes from chunks of any size. Those that it gives last only until it is asked again. */
class ByteReader {
  private readonly chunks: AsyncIterator<Uint8Array>;
  private readonly roomFor = scratch();
  private chunk: Uint8Array = new Uint8Array();
  private at = 0;
  /** Bytes to pass over before the next that are taken. */
  unwanted = 0;

  constructor(chunks: AsyncIterator<Uint8Array>) {
    this.chunks = chunks;
  }

  /** Undefined unless they are all in the chunk at hand. */
  takeAtOnce(length: number): Uint8Array | undefined {
    const start = this.at + this.unwanted;
    if (start + length > this.chunk.length) return undefined;
    this.at = start + length;
    this.unwanted = 0;
    return this.chunk.subarray(start, this.at);
  }

  async take(length: number): Promise<Uint8Array> {
    const atOnce = this.takeAtOnce(length);
    if (atOnce) return atOnce;
    const bytes = this.roomFor(length);
    this.at += this.unwanted;
    this.unwanted = 0;
    for (let filled = 0; filled < length;) {
      while (this.at >= this.chunk.length) await this.nextChunk();
      const part = this.chunk.subarray(this.at, this.at + length - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.at += part.length;
    }
    return bytes;
  }

  private async nextChunk(): Promise<void> {
    const next = await this.chunks.next();
    if (next.done) throw new FormatError("tar");
    this.at -= this.chunk.length;
    // Node's own subclass is slower to cut.
    this.chunk = new Uint8Array(next.value.buffer, next.value.byteOffset, next.value.length);
  }
}

/**
 * Shows `wants` each entry, and gives the content of those that it wants. It stops after the two empty blocks that end
 * an archive, and leaves the other chunks untaken.
 */
export async function* tarFiles(
  chunks: AsyncIterator<Uint8Array>,
  wants: (entry: TarEntry) => boolean,
): AsyncGenerator<TarFile> {
  const reader = new ByteReader(chunks);
  let extended = NOT_EXTENDED;
  for (let ordinal = 1, emptyBlocks = 0; emptyBlocks < 2;) {
    const block = reader.takeAtOnce(BLOCK) ?? (await reader.take(BLOCK));
    const sum = sumOf(block, 0, BLOCK);
    emptyBlocks = sum > 0 ? 0 : emptyBlocks + 1;
    if (emptyBlocks > 0) continue;
    checkSum(block, sum);
    const flag = String.fromCharCode(block[FLAG]!);
    const extension = EXTENSIONS[flag];
    const entry = readHeader(block, flag, extension ? NOT_EXTENDED : extended, ordinal);
    if (extension) {
      const [headers, bytes] = [extended.headers + 1, extended.bytes + entry.size];
      if (headers > MOST_EXTENSIONS || bytes > LARGEST_EXTENSION) {
        throw new FormatError("tar", "an extended header is too large");
      }
      const content = reader.takeAtOnce(entry.size) ?? (await reader.take(entry.size));
      extended = { overrides: { ...extended.overrides, ...extension(content) }, headers, bytes };
    } else {
      if (wants(entry)) yield { ordinal, content: await reader.take(entry.size) };
      else reader.unwanted += entry.size;
      extended = NOT_EXTENDED;
      ordinal++;
    }
    reader.unwanted += Math.ceil(entry.size / BLOCK) * BLOCK - entry.size;
  }
}
