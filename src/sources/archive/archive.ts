import { posix } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { ReadEntry } from "tar/read-entry";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import { pathMatcher } from "../glob.js";
import { MemoryFolder, splitPath, type FileEntry, type Loader } from "../store.js";
import { FileTree, segmentsInside } from "../tree.js";
import { decodeSource } from "../node/inputs.js";
import { scanArchive, type ArchiveInput, type Pass } from "./scan.js";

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
export class Archive implements Loader {
  readonly top = new MemoryFolder();
  /** It was packed from inside its root, as by `tar -C bundle .`. */
  listsOwnRoot = false;
  misses = 0;

  private readonly input: ArchiveInput;
  private readonly limits: Limits;
  private readonly onProgress: Pass["onProgress"];
  /** Entries go by their number, because an archive may hold a path twice. */
  private readonly held = new Map<number, () => Uint8Array>();
  private readonly wanted = new Set<number>();
  private heldBytes = 0;

  constructor(input: ArchiveInput, limits: Limits, onProgress: Pass["onProgress"]) {
    this.input = input;
    this.limits = limits;
    this.onProgress = onProgress;
  }

  /** The first pass, which reads to the end and so finds any damage. */
  async index(expectedGlobs: readonly string[]): Promise<void> {
    const isExpected = anyGlob(expectedGlobs);
    const linkedTo = new Set<string>();
    const rooms = SPARE_ROOM.map((room) => ({ ...room }));
    const hasRoom = (path: string, size: number): boolean => {
      const room = rooms.find(({ bytes, takes }) => size <= bytes && takes(path, size));
      if (room) room.bytes -= size;
      return room !== undefined;
    };
    await scanArchive(this.input, this.limits, {
      onProgress: this.onProgress,
      visit: (entry, ordinal) => {
        const segments = splitPath(entry.path);
        this.listsOwnRoot ||= segments?.length === 0;
        // macOS packs a `._name` beside each file, for its attributes.
        if (!segments?.length || segments.at(-1)!.startsWith("._")) return undefined;
        const path = segments.join("/");
        const target = entry.linkpath ?? "";
        if (entry.type === "SymbolicLink") {
          this.top.add(segments, { type: "link", target });
          if (isExpected(segments)) linkedTo.add(posix.join(path, "..", target));
        } else if (entry.type === "Link") {
          const original = splitPath(target) && new FileTree(this.top, this.limits).fileEntry(target);
          this.top.add(segments, original ?? { type: "link", target: "/" });
        } else if (entry.type.endsWith("File")) {
          this.top.add(segments, this.fileEntry(entry, ordinal));
          if (entry.size > this.limits.documentSize) return undefined;
          if (linkedTo.has(path) || isExpected(segments) || hasRoom(path, entry.size)) return this.holder(ordinal);
        }
        return undefined;
      },
    });
  }

  async load(): Promise<void> {
    this.misses = 0;
    if (this.wanted.size === 0) return;
    await scanArchive(this.input, this.limits, {
      onProgress: this.onProgress,
      visit: ({ size }, ordinal) =>
        this.wanted.has(ordinal) && size <= this.limits.documentSize ? this.holder(ordinal) : undefined,
      isDone: () => this.wanted.size === 0,
    });
    if (this.wanted.size > 0) throw new KwhenError("archive", `${this.input.name} changed while it was being read`);
  }

  /** Once much is held, the rest is packed again: logs shrink to a tenth. */
  private holder(ordinal: number): (content: Buffer) => void {
    return (content) => {
      const isPacked = this.heldBytes > this.limits.documentSize;
      const bytes = isPacked ? Buffer.from(deflateRawSync(content, { level: 1 })) : content;
      if ((this.heldBytes += bytes.length) > DOCUMENTS_HELD * this.limits.documentSize) {
        const what = `the files to read from ${this.input.name} fill over ${DOCUMENTS_HELD} times what one may`;
        throw Object.assign(limitError(this.limits, "documentSize", what), {
          hint: "unpack the archive: a folder is read a file at a time",
        });
      }
      this.held.set(ordinal, unpacker(bytes, isPacked));
      this.wanted.delete(ordinal);
    };
  }

  private fileEntry({ size, mtime }: ReadEntry, ordinal: number): FileEntry {
    const isTooLarge = size > this.limits.documentSize;
    const expect = (): void => {
      if (!isTooLarge && !this.held.has(ordinal)) this.wanted.add(ordinal);
    };
    return {
      type: "file",
      expect,
      modified: () => mtime,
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

/** Apart from the class, so that it keeps nothing alive but `bytes`. */
function unpacker(bytes: Buffer, isPacked: boolean): () => Uint8Array {
  return () => (isPacked ? inflateRawSync(bytes) : bytes);
}
