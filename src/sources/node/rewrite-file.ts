// Gives a user's file a new text, and keeps all else about it.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { decodeSource } from "../decode.js";
import { fileError, onDisk } from "./inputs.js";

interface Encoding {
  readonly mark: Buffer;
  /** The fewest bytes that a character has. */
  readonly unit: number;
  encode(text: string): Buffer;
}

const ENCODINGS: readonly Encoding[] = [
  { mark: Buffer.of(0xff, 0xfe), unit: 2, encode: (text) => Buffer.from(text, "utf16le") },
  { mark: Buffer.of(0xfe, 0xff), unit: 2, encode: (text) => Buffer.from(text, "utf16le").swap16() },
  { mark: Buffer.of(0xef, 0xbb, 0xbf), unit: 1, encode: (text) => Buffer.from(text) },
  { mark: Buffer.of(), unit: 1, encode: (text) => Buffer.from(text) },
];

const encodingOf = (bytes: Buffer): Encoding =>
  ENCODINGS.find(({ mark }) => mark.equals(bytes.subarray(0, mark.length)))!;

export const isUtf16 = (bytes: Buffer): boolean => encodingOf(bytes).unit === 2;

/** What bytes that are no text are decoded as. */
const LOST = /(\ufffd+)/;

/** A text in the encoding of the one that it was edited from, with the bytes that were no text where they were. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const { mark, unit, encode } = encodingOf(original);
  const oldParts = decodeSource("", original).text.split(LOST);
  let at = mark.length;
  // Text and lost bytes take turns in both.
  const parts = text.split(LOST).map((part, index) => {
    const start = at;
    if (index % 2 === 0) {
      at += encode(oldParts[index]!).length;
      return encode(part);
    }
    const next = oldParts[index + 1]!;
    at = next ? original.indexOf(encode(next), start + part.length * unit) : original.length;
    return original.subarray(start, at);
  });
  return Buffer.concat([mark, ...parts]);
}

const refusal = (name: string, reason: string, hint: string): KwhenError =>
  new KwhenError("file", `cannot fix ${name}: ${reason}`, { hint });

/** The bytes of a file, which must still hold the text that was read from it. */
export function readAgain({ name, text }: Source): Buffer {
  return onDisk(name, () => {
    if (!fs.statSync(name).isFile()) throw refusal(name, "it is no regular file", "pipe it to `kwhen lint - --fix`");
    const bytes = fs.readFileSync(name);
    if (decodeSource(name, bytes).text === text) return bytes;
    throw refusal(name, "it has changed since it was read", "run the command again");
  });
}

/** Only root may give a file away, and anybody else may still keep its group. */
function keepOwner(descriptor: number, { uid, gid }: fs.Stats): void {
  for (const owner of [uid, -1]) {
    try {
      return fs.fchownSync(descriptor, owner, gid);
    } catch {
      continue;
    }
  }
}

function replaceFile(file: string, draft: string, source: Source, text: string): void {
  const bytes = encodeLike(readAgain(source), text);
  const stats = fs.statSync(file);
  // Renaming asks only the folder, and root is never refused.
  if (!(stats.mode & 0o222)) throw refusal(source.name, "it is read-only", "make it writable, or use `--diff`");
  fs.accessSync(file, fs.constants.W_OK);
  const descriptor = fs.openSync(draft, "wx", 0o600);
  try {
    fs.writeFileSync(descriptor, bytes);
    keepOwner(descriptor, stats);
    fs.fchmodSync(descriptor, stats.mode);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  // Waiting for the disk takes long enough for an editor to save.
  readAgain(source);
  fs.renameSync(draft, file);
}

/** Writes the file whole or not at all. A symbolic link stays one, and its target gets the text. */
export function rewriteFile(source: Source, text: string): void {
  const file = realFile(source.name);
  const draft = path.join(path.dirname(file), `.kwhen-${randomUUID()}`);
  try {
    replaceFile(file, draft, source, text);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw fileError(error, source.name, "write");
  }
}

/** Without symbolic links. A pipe has no such name. */
export function realFile(name: string): string {
  try {
    return fs.realpathSync(name);
  } catch {
    return path.resolve(name);
  }
}
