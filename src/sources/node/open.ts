import fs from "node:fs";
import path from "node:path";
import { attempt } from "../../base/diagnostics/error.js";
import { DEFAULT_LIMITS, limitsOf, type Limits } from "../../base/diagnostics/limits.js";
import type { Documents } from "../../eval/documents.js";
import { HEAD_SIZE, misplacedBundle } from "../archive/formats.js";
import type { Zlib } from "../archive/zlib.js";
import { decodeSource } from "../decode.js";
import { mergeDocuments } from "../merge.js";
import { openInput, type Input, type OpenOptions } from "../open.js";
import { isBundle, storeDocuments } from "../root.js";
import { diskFolder } from "./folder.js";
import { chunksOf, headOf, onDisk, readFileSource, readStandardInput, readStream, STANDARD_INPUT } from "./inputs.js";

const loadZlib = async (): Promise<Zlib> => (await import("./zlib.js")).NODE_ZLIB;

const READ_SIZE = 2 ** 20;

function pipedInput(name: string, bytes: Buffer): Input {
  return {
    name,
    size: bytes.length,
    head: bytes.subarray(0, HEAD_SIZE),
    modified: new Date(),
    open: () => [bytes],
    text: () => decodeSource(name, bytes),
  };
}

async function fileInput(name: string, stats: fs.Stats, limits: Limits): Promise<Input> {
  if (!stats.isFile()) return pipedInput(name, await readStream(fs.createReadStream(name), name, limits));
  return {
    name,
    size: stats.size,
    head: headOf(name),
    modified: stats.mtime,
    open: () => chunksOf(name, READ_SIZE),
    text: () => readFileSource(name, limits),
  };
}

/** For a name that was given in the place of rules. */
export function refuseBundleFolder(name: string): void {
  const isOne = attempt(() => isBundle({ folder: diskFolder(name, DEFAULT_LIMITS) })) === true;
  if (isOne) throw misplacedBundle(name, "a support bundle");
}

async function openPath(source: string, limits: Limits, options: OpenOptions): Promise<Documents> {
  if (source === "-") return openInput(pipedInput(STANDARD_INPUT, await readStandardInput(limits)), loadZlib, options);
  const stats = onDisk(source, () => fs.statSync(source));
  if (!stats.isDirectory()) return openInput(await fileInput(source, stats, limits), loadZlib, options);
  return storeDocuments({ name: source, top: diskFolder(path.resolve(source), limits), isWrapped: false }, limits);
}

/**
 * Opens a support bundle (a folder or a `.tar.gz`), a file or folder of manifests, or `-` for standard input. Several
 * are merged, and a cluster that is already open may be among them.
 */
export async function openDocuments(
  sources: string | readonly (string | Documents)[],
  options: OpenOptions = {},
): Promise<Documents> {
  const limits = limitsOf(options);
  const opened: Documents[] = [];
  for (const source of new Set([sources].flat())) {
    opened.push(typeof source === "string" ? await openPath(source, limits, options) : source);
  }
  return mergeDocuments(opened, limits);
}
