import fs from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { DEFAULT_LIMITS, limitsOf, type LimitOptions, type Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { digText } from "../../base/values/data.js";
import { Time } from "../../base/values/time.js";
import { listItems, requireWhole } from "../../base/yaml/objects.js";
import { parseDocuments } from "../../base/yaml/parse.js";
import type { Documents } from "../../eval/documents.js";
import { RECORD_FILE } from "../bundle-files.js";
import { ManifestLayout } from "../manifests.js";
import { mergeDocuments } from "../merge.js";
import { isBundle, storeDocuments, VERSION_FILE } from "../root.js";
import { savedDocuments } from "../saved.js";
import { MemoryFolder } from "../store.js";
import { FileTree } from "../tree.js";
import { archiveFormat, HEAD_SIZE, isReadable, misplacedBundle, unreadableArchive } from "../archive/formats.js";
import { diskFolder } from "./folder.js";
import { decodeSource, fileError, readFileSource, readStandardInput, readStream, STANDARD_INPUT } from "./inputs.js";
import type { ArchiveInput } from "../archive/scan.js";

export interface OpenOptions extends LimitOptions {
  /** Globs of files that will be read, so that an archive needs only one pass. */
  readonly expect?: readonly string[] | undefined;
  /** How far a pass through an archive has come, from 0 to 1. Each pass ends with 1. */
  readonly onProgress?: ((fraction: number, name: string) => void) | undefined;
}

/** A file, or what a pipe gave. */
interface Input extends Omit<ArchiveInput, "isCompressed"> {
  /** Its first bytes, which tell an archive from text. */
  readonly head: Buffer;
  readonly modified: Date;
  text(): Source;
}

function pipedInput(name: string, bytes: Buffer): Input {
  return {
    name,
    size: bytes.length,
    head: bytes.subarray(0, HEAD_SIZE),
    modified: new Date(),
    open: () => Readable.from([bytes]),
    text: () => decodeSource(name, bytes),
  };
}

async function fileInput(name: string, stats: fs.Stats, limits: Limits): Promise<Input> {
  if (!stats.isFile()) return pipedInput(name, await readStream(fs.createReadStream(name), name, limits));
  return {
    name,
    size: stats.size,
    head: await readStream(fs.createReadStream(name, { end: HEAD_SIZE - 1 }), name, limits),
    modified: stats.mtime,
    open: () => fs.createReadStream(name, { highWaterMark: 2 ** 18 }),
    text: () => readFileSource(name, limits),
  };
}

async function openArchive(input: ArchiveInput, limits: Limits, options: OpenOptions): Promise<Documents> {
  const { Archive } = await import("../archive/archive.js");
  const archive = new Archive(input, limits, options.onProgress);
  await archive.index([VERSION_FILE, RECORD_FILE, ...(options.expect ?? [])]);
  const isWrapped = !archive.listsOwnRoot;
  return storeDocuments({ name: input.name, top: archive.top, loader: archive, isWrapped }, limits);
}

function openManifestFile({ name, text, modified }: Input, limits: Limits): Documents {
  const source = text();
  const { documents } = parseDocuments(source, limits);
  if (documents.length > 0) requireWhole(source, documents);
  const hasKind = (document: unknown): boolean =>
    Boolean(digText(document, "kind") || listItems(document)?.some(hasKind));
  if (!documents.some(hasKind)) {
    throw new KwhenError(
      "empty-source",
      `${name} ${documents.length > 0 ? "holds no Kubernetes object" : "is empty"}`,
      {
        hint: "give a support bundle, or manifests such as `kubectl get -o yaml` writes",
      },
    );
  }
  const layout = new ManifestLayout(name, () => [{ origin: name, documents }]);
  const tree = new FileTree(new MemoryFolder(), limits);
  return savedDocuments({ name, tree, layout, fallbackTime: () => Time.fromDate(modified) });
}

async function openInput(input: Input, limits: Limits, options: OpenOptions): Promise<Documents> {
  const format = archiveFormat(input.head);
  if (format && !isReadable(format)) throw unreadableArchive(input.name, format);
  if (format) return openArchive({ ...input, isCompressed: format === "gzip" }, limits, options);
  if (input.size > 0 && /\.(?:tar\.\w+|tgz|tar|zip)$/i.test(input.name)) {
    throw new KwhenError("archive", `${input.name} is not a .tar.gz archive`, {
      hint: "if its download failed, fetch it again; if it is in another format, unpack it and give the folder",
    });
  }
  return openManifestFile(input, limits);
}

/** For a name that was given in the place of rules. */
export function refuseBundleFolder(name: string): void {
  const isOne = attempt(() => isBundle({ folder: diskFolder(name, DEFAULT_LIMITS) })) === true;
  if (isOne) throw misplacedBundle(name, "a support bundle");
}

async function openPath(source: string, limits: Limits, options: OpenOptions): Promise<Documents> {
  if (source === "-") return openInput(pipedInput(STANDARD_INPUT, await readStandardInput(limits)), limits, options);
  const stats = await fs.promises.stat(source).catch((error: unknown) => {
    throw fileError(error, source);
  });
  if (!stats.isDirectory()) return openInput(await fileInput(source, stats, limits), limits, options);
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
