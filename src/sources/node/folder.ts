import fs from "node:fs";
import path from "node:path";
import type { Limits } from "../../base/diagnostics/limits.js";
import { lazy } from "../../base/values/memo.js";
import type { Entry, FolderEntry } from "../store.js";
import { leadsNowhere, onDisk, readRegularFile } from "./inputs.js";

/** Undefined for a device, a pipe or a socket, which could block a reader for ever. */
function toEntry(found: fs.Dirent, folder: string, limits: Limits): Entry | undefined {
  const file = path.join(folder, found.name);
  if (found.isDirectory()) return diskFolder(file, limits);
  if (found.isSymbolicLink()) {
    const realFolder = fs.realpathSync(folder);
    const target = path.relative(realFolder, path.resolve(realFolder, fs.readlinkSync(file)));
    return { type: "link", target: target.replaceAll(path.sep, "/"), leadsNowhere: leadsNowhere(file) };
  }
  if (!found.isFile()) return undefined;
  return {
    type: "file",
    read: (name) => readRegularFile(file, limits, name),
    modified: () => fs.statSync(file, { throwIfNoEntry: false })?.mtime,
  };
}

/** A folder on disk, listed when it is first looked into. Only what a listing holds can be opened. */
export function diskFolder(folder: string, limits: Limits): FolderEntry {
  const list = (): Map<string, Entry> => {
    const entries = new Map<string, Entry>();
    for (const found of fs.readdirSync(folder, { withFileTypes: true })) {
      const entry = toEntry(found, folder, limits);
      if (entry) entries.set(found.name, entry);
    }
    return entries;
  };
  return { type: "folder", children: lazy(() => onDisk(folder, list)) };
}
