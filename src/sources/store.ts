import type { Source } from "../base/diagnostics/source.js";

// A file store is a tree of these entries, wherever its bytes are: on disk, in an archive or in memory.

export interface FileEntry {
  readonly type: "file";
  /** `name` is what errors call it. */
  read(name: string): Source;
  /** For a store that must load a file before it can be read. */
  expect?(): void;
  modified?(): Date | undefined;
}

export interface FolderEntry {
  readonly type: "folder";
  children(): ReadonlyMap<string, Entry>;
}

export interface LinkEntry {
  readonly type: "link";
  /** From the folder that holds the link. */
  readonly target: string;
  /** For a store that can tell so of a target outside it too. */
  readonly leadsNowhere?: boolean;
}

export type Entry = FileEntry | FolderEntry | LinkEntry;

/** The part of `Documents` that fetches what was missed. */
export interface Loader {
  readonly misses: number;
  load(): Promise<void>;
  /** As `Documents.loadEach`. */
  loadEach?(files: readonly FileEntry[]): AsyncIterable<FileEntry>;
}

export const NOTHING_TO_LOAD: Loader = { misses: 0, load: async () => {} };

/** A folder that is filled a path at a time. */
export class MemoryFolder implements FolderEntry {
  readonly type = "folder";
  private readonly entries = new Map<string, Entry>();

  children(): ReadonlyMap<string, Entry> {
    return this.entries;
  }

  /**
   * Makes the folders on the way, and gives their number. A later entry replaces an earlier one, as when an archive is
   * unpacked.
   */
  add(segments: readonly string[], entry: Entry): number {
    let { entries } = this;
    let made = 0;
    for (const name of segments.slice(0, -1)) {
      const known = entries.get(name);
      const folder = known instanceof MemoryFolder ? known : new MemoryFolder();
      if (folder !== known) {
        entries.set(name, folder);
        made++;
      }
      entries = folder.entries;
    }
    entries.set(segments.at(-1)!, entry);
    return made;
  }
}

/** The names in a path from the root, with `.` and `..` worked out. Undefined if it leads above the root. */
export function splitPath(path: string): string[] | undefined {
  const segments: string[] = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") segments.push(name);
    else if (segments.pop() === undefined) return undefined;
  }
  return segments;
}
