// Tells that a file or a folder has changed, without reading it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

/** More than the largest bundles have. */
const MOST_ENTRIES = 100_000;

export const stampOfFile = ({ ino, size, ctimeMs }: fs.Stats): string => `${ino} ${size} ${ctimeMs}`;

/** It covers all that is below a folder, except hidden files. Links to folders are not followed. */
export function stampOf(top: string): string {
  const hash = createHash("sha256");
  const paths = [top];
  for (const name of paths) {
    try {
      const stats = fs.statSync(name);
      hash.update(`${name} ${stats.isDirectory() ? stats.mode : stampOfFile(stats)}\n`);
      if (!stats.isDirectory() || (name !== top && fs.lstatSync(name).isSymbolicLink())) continue;
      for (const inner of fs.readdirSync(name))
        if (!inner.startsWith(".") && paths.length < MOST_ENTRIES) paths.push(path.join(name, inner));
    } catch {
      // What cannot be read is reported by the rule that needs it.
    }
  }
  return hash.digest("base64");
}
