import { KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { Documents } from "../../eval/documents.js";
import { RECORD_FILE } from "../bundle-files.js";
import { decodeSource } from "../decode.js";
import { storeDocuments, VERSION_FILE } from "../root.js";
import { MemoryFolder, splitPath, type Entry, type FileEntry, type Loader } from "../store.js";
import { FileTree } from "../tree.js";
import { Rooms } from "./rooms.js";
import type { TarEntry, TarFile } from "./tar.js";
import type { Zlib } from "./zlib.js";

export interface ArchiveContents {
  readonly name: string;
  readonly zlib: Zlib;
  /** The entries are the files of a folder, so a lone folder among them is no mere wrapping. */
  readonly isFolder?: boolean;
  /** One pass over the entries, always in the same order, for the files that `wants` chooses. It tells `advance` how far it is. */
  scan(wants: (entry: TarEntry) => boolean, advance: (fraction: number) => void): AsyncIterable<TarFile>;
}

export interface PassOptions {
  /** Globs of files that will be read, of which the first pass through an archive keeps some. */
  readonly expect?: readonly string[] | undefined;
  /** How far a pass through an archive has come, from 0 to 1. Each pass ends with 1. */
  readonly onProgress?: ((fraction: number, name: string) => void) | undefined;
  /** Ends the pass that is under way, and every later one, by throwing its reason. */
  readonly signal?: AbortSignal | undefined;
}

const NO_BYTES = (): Uint8Array => new Uint8Array();

/** A class, because an index may have a million of them. */
class ArchivedFile implements FileEntry {
  readonly type = "file";
  readonly ordinal: number;
  readonly size: number;
  readonly time: number;
  /** While it is in memory. */
  content: (() => Uint8Array) | undefined;
  private readonly archive: Archive;

  constructor({ ordinal, size, modified }: TarEntry, archive: Archive) {
    this.ordinal = ordinal;
    this.size = size;
    this.time = modified;
    this.content = size === 0 ? NO_BYTES : undefined;
    this.archive = archive;
  }

  read(name: string): Source {
    return decodeSource(name, this.archive.contentOf(this, name));
  }

  expect(): void {
    this.archive.expect(this);
  }

  modified(): Date {
    return new Date(this.time);
  }
}

/** Opening a source reads them, and cannot wait for another pass. */
const isReadAtOnce = (segments: readonly string[]): boolean =>
  segments.length <= 2 && [VERSION_FILE, RECORD_FILE].includes(segments.at(-1)!);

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
  private readonly wanted = new Set<ArchivedFile>();
  private heldBytes = 0;
  private folders = 0;

  constructor(input: ArchiveContents, limits: Limits, options: PassOptions) {
    this.input = input;
    this.limits = limits;
    this.options = options;
  }

  /** The first pass, which reads to the end and so finds any damage. */
  async index(): Promise<void> {
    const rooms = new Rooms(this.options.expect ?? []);
    let latest: ArchivedFile | undefined;
    const add = (entry: TarEntry): boolean => {
      const segments = splitPath(entry.path);
      this.listsOwnRoot ||= segments?.length === 0;
      // macOS packs a `._name` beside each file, for its attributes.
      if (entry.type === "other" || !segments?.length || segments.at(-1)!.startsWith("._")) return false;
      if (entry.type === "symbolic-link") rooms.noteLink(segments, entry.target);
      latest = entry.type === "file" ? new ArchivedFile(entry, this) : undefined;
      this.addToIndex(segments, latest ?? this.linkOf(entry));
      return this.isToBeLoaded(latest) && (isReadAtOnce(segments) || rooms.take(segments, entry.size));
    };
    for await (const { content } of this.pass(add)) this.hold(latest!, content);
  }

  contentOf(file: ArchivedFile, name: string): Uint8Array {
    if (file.size > this.limits.documentSize) throw limitError(this.limits, "documentSize", `${name} is too large`);
    if (file.content) return file.content();
    this.expect(file);
    this.misses++;
    throw new KwhenError("not-loaded", `${name} has not been loaded from ${this.input.name} yet`, {
      hint: "read it inside `withDocuments`",
    });
  }

  expect(file: ArchivedFile): void {
    if (this.isToBeLoaded(file)) this.wanted.add(file);
  }

  async load(): Promise<void> {
    this.misses = 0;
    for await (const [file, content] of this.fetch([...this.wanted])) this.hold(file, content);
  }

  async *loadEach(files: readonly FileEntry[]): AsyncGenerator<FileEntry> {
    for await (const [file, content] of this.fetch(files.filter((one) => this.isToBeLoaded(one)))) {
      const lent = (): Uint8Array => content;
      // Other work on these documents may load the file meanwhile.
      file.content ??= lent;
      try {
        yield file;
      } finally {
        if (file.content === lent) file.content = undefined;
      }
    }
  }

  private isToBeLoaded(file: FileEntry | undefined): file is ArchivedFile {
    return file instanceof ArchivedFile && !file.content && file.size <= this.limits.documentSize;
  }

  private linkOf({ type, target }: TarEntry): Entry {
    if (type === "symbolic-link") return { type: "link", target };
    return new FileTree(this.top, this.limits).fileEntryInside(target) ?? { type: "link", target: "/" };
  }

  /** The folders on a path need no entries of their own, and yet take memory. */
  private addToIndex(segments: readonly string[], entry: Entry): void {
    if ((this.folders += this.top.add(segments, entry)) <= this.limits.archiveEntries) return;
    throw limitError(this.limits, "archiveEntries", `${this.input.name} holds too many folders`);
  }

  private async *pass(wants: (entry: TarEntry) => boolean): AsyncGenerator<TarFile> {
    const { onProgress, signal } = this.options;
    try {
      yield* this.input.scan(wants, (fraction) => {
        signal?.throwIfAborted();
        onProgress?.(Math.min(fraction, 0.99), this.input.name);
      });
    } finally {
      onProgress?.(1, this.input.name);
    }
  }

  /** A later pass, which ends with the last of these files. */
  private async *fetch(files: readonly ArchivedFile[]): AsyncGenerator<[ArchivedFile, Uint8Array]> {
    const left = new Map(files.map((file) => [file.ordinal, file]));
    if (left.size === 0) return;
    const isLeft = ({ ordinal, size, modified }: TarEntry): boolean =>
      left.get(ordinal)?.size === size && left.get(ordinal)!.time === modified;
    for await (const { ordinal, content } of this.pass(isLeft)) {
      yield [left.get(ordinal)!, content];
      left.delete(ordinal);
      if (left.size === 0) return;
    }
    throw new KwhenError("archive", `${this.input.name} changed while it was being read`, { hint: "open it again" });
  }

  /** Once much is held, the rest is packed again: logs shrink to a tenth. */
  private hold(file: ArchivedFile, content: Uint8Array): void {
    const { zlib } = this.input;
    const isPacked = this.heldBytes > this.limits.documentSize;
    const bytes = isPacked ? zlib.deflate(content) : new Uint8Array(content);
    this.heldBytes += bytes.length;
    file.content = () => (isPacked ? zlib.inflate(bytes) : bytes);
    this.wanted.delete(file);
  }
}

export async function openArchive(input: ArchiveContents, limits: Limits, options: PassOptions): Promise<Documents> {
  const archive = new Archive(input, limits, options);
  await archive.index();
  const isWrapped = !input.isFolder && !archive.listsOwnRoot;
  return storeDocuments({ name: input.name, top: archive.top, loader: archive, isWrapped }, limits);
}
