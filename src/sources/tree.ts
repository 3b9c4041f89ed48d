import { attempt, KwhenError } from "../base/diagnostics/error.js";
import { limitError, type Limits } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { quote } from "../base/diagnostics/wording.js";
import type { Budget } from "../base/values/budget.js";
import { groupBy } from "../base/values/group-by.js";
import { lazy } from "../base/values/memo.js";
import { compareText } from "../base/values/text.js";
import { hasWildcards, nameMatcher, PATH_STEPS } from "./glob.js";
import { isPassedOver } from "./input-file.js";
import { splitPath, type FileEntry, type FolderEntry, type Loader } from "./store.js";

/** As Linux. */
const MOST_LINKS = 40;

export function segmentsInside(path: string): string[] {
  const segments = splitPath(path);
  if (segments) return segments;
  throw new KwhenError("outside-bundle", `${quote(path)} leads outside the bundle`, {
    hint: "give a path from the bundle's root",
  });
}

/** A bad link is listed like a file and fails when read, so that a rule over many files cannot pass without it. */
function badLink(code: string, problem: string): FileEntry {
  return {
    type: "file",
    read(name) {
      throw new KwhenError(code, `cannot read ${name}: ${problem}`, {
        hint: "put the file itself in place of the link",
      });
    },
  };
}

const LEADS_OUTSIDE = badLink("outside-bundle", "a link leads outside the bundle");
const LEADS_IN_CIRCLES = badLink("file", "its links lead round in a circle");

export type FileReader = (path: string) => Source | undefined;

/** The files below a root, by path. This is the one place that follows links, and it never leaves the root. */
export class FileTree {
  private readonly root: FolderEntry;
  private readonly limits: Limits;

  constructor(root: FolderEntry, limits: Limits) {
    this.root = root;
    this.limits = limits;
  }

  private resolve(segments: readonly string[]): FileEntry | FolderEntry | undefined {
    const folders = [this.root];
    const ahead = segments.toReversed();
    let links = 0;
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      if (name === "" || name === ".") continue;
      if (name === "..") {
        if (folders.length === 1) return LEADS_OUTSIDE;
        folders.pop();
        continue;
      }
      const entry = folders.at(-1)!.children().get(name);
      if (entry?.type === "folder") folders.push(entry);
      else if (entry?.type !== "link") return ahead.length === 0 ? entry : undefined;
      else if (entry.target.startsWith("/")) return LEADS_OUTSIDE;
      else if (++links > MOST_LINKS) return LEADS_IN_CIRCLES;
      else for (const step of entry.target.split("/").reverse()) ahead.push(step);
    }
    return folders.at(-1);
  }

  private namesIn(segments: readonly string[]): string[] {
    const entry = this.resolve(segments);
    return entry?.type === "folder" ? [...entry.children().keys()] : [];
  }

  fileEntry(path: string): FileEntry | undefined {
    const entry = this.resolve(segmentsInside(path));
    return entry?.type === "file" ? entry : undefined;
  }

  /** What a folder holds, sorted; nothing if there is no such folder. */
  names(folder: string): string[] {
    return this.namesIn(segmentsInside(folder)).sort(compareText);
  }

  file(path: string, name = segmentsInside(path).join("/")): Source | undefined {
    return this.fileEntry(path)?.read(name);
  }

  /** A path that leads outside is the error of whoever reads it. */
  fileEntryInside(path: string): FileEntry | undefined {
    return splitPath(path) && this.fileEntry(path);
  }

  expect(paths: readonly string[]): void {
    for (const path of paths) this.fileEntryInside(path)?.expect?.();
  }

  /** Gives a reader of these files. Once one of them is not loaded, it expects all, so that one load fetches them. */
  readerOf(paths: readonly string[]): FileReader {
    const expectAll = lazy(() => this.expect(paths));
    return (path) => {
      const source = attempt(() => this.file(path));
      if (!(source instanceof KwhenError)) return source;
      if (source.code === "not-loaded") expectAll();
      throw source;
    };
  }

  /** As `Documents.loadEach`. */
  async *loadEach(paths: readonly string[], loader: Loader): AsyncGenerator<string> {
    if (!loader.loadEach) return;
    const byEntry = groupBy(paths, (path) => this.fileEntryInside(path));
    const files = [...byEntry.keys()].filter((file) => file !== undefined);
    for await (const file of loader.loadEach(files)) yield* byEntry.get(file)!;
  }

  glob(pattern: string, budget?: Budget): string[] {
    let found: string[][] = [[]];
    // Links to folders can make far more paths than there are entries.
    let allowed = 2 * this.limits.archiveEntries;
    for (const part of segmentsInside(pattern)) {
      const matches = hasWildcards(part) ? nameMatcher(part, budget) : undefined;
      found = found.flatMap((folder) => {
        budget?.chargeSearch(PATH_STEPS + folder.length);
        if (!matches) return this.resolve([...folder, part]) ? [[...folder, part]] : [];
        const names = this.namesIn(folder);
        if ((allowed -= names.length) < 0) {
          throw limitError(this.limits, "archiveEntries", `${quote(pattern)} leads to too many files`);
        }
        return names.filter(matches).map((name) => [...folder, name]);
      });
    }
    return found
      .filter((segments) => this.resolve(segments)?.type === "file")
      .map((segments) => segments.join("/"))
      .sort(compareText);
  }

  /** Every file at any depth, but for what is hidden, in `node_modules` or behind a link to a folder. */
  *walk(): Generator<string, undefined> {
    const folders: [prefix: string, folder: FolderEntry][] = [["", this.root]];
    for (const [prefix, folder] of folders) {
      for (const [name, entry] of folder.children()) {
        if (isPassedOver(name)) continue;
        if (entry.type === "folder") folders.push([`${prefix}${name}/`, entry]);
        else if (entry.type === "file" || (!entry.leadsNowhere && this.fileEntry(prefix + name))) yield prefix + name;
      }
    }
  }
}
