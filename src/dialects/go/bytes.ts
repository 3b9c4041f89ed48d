// Go's strings are bytes, and need not be UTF-8. Ours are JavaScript strings in which a byte that belongs to no
// character is a lone surrogate, U+DC00 plus the byte. Most text has none, and needs no conversion.
import type { Budget } from "../../base/values/budget.js";
import { hex } from "../../base/values/text.js";

/** A string with one character, up to U+00FF, for each byte. */
export type Bytes = string;

const NOT_ASCII = /[^\0-\x7f]/;
const TAIL = String.raw`[\x80-\xbf]`;
const SEQUENCE_OR_BYTE = new RegExp(
  String.raw`[\xc2-\xdf]${TAIL}|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef]${TAIL})${TAIL}|` +
    String.raw`(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3]${TAIL})${TAIL}${TAIL}|[\x80-\xff]`,
  "g",
);
/** What converting one character costs, where there is something to convert. */
const CONVERSION_STEPS = 4;

export const isAscii = (text: string): boolean => !NOT_ASCII.test(text);

export const brokenByte = (byte: number): string => String.fromCharCode(0xdc00 + byte);

export const isBrokenByte = (code: number): boolean => code >= 0xdc80 && code <= 0xdcff;

function encodeCharacter(character: string): Bytes {
  const code = character.codePointAt(0)!;
  if (isBrokenByte(code)) return String.fromCharCode(code & 0xff);
  const tail = (shift: number): number => 0x80 | ((code >> shift) & 0x3f);
  if (code < 0x800) return String.fromCharCode(0xc0 | (code >> 6), tail(0));
  if (code < 0x10000) return String.fromCharCode(0xe0 | (code >> 12), tail(6), tail(0));
  return String.fromCharCode(0xf0 | (code >> 18), tail(12), tail(6), tail(0));
}

function decodeSequence(bytes: Bytes): string {
  if (bytes.length === 1) return brokenByte(bytes.charCodeAt(0));
  let code = bytes.charCodeAt(0) & (0x7f >> bytes.length);
  for (let at = 1; at < bytes.length; at++) code = (code << 6) | (bytes.charCodeAt(at) & 0x3f);
  return String.fromCodePoint(code);
}

export function toBytes(text: string, budget?: Budget): Bytes {
  if (isAscii(text)) return text;
  budget?.charge(text.length * CONVERSION_STEPS);
  return text.replace(/[^\0-\x7f]/gu, encodeCharacter);
}

export function fromBytes(bytes: Bytes): string {
  return bytes.replace(SEQUENCE_OR_BYTE, decodeSequence);
}

export function byteLength(text: string): number {
  if (isAscii(text)) return text.length;
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at)!;
    length += code < 0x80 || isBrokenByte(code) ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    if (code > 0xffff) at++;
  }
  return length;
}

/** Bytes that were cut apart and joined again may be characters once more. */
export function mendText(text: string, budget?: Budget): string {
  return text.isWellFormed() ? text : fromBytes(toBytes(text, budget));
}

/** Two lower-case digits. */
export const hexByte = (byte: string): string => hex(byte.charCodeAt(0), 2);

export const toByteArray = (bytes: Bytes): Uint8Array =>
  new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
