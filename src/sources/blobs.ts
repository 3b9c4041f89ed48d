// Sources from what a browser has: files that were chosen or dropped, and text that was pasted.
import { KwhenError } from "../base/diagnostics/error.js";
import { limitError, limitsOf } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { quote } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/group-by.js";
import { perObject } from "../base/values/memo.js";
import type { Documents } from "../eval/documents.js";
import type { ArchiveContents } from "./archive/archive.js";
import { HEAD_SIZE } from "./archive/formats.js";
import type { Zlib } from "./archive/zlib.js";
import { decodeSource } from "./decode.js";
import { mergeDocuments } from "./merge.js";
import { openInput, type OpenOptions } from "./open.js";
import { splitPath } from "./store.js";

/** A `File` has its path in `webkitRelativePath` or `name`. The others have it in `name`. */
export type GivenFile = Blob | Source | NamedBlob;

export interface NamedBlob {
  readonly name: string;
  readonly blob: Blob;
}

interface FileFacts {
  readonly name?: string;
  readonly webkitRelativePath?: string;
  readonly lastModified?: number;
}

const READ_SIZE = 2 ** 18;

const loadZlib = async (): Promise<Zlib> => (await import("./archive/portable-zlib.js")).PORTABLE_ZLIB;

function toNamedBlob(file: GivenFile): NamedBlob {
  if (!(file instanceof Blob)) return "blob" in file ? file : { name: file.name, blob: new Blob([file.text]) };
  const { webkitRelativePath, name } = file as FileFacts;
  return { name: webkitRelativePath || name || "(file)", blob: file };
}

const firstSeenAt = perObject<Blob, number>(() => Date.now());
const modifiedAt = (blob: Blob): number => (blob as FileFacts).lastModified ?? firstSeenAt(blob);

async function bytesOf({ name, blob }: NamedBlob, start = 0, end = blob.size): Promise<Uint8Array> {
  const buffer = await blob
    .slice(start, end)
    .arrayBuffer()
    .catch(() => {
      throw new KwhenError("file", `cannot read ${name}: it has changed or is gone`, { hint: "choose it again" });
    });
  return new Uint8Array(buffer);
}

export async function openBlob(given: GivenFile, options: OpenOptions): Promise<Documents> {
  const file = toNamedBlob(given);
  const [{ name, blob }, limits] = [file, limitsOf(options)];
  async function* open(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < blob.size; start += READ_SIZE) yield bytesOf(file, start, start + READ_SIZE);
  }
  const text = async (): Promise<Source> => {
    if (blob.size > limits.documentSize) throw limitError(limits, "documentSize", `${name} is too large`);
    return decodeSource(name, await bytesOf(file));
  };
  const head = await bytesOf(file, 0, HEAD_SIZE);
  return openInput(
    { name, size: blob.size, head, modified: new Date(modifiedAt(blob)), open, text },
    loadZlib,
    options,
  );
}

/** The files are named from the folder. A browser gives no bytes at once, so it is read as an archive is. */
export async function openFolder(name: string, given: readonly GivenFile[], options: OpenOptions): Promise<Documents> {
  const files = given.map(toNamedBlob);
  const scan: ArchiveContents["scan"] = async function* (wants, advance) {
    for (const [index, { name: path, blob }] of files.entries()) {
      advance(index / files.length);
      const entry = { path, size: blob.size, modified: modifiedAt(blob), ordinal: index + 1 };
      if (wants({ ...entry, type: "file", target: "", extendedBytes: 0 })) {
        yield { ordinal: entry.ordinal, content: await bytesOf({ name: `${name}/${path}`, blob }) };
      }
    }
  };
  const [{ openArchive }, zlib] = await Promise.all([import("./archive/archive.js"), loadZlib()]);
  return openArchive({ name, scan, zlib, isFolder: true }, limitsOf(options), options);
}

/**
 * Opens files as `--from` opens paths. One whose name has no `/` is a source by itself, a `.tar.gz` or manifests. Those
 * under one folder are a source together. Several sources are merged.
 */
export async function openBlobs(
  files: GivenFile | readonly GivenFile[],
  options: OpenOptions = {},
): Promise<Documents> {
  const located = [files].flat().map((given) => {
    const file = toNamedBlob(given);
    const [top, ...below] = splitPath(file.name) ?? [];
    if (!top) throw new KwhenError("usage", `${quote(file.name)} is not the path of a file`);
    return { top, inFolder: below.length > 0, file: { name: below.join("/") || top, blob: file.blob } };
  });
  if (located.length === 0) {
    throw new KwhenError("empty-source", "there is no file to open", { hint: "give a support bundle, or manifests" });
  }
  const opened: Documents[] = [];
  for (const members of groupBy(located, (member) => (member.inFolder ? member.top : member)).values()) {
    options.signal?.throwIfAborted();
    const { top, inFolder, file } = members[0]!;
    const inside = members.map((member) => member.file);
    opened.push(await (inFolder ? openFolder(top, inside, options) : openBlob(file, options)));
  }
  return mergeDocuments(opened, limitsOf(options));
}
