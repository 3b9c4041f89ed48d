// The files of the workspace that an open one may depend on, as they are on disk.
import fs from "node:fs/promises";
import path from "node:path";
import { mayMatter } from "../../authoring/service/index.js";
import type { Source } from "../../base/diagnostics/source.js";
import { decodeSource } from "../../sources/decode.js";
import { isPassedOver } from "../../sources/input-file.js";
import { stampOfFile } from "./stamp.js";

const RULE_FILE = /\.(?:ya?ml|json|tpl|tmpl)$/i;
const MOST_ENTRIES = 50_000;
const LARGEST_FILE = 8 * 2 ** 20;
const MOST_BYTES = 128 * 2 ** 20;

/** As in a folder that a command is given. An unpacked bundle is a source, and no part of the workspace. */
const isLeftOut = (name: string): boolean => isPassedOver(name) || name === "cluster-resources";

/** The names on the way from a folder down to a path. Undefined if it is not below. */
export function namesBelow(folder: string, file: string): string[] | undefined {
  const relative = path.relative(folder, file);
  const names = relative.split(path.sep).filter(Boolean);
  return names[0] === ".." || path.isAbsolute(relative) ? undefined : names;
}

interface Seen {
  readonly stamp: string;
  /** Only of a file that may matter. */
  readonly source: Source | undefined;
}

export class DiskFiles {
  roots: readonly string[] = [];
  /** The workspace was too large to be read whole. */
  isPartial = false;
  private readonly seen = new Map<string, Seen>();

  get sources(): Source[] {
    return [...this.seen.values()].flatMap(({ source }) => source ?? []);
  }

  /** Empty for a file that does not matter. */
  textOf(name: string): string {
    return this.seen.get(name)?.source?.text ?? "";
  }

  private isWanted(file: string): boolean {
    return this.roots.some((root) => namesBelow(root, file)?.some(isLeftOut) === false);
  }

  /** Nearer the top first, so that the bounds leave out what is deepest. What cannot be read is not there. */
  private async find(top: string): Promise<Map<string, Seen>> {
    const found = new Map<string, Seen>();
    const paths = this.isWanted(top) ? [top] : [];
    let [entries, bytes] = [0, 0];
    for (const name of paths) {
      if (bytes > MOST_BYTES) break;
      const stats = await fs.stat(name).catch(() => undefined);
      if (stats?.isDirectory() && entries <= MOST_ENTRIES) {
        for (const entry of await fs.readdir(name, { withFileTypes: true }).catch(() => [])) {
          const isWanted = !isLeftOut(entry.name) && (entry.isDirectory() || RULE_FILE.test(entry.name));
          if (++entries <= MOST_ENTRIES && isWanted) paths.push(path.join(name, entry.name));
        }
      } else if (stats?.isFile() && RULE_FILE.test(name) && stats.size <= LARGEST_FILE) {
        bytes += stats.size;
        found.set(name, await this.read(name, stampOfFile(stats)));
      }
    }
    this.isPartial ||= entries > MOST_ENTRIES || bytes > MOST_BYTES;
    return found;
  }

  private async read(name: string, stamp: string): Promise<Seen> {
    const known = this.seen.get(name);
    if (known?.stamp === stamp) return known;
    const source = decodeSource(name, await fs.readFile(name).catch(() => new Uint8Array()));
    if (source.text === known?.source?.text) return { ...known, stamp };
    return { stamp, source: mayMatter(source.text) ? source : undefined };
  }

  /** Looks at a file or a folder again, which may be new or gone. It reads only the files that have changed. */
  async refresh(top: string): Promise<void> {
    const found = await this.find(top);
    const inside = path.join(top, path.sep);
    for (const name of found.has(top) ? [] : this.seen.keys())
      if ((name === top || name.startsWith(inside)) && !found.has(name)) this.seen.delete(name);
    for (const [name, file] of found) this.seen.set(name, file);
  }
}
