import { sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { hex } from "../../../base/values/text.js";
import { base64Fault } from "../../go/base64.js";
import { fromBytes, toByteArray, toBytes, type Bytes } from "../../go/bytes.js";
import { onText, type TemplateFunction } from "./define.js";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** Cuts a stream of `from`-bit numbers into `to`-bit ones. Left-over bits are filled up with zeros. */
function regroup(numbers: Iterable<number>, from: number, to: number): number[] {
  const groups: number[] = [];
  let [pending, bits] = [0, 0];
  for (const number of numbers) {
    pending = (pending << from) | number;
    for (bits += from; bits >= to; bits -= to) groups.push((pending >> (bits - to)) & (2 ** to - 1));
  }
  if (bits > 0) groups.push((pending << (to - bits)) & (2 ** to - 1));
  return groups;
}

function encodeBase32(bytes: Bytes): string {
  const digits = regroup(toByteArray(bytes), 8, 5).map((digit) => BASE32[digit]);
  return digits.join("").padEnd(Math.ceil(digits.length / 8) * 8, "=");
}

function decodeBase32(written: Bytes): Bytes {
  const text = written.replace(/[\r\n]/g, "");
  const count = text.search(/[^A-Z2-7]|$/);
  const inBlock = count % 8;
  const illegalAt = (at: number): string => `illegal base32 data at input byte ${at}`;
  if (count === text.length) {
    if (inBlock > 0) return illegalAt(count - inBlock);
  } else {
    const rest = text.slice(count + 1);
    if (text[count] !== "=" || inBlock < 2 || rest.length >= 8) return illegalAt(count);
    if (rest.length + inBlock < 7) return illegalAt(text.length);
    const stray = rest.slice(0, 7 - inBlock).search(/[^=]/);
    if (stray >= 0) return illegalAt(count + stray);
    if (inBlock === 3 || inBlock === 6) return illegalAt(count);
  }
  const digits = Uint8Array.from(text.slice(0, count), (digit) => BASE32.indexOf(digit));
  const bytes = regroup(digits, 5, 8).slice(0, Math.floor((count * 5) / 8));
  return bytes.map((byte) => String.fromCharCode(byte)).join("");
}

function decodeBase64(text: Bytes): Bytes {
  const fault = base64Fault(text);
  return fault === undefined ? atob(text) : `illegal base64 data at input byte ${fault}`;
}

function adler32(bytes: Bytes): string {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; at++) {
    low = (low + bytes.charCodeAt(at)) % 65521;
    high = (high + low) % 65521;
  }
  return String(high * 65536 + low);
}

function digest(hash: (message: Uint8Array) => Uint8Array, bytes: Bytes): string {
  return Array.from(hash(toByteArray(bytes)), (byte) => hex(byte, 2)).join("");
}

function onBytes(name: string, doc: string, stepsPerByte: number, convert: (bytes: Bytes) => Bytes): TemplateFunction {
  return onText(name, doc, (text, budget) => {
    const bytes = toBytes(text, budget);
    budget.charge((bytes.length + 128) * stepsPerByte);
    return fromBytes(convert(bytes));
  });
}

export const ENCODING_FUNCTIONS: readonly TemplateFunction[] = [
  onBytes("b64enc", "Base64.", 1, (bytes) => btoa(bytes)),
  onBytes("b64dec", "Decodes base64. Bad input gives Go's error message as the result.", 2, decodeBase64),
  onBytes("b32enc", "Base32.", 8, encodeBase32),
  onBytes("b32dec", "Decodes base32. Bad input gives Go's error message as the result.", 8, decodeBase32),
  onBytes("sha1sum", "SHA-1, in hexadecimal.", 2, (bytes) => digest(sha1, bytes)),
  onBytes("sha256sum", "SHA-256, in hexadecimal.", 2, (bytes) => digest(sha256, bytes)),
  onBytes("sha512sum", "SHA-512, in hexadecimal.", 2, (bytes) => digest(sha512, bytes)),
  onBytes("adler32sum", "Adler-32, as decimal text.", 1, adler32),
];
