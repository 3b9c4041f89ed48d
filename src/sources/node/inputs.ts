import fs from "node:fs";
import path from "node:path";
import { KwhenError } from "../../base/diagnostics/error.js";
import { DEFAULT_LIMITS, limitError, type Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { compareText } from "../../base/values/text.js";
import { decodeSource } from "../decode.js";
import { DATA_FILE, exclusionOf, isPassedOver, type InputFile } from "../input-file.js";
import { scratch } from "../scratch.js";
import { archiveFormat, HEAD_SIZE, isReadable, misplacedBundle, unreadableArchive } from "../archive/formats.js";

export const STANDARD_INPUT = "(standard input)";

const REASONS: Record<string, [reason: string, hint: string]> = {
  ENOENT: ["there is no such file or folder", "check the path"],
  ENOTDIR: ["a part of the path is not a folder", "check the path"],
  EACCES: ["permission denied", "check who may use it"],
  EISDIR: ["it is a folder", "name a file"],
};

/** A failed system call as the user's error. Anything else is given back as it is. */
export function fileError(error: unknown, name: string, verb = "read"): unknown {
  if (!(error instanceof Error && "code" in error && ("syscall" in error || error.code === "ERR_INVALID_ARG_VALUE"))) {
    return error;
  }
  const [reason, hint] = REASONS[String(error.code)] ?? [error.message];
  return new KwhenError("file", `cannot ${verb} ${name}: ${reason}`, { hint });
}

/** Runs system calls on a file, and makes their failure the user's error. */
export function onDisk<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw fileError(error, name);
  }
}

/** In pieces of up to `size` bytes. `name` is what errors call it. */
export function* chunksOf(file: string, size: number, name = file): Generator<Buffer, undefined> {
  const descriptor = onDisk(name, () => fs.openSync(file, "r"));
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafeSlow(size);
      const length = onDisk(name, () => fs.readSync(descriptor, chunk));
      if (length === 0) return;
      // A pipe may give a few bytes at a time, which must not each keep a whole chunk alive.
      yield length < size ? Buffer.from(chunk.subarray(0, length)) : chunk;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Enough of a regular file to tell its format. */
export function headOf(file: string): Buffer {
  const [head = Buffer.of()] = chunksOf(file, HEAD_SIZE);
  return head;
}

function checkSize(size: number, name: string, limits: Limits): void {
  if (size > limits.documentSize) throw limitError(limits, "documentSize", `${name} is too large`);
}

function readBytes(file: string, limits: Limits, name: string): Buffer {
  const stats = onDisk(name, () => fs.statSync(file));
  checkSize(stats.size, name, limits);
  if (stats.isFile()) return onDisk(name, () => fs.readFileSync(file));
  // A pipe such as `<(command)` has no size to check beforehand, and may never end.
  const chunks: Buffer[] = [];
  let size = 0;
  for (const chunk of chunksOf(file, 2 ** 16, name)) {
    checkSize((size += chunk.length), name, limits);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function readFileSource(file: string, limits: Limits = DEFAULT_LIMITS, name = file): Source {
  return decodeSource(name, readBytes(file, limits, name));
}

const roomForFile = scratch();

/** As `readFileSource`, but quicker over many large files. */
export function readRegularFile(file: string, limits: Limits, name: string): Source {
  return onDisk(name, () => {
    const descriptor = fs.openSync(file, "r");
    try {
      const { size } = fs.fstatSync(descriptor);
      checkSize(size, name, limits);
      const bytes = roomForFile(size);
      let filled = 0;
      for (let length; filled < size && (length = fs.readSync(descriptor, bytes.subarray(filled)));) filled += length;
      return decodeSource(name, bytes.subarray(0, filled));
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

function decodeInput(name: string, bytes: Buffer): Source {
  const format = archiveFormat(bytes);
  if (!format) return decodeSource(name, bytes);
  throw isReadable(format)
    ? misplacedBundle(name, "an archive, such as a support bundle")
    : unreadableArchive(name, format);
}

/** As `readFileSource`, where rules or objects are expected, so that an archive is named as one. */
export function readInputFile(file: string, limits: Limits, name = file): Source {
  return decodeInput(name, readBytes(file, limits, name));
}

/** For a source that was read from standard input, which cannot be read again. */
export const pipedBytes = new WeakMap<Source, Buffer>();

function decodePiped(bytes: Buffer): Source {
  const source = decodeInput(STANDARD_INPUT, bytes);
  pipedBytes.set(source, bytes);
  return source;
}

let standardInputIsTaken = false;

/** All of a stream whose length is not known beforehand, such as a pipe. */
export async function readStream(stream: AsyncIterable<Buffer>, name: string, limits: Limits): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      checkSize((size += chunk.length), name, limits);
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError(error, name);
  }
  return Buffer.concat(chunks);
}

export async function readStandardInput(limits: Limits): Promise<Buffer> {
  if (standardInputIsTaken) {
    throw new KwhenError("usage", "standard input can be read only once", { hint: "give `-` for one input only" });
  }
  standardInputIsTaken = true;
  return readStream(process.stdin, STANDARD_INPUT, limits);
}

/** Its target is missing, or its links lead round in a circle. */
export function leadsNowhere(link: string): boolean {
  try {
    fs.statSync(link);
    return false;
  } catch (error) {
    return ["ENOENT", "ENOTDIR", "ELOOP"].includes((error as NodeJS.ErrnoException).code!);
  }
}

const withSlashes = (file: string): string => file.replaceAll(path.sep, "/");

function filesBelow(folder: string, wanted: RegExp, isExcluded: (file: string) => boolean): string[] {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  return entries.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (isPassedOver(entry.name) || isExcluded(file)) return [];
    if (entry.isDirectory()) return filesBelow(file, wanted, isExcluded);
    // A pipe or a device could block a reader for ever.
    return wanted.test(entry.name) && (entry.isSymbolicLink() ? !leadsNowhere(file) : entry.isFile()) ? [file] : [];
  });
}

/**
 * A file stands for itself, and a folder for the wanted files below it, except hidden ones, `node_modules` and what a
 * glob of `exclude` matches.
 */
export function listFiles(name: string, wanted = DATA_FILE, exclude: readonly string[] = []): string[] {
  const exclusion = exclusionOf(exclude);
  const isExcluded = (file: string): boolean =>
    exclude.length > 0 && exclusion(withSlashes(path.relative(name, file)), withSlashes(name));
  return onDisk(name, () => (fs.statSync(name).isDirectory() ? filesBelow(name, wanted, isExcluded) : [name]));
}

/** The inputs of a command, each once: files, folders of YAML and JSON, and `-` for standard input. */
export async function readSources(
  names: readonly string[],
  limits: Limits = DEFAULT_LIMITS,
  wanted = DATA_FILE,
  exclude: readonly string[] = [],
): Promise<InputFile[]> {
  const named = new Set(names.map((name) => path.resolve(name)));
  const sources = new Map<string, InputFile>();
  for (const name of names) {
    if (name === "-") sources.set(name, decodePiped(await readStandardInput(limits)));
    for (const file of name === "-" ? [] : listFiles(name, wanted, exclude)) {
      const whole = path.resolve(file);
      sources.set(whole, { ...readInputFile(file, limits), ...(!named.has(whole) && { inFolder: true }) });
    }
  }
  return [...sources.values()];
}
