// The tar format: ustar, with the long names and large numbers of GNU and PAX.

export interface TarEntry {
  readonly type: "file" | "hard-link" | "symbolic-link" | "other";
  readonly path: string;
  /** Where a link leads. */
  readonly target: string;
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly modified: number;
  /** Only until the next entry is taken. What is not asked for is dropped as it goes by. */
  content(): Promise<Uint8Array>;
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

const BLOCK = 512;
const LARGEST_EXTENSION = 2 ** 20;
const POOL_SIZE = 2 ** 16;
const [SPACE, EQUALS] = [0x20, 0x3d];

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

function textOf(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return end === 0 ? "" : decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
}

/** Octal digits, or after a set top bit, base 256 in two's complement. */
function numberOf(bytes: Uint8Array): number {
  if (bytes[0]! < 0x80) return parseInt(textOf(bytes), 8);
  const unsigned = bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
  return Number(BigInt.asIntN(bytes.length * 8 - 1, unsigned));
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

function readHeader(block: Uint8Array, flag: string, overrides: Overrides): Omit<TarEntry, "content"> {
  const field = (name: keyof typeof FIELDS): Uint8Array => block.subarray(FIELDS[name][0], FIELDS[name][1]);
  const checksum = numberOf(field("checksum"));
  field("checksum").fill(SPACE);
  let sum = 0;
  for (let at = 0; at < BLOCK; at++) sum += block[at]!;
  if (sum !== checksum) throw new FormatError("tar", "a header has the wrong checksum");

  // GNU's own format, whose magic ends in blanks, keeps times where the prefix would be.
  const prefix = textOf(field("prefix"));
  const folder = prefix && textOf(field("magic")) === "ustar" ? `${prefix}/` : "";
  const path = overrides.path || folder + textOf(field("name"));
  const isFolder = flag === FOLDER_FLAG || (TYPES[flag] === "file" && path.endsWith("/"));
  const type = (!isFolder && TYPES[flag]) || "other";
  const target = overrides.linkpath || textOf(field("target"));
  const size = isFolder ? 0 : overrides.size ? Number(overrides.size) : numberOf(field("size")) || 0;
  if (!path || (type.endsWith("link") && !target)) throw new FormatError("tar", "a header lacks a path");
  if (!Number.isInteger(size) || size < 0) throw new FormatError("tar", "a header has an impossible size");
  const seconds = overrides.mtime ? Number(overrides.mtime) : numberOf(field("modified"));
  return { type, path, target, size, modified: seconds * 1000 };
}

/** Takes exact numbers of bytes from chunks of any size. */
class ByteReader {
  private readonly chunks: AsyncIterator<Uint8Array>;
  private chunk: Uint8Array = new Uint8Array();
  private at = 0;

  constructor(chunks: AsyncIterator<Uint8Array>) {
    this.chunks = chunks;
  }

  /** A copy, because a slice would keep its whole chunk alive. */
  async read(into: Uint8Array): Promise<Uint8Array> {
    await this.advance(into.length, into);
    return into;
  }

  async advance(length: number, into?: Uint8Array): Promise<void> {
    for (let passed = 0; passed < length;) {
      if (this.at === this.chunk.length) {
        const next = await this.chunks.next();
        if (next.done) throw new FormatError("tar");
        [this.chunk, this.at] = [next.value, 0];
      }
      const step = Math.min(length - passed, this.chunk.length - this.at);
      into?.set(this.chunk.subarray(this.at, this.at + step), passed);
      this.at += step;
      passed += step;
    }
  }
}

/** Small files share their memory, as a buffer of its own costs each some hundred bytes. */
function allocator(): (size: number) => Uint8Array {
  let room = new Uint8Array();
  return (size) => {
    if (size > POOL_SIZE / 16) return new Uint8Array(size);
    if (size > room.length) room = new Uint8Array(POOL_SIZE);
    const taken = room.subarray(0, size);
    room = room.subarray(size);
    return taken;
  };
}

/** The entries up to the two empty blocks that end an archive. The chunks after those are left untaken. */
export async function* tarEntries(chunks: AsyncIterator<Uint8Array>): AsyncGenerator<TarEntry> {
  const reader = new ByteReader(chunks);
  const [block, allocate] = [new Uint8Array(BLOCK), allocator()];
  let overrides: Overrides = {};
  for (let emptyBlocks = 0; emptyBlocks < 2;) {
    await reader.advance(BLOCK, block);
    emptyBlocks = block.some(Boolean) ? 0 : emptyBlocks + 1;
    if (emptyBlocks > 0) continue;
    const flag = String.fromCharCode(block[FLAG]!);
    const extension = EXTENSIONS[flag];
    const header = readHeader(block, flag, extension ? {} : overrides);
    let unread = Math.ceil(header.size / BLOCK) * BLOCK;
    const readInto = (content: Uint8Array): Promise<Uint8Array> => {
      unread -= header.size;
      return reader.read(content);
    };
    if (extension) {
      if (header.size > LARGEST_EXTENSION) throw new FormatError("tar", "an extended header is too large");
      Object.assign(overrides, extension(await readInto(new Uint8Array(header.size))));
    } else {
      overrides = {};
      yield { ...header, content: () => readInto(allocate(header.size)) };
    }
    await reader.advance(unread);
  }
}
