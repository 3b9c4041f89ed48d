import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import type { Documents } from "../../eval/documents.js";
import { RECORD_FILE } from "../bundle-files.js";
import { decodeSource } from "../decode.js";
import { pathMatcher } from "../glob.js";
import { storeDocuments, VERSION_FILE } from "../root.js";
import { MemoryFolder, splitPath, type FileEntry, type Loader } from "../store.js";
import { FileTree, segmentsInside } from "../tree.js";
import type { TarEntry } from "./tar.js";
import type { Zlib } from "./zlib.js";

export interface ArchiveContents {
  readonly name: string;
  readonly zlib: Zlib;
  /** The entries are the files of a folder, so a lone folder among them is no mere wrapping. */
  readonly isFolder?: boolean;
  /** One pass over the entries, always in the same order. It tells `advance` how far it has come. */
  scan(advance: (fraction: number) => void): AsyncIterable<TarEntry>;
}

export interface PassOptions {
  /** Globs of files that will be read, so that an archive needs only one pass. */
  readonly expect?: readonly string[] | undefined;
  /** How far a pass through an archive has come, from 0 to 1. Each pass ends with 1. */
  readonly onProgress?: ((fraction: number, name: string) => void) | undefined;
  /** Ends the pass that is under way, and every later one, by throwing its reason. */
  readonly signal?: AbortSignal | undefined;
}

const MEBIBYTE = 2 ** 20;
const SMALL_FILE = MEBIBYTE / 8;

/**
 * What the first pass keeps in case a rule asks for it. Each sort of file has its own room, so none crowds another out.
 */
const SPARE_ROOM: readonly { readonly bytes: number; takes(path: string, size: number): boolean }[] = [
  { bytes: 16 * MEBIBYTE, takes: (_, size) => size <= SMALL_FILE },
  { bytes: 48 * MEBIBYTE, takes: (path) => path.includes("cluster-resources/") && /\.(?:json|yaml)$/.test(path) },
  { bytes: 16 * MEBIBYTE, takes: (_, size) => size <= 4 * MEBIBYTE },
];

/** All that rules read of one archive may take this many times the `documentSize` limit in memory. */
const DOCUMENTS_HELD = 4;

/** Whether a path matches one of the globs, from the top or from one folder down: the root is not known yet. */
function anyGlob(globs: readonly string[]): (segments: readonly string[]) => boolean {
  // A bad glob is the error of the rule that reads it.
  const matchers = globs.map((glob) => attempt(() => pathMatcher(segmentsInside(glob))));
  const usable = matchers.filter((matcher) => typeof matcher === "function");
  return (segments) => usable.some((matches) => matches(segments) || matches(segments.slice(1)));
}

/**
 * The file store of an archive: an index of every entry, and the content of some. Another pass gets what was missed.
 */
class Archive implements Loader {
  readonly top = new MemoryFolder();
  /** It was packed from inside its root, as by `tar -C bundle .`. */
  listsOwnRoot = false;
  misses = 0;

  private readonly input: ArchiveContents;
  private readonly limits: Limits;
  private readonly options: PassOptions;
  /** Entries go by their number, because an archive may hold a path twice. */
  private readonly held = new Map<number, () => Uint8Array>();
  private readonly wanted = new Set<number>();
  private heldBytes = 0;

  constructor(input: ArchiveContents, limits: Limits, options: PassOptions) {
    this.input = input;
    this.limits = limits;
    this.options = options;
  }

  /** `visit` sees each entry with its number, and says whether to hold its content. */
  private async pass(visit: (entry: TarEntry, ordinal: number) => boolean, isDone = () => false): Promise<void> {
    const { onProgress, signal } = this.options;
    const advance = (fraction: number): void => {
      signal?.throwIfAborted();
      onProgress?.(Math.min(fraction, 0.99), this.input.name);
    };
    let ordinal = 0;
    try {
      for await (const entry of this.input.scan(advance)) {
        if (visit(entry, ++ordinal)) this.hold(ordinal, await entry.content());
        if (isDone()) return;
      }
    } finally {
      onProgress?.(1, this.input.name);
    }
  }

  /** The first pass, which reads to the end and so finds any damage. */
  async index(expectedGlobs: readonly string[]): Promise<void> {
    const isExpected = anyGlob(expectedGlobs);
    const linkedTo = new Set<string | undefined>();
    const rooms = SPARE_ROOM.map((room) => ({ ...room }));
    const hasRoom = (path: string, size: number): boolean => {
      const room = rooms.find(({ bytes, takes }) => size <= bytes && takes(path, size));
      if (room) room.bytes -= size;
      return room !== undefined;
    };
    await this.pass((entry, ordinal) => {
      const { type, target, size } = entry;
      const segments = splitPath(entry.path);
      this.listsOwnRoot ||= segments?.length === 0;
      // macOS packs a `._name` beside each file, for its attributes.
      if (!segments?.length || segments.at(-1)!.startsWith("._")) return false;
      const path = segments.join("/");
      if (type === "symbolic-link") {
        this.top.add(segments, { type: "link", target });
        if (isExpected(segments)) linkedTo.add(splitPath(`${path}/../${target}`)?.join("/"));
      } else if (type === "hard-link") {
        const original = splitPath(target) && new FileTree(this.top, this.limits).fileEntry(target);
        this.top.add(segments, original ?? { type: "link", target: "/" });
      } else if (type === "file") {
        this.top.add(segments, this.fileEntry(entry, ordinal));
        if (size > this.limits.documentSize) return false;
        return linkedTo.has(path) || isExpected(segments) || hasRoom(path, size);
      }
      return false;
    });
  }

  async load(): Promise<void> {
    this.misses = 0;
    if (this.wanted.size === 0) return;
    await this.pass(
      ({ size }, ordinal) => this.wanted.has(ordinal) && size <= this.limits.documentSize,
      () => this.wanted.size === 0,
    );
    if (this.wanted.size > 0) throw new KwhenError("archive", `${this.input.name} changed while it was being read`);
  }

  /** Once much is held, the rest is packed again: logs shrink to a tenth. */
  private hold(ordinal: number, content: Uint8Array): void {
    const { name, zlib } = this.input;
    const isPacked = this.heldBytes > this.limits.documentSize;
    const bytes = isPacked ? zlib.deflate(content) : content;
    if ((this.heldBytes += bytes.length) > DOCUMENTS_HELD * this.limits.documentSize) {
      const what = `the files to read from ${name} fill over ${DOCUMENTS_HELD} times what one may`;
      throw Object.assign(limitError(this.limits, "documentSize", what), {
        hint: "unpack the archive: the command reads a folder a file at a time",
      });
    }
    this.held.set(ordinal, () => (isPacked ? zlib.inflate(bytes) : bytes));
    this.wanted.delete(ordinal);
  }

  private fileEntry({ size, modified }: TarEntry, ordinal: number): FileEntry {
    const isTooLarge = size > this.limits.documentSize;
    const expect = (): void => {
      if (!isTooLarge && !this.held.has(ordinal)) this.wanted.add(ordinal);
    };
    return {
      type: "file",
      expect,
      modified: () => new Date(modified),
      read: (name) => {
        if (isTooLarge) throw limitError(this.limits, "documentSize", `${name} is too large`);
        expect();
        const content = this.held.get(ordinal);
        // While a load is due the work will run again, so effort spent on a large file now would be wasted.
        if (content && (this.wanted.size === 0 || size <= SMALL_FILE)) return decodeSource(name, content());
        this.misses++;
        throw new KwhenError("not-loaded", `${name} has not been loaded from ${this.input.name} yet`, {
          hint: "read it inside `withDocuments`",
        });
      },
    };
  }
}

export async function openArchive(input: ArchiveContents, limits: Limits, options: PassOptions): Promise<Documents> {
  const archive = new Archive(input, limits, options);
  await archive.index([VERSION_FILE, RECORD_FILE, ...(options.expect ?? [])]);
  const isWrapped = !input.isFolder && !archive.listsOwnRoot;
  return storeDocuments({ name: input.name, top: archive.top, loader: archive, isWrapped }, limits);
}
