// Written out here because templates render synchronously and use no Node module. The algorithms are those of FIPS
// 180-4 and RFC 1950.
import { hex } from "../../../base/values/text.js";
import type { Bytes } from "../../go/bytes.js";

/** The message, a set bit, zeros and the length in bits, filling whole blocks. */
function padded(bytes: Bytes, blockSize: number): DataView {
  const buffer = new Uint8Array(Math.ceil((bytes.length + 1 + blockSize / 8) / blockSize) * blockSize);
  for (let at = 0; at < bytes.length; at++) buffer[at] = bytes.charCodeAt(at);
  buffer[bytes.length] = 0x80;
  const view = new DataView(buffer.buffer);
  view.setBigUint64(buffer.length - 8, BigInt(bytes.length) * 8n);
  return view;
}

function primes(count: number): number[] {
  const found: number[] = [];
  for (let candidate = 2; found.length < count; candidate++) {
    if (found.every((prime) => candidate % prime !== 0)) found.push(candidate);
  }
  return found;
}

/** The first 64 bits of the fraction of a root. */
function rootFraction(prime: number, degree: bigint): bigint {
  const scaled = BigInt(prime) << (64n * degree);
  let root = 0n;
  for (let bit = 1n << 68n; bit > 0n; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return BigInt.asUintN(64, root);
}

let constants: { start: bigint[]; rounds: bigint[]; rounds32: number[] } | undefined;

const highHalf = (word: bigint): number => Number(word >> 32n) | 0;

/** SHA-256 takes the high halves of SHA-512's constants. */
function sha2Constants(): NonNullable<typeof constants> {
  if (constants) return constants;
  const rounds = primes(80).map((prime) => rootFraction(prime, 3n));
  return (constants = {
    start: primes(8).map((prime) => rootFraction(prime, 2n)),
    rounds,
    rounds32: rounds.map(highHalf),
  });
}

type Eight<Word> = [Word, Word, Word, Word, Word, Word, Word, Word];

const turn = (word: number, right: number): number => (word >>> right) | (word << (32 - right));
const wordsToHex = (words: readonly number[]): string => words.map((word) => hex(word >>> 0, 8)).join("");

export function sha1(bytes: Bytes): string {
  const message = padded(bytes, 64);
  const words = new Int32Array(80);
  let state = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0];
  for (let block = 0; block < message.byteLength; block += 64) {
    let [a, b, c, d, e] = state as Eight<number>;
    for (let at = 0; at < 80; at++) {
      words[at] =
        at < 16
          ? message.getInt32(block + 4 * at)
          : turn(words[at - 3]! ^ words[at - 8]! ^ words[at - 14]! ^ words[at - 16]!, 31);
      let mixed: number;
      if (at < 20) mixed = ((b & c) | (~b & d)) + 0x5a827999;
      else if (at >= 40 && at < 60) mixed = ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
      else mixed = (b ^ c ^ d) + (at < 40 ? 0x6ed9eba1 : 0xca62c1d6);
      [a, b, c, d, e] = [(turn(a, 27) + mixed + e + words[at]!) | 0, a, turn(b, 2), c, d];
    }
    state = [a, b, c, d, e].map((word, at) => (word + state[at]!) | 0);
  }
  return wordsToHex(state);
}

export function sha256(bytes: Bytes): string {
  const { start, rounds32 } = sha2Constants();
  const message = padded(bytes, 64);
  const words = new Int32Array(64);
  const spread = (word: number, p: number, q: number, shift: number): number =>
    turn(word, p) ^ turn(word, q) ^ (word >>> shift);
  let state = start.map(highHalf);
  for (let block = 0; block < message.byteLength; block += 64) {
    let [a, b, c, d, e, f, g, h] = state as Eight<number>;
    for (let at = 0; at < 64; at++) {
      words[at] =
        at < 16
          ? message.getInt32(block + 4 * at)
          : words[at - 16]! + spread(words[at - 15]!, 7, 18, 3) + words[at - 7]! + spread(words[at - 2]!, 17, 19, 10);
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + rounds32[at]! + words[at]!;
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, at) => (word + state[at]!) | 0);
  }
  return wordsToHex(state);
}

export function sha512(bytes: Bytes): string {
  const { start, rounds } = sha2Constants();
  const message = padded(bytes, 128);
  const words = new BigUint64Array(80);
  const wrap = (word: bigint): bigint => BigInt.asUintN(64, word);
  const turn64 = (word: bigint, right: bigint): bigint => (word >> right) | wrap(word << (64n - right));
  const spread = (word: bigint, p: bigint, q: bigint, shift: bigint): bigint =>
    turn64(word, p) ^ turn64(word, q) ^ (word >> shift);
  let state = start;
  for (let block = 0; block < message.byteLength; block += 128) {
    let [a, b, c, d, e, f, g, h] = state as Eight<bigint>;
    for (let at = 0; at < 80; at++) {
      words[at] =
        at < 16
          ? message.getBigUint64(block + 8 * at)
          : words[at - 16]! +
            spread(words[at - 15]!, 1n, 8n, 7n) +
            words[at - 7]! +
            spread(words[at - 2]!, 19n, 61n, 6n);
      const first =
        h + (turn64(e, 14n) ^ turn64(e, 18n) ^ turn64(e, 41n)) + ((e & f) ^ (~e & g)) + rounds[at]! + words[at]!;
      const second = (turn64(a, 28n) ^ turn64(a, 34n) ^ turn64(a, 39n)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [wrap(first + second), a, b, c, wrap(d + first), e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, at) => wrap(word + state[at]!));
  }
  return state.map((word) => hex(word, 16)).join("");
}

export function adler32(bytes: Bytes): string {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; at++) {
    low = (low + bytes.charCodeAt(at)) % 65521;
    high = (high + low) % 65521;
  }
  return String(high * 65536 + low);
}
