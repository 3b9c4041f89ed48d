// Work on text. What may build far more than it was given takes a budget, and checks before it builds.
import { reserve } from "../diagnostics/heap.js";
import type { Budget } from "./budget.js";

/** Refuses a text that would be too long, before it is built. */
export function checkLength(length: number, budget: Budget): void {
  if (length > budget.limits.outputSize) budget.buildText(length);
}

/** For parts that were paid for one by one. */
export function joinReserved(parts: readonly string[]): string {
  reserve(2 * parts.reduce((length, part) => length + part.length, 0));
  return parts.join("");
}

export function joinTexts(texts: readonly string[], separator: string, budget: Budget): string {
  let length = separator.length * (texts.length - 1);
  for (const text of texts) length += text.length;
  checkLength(length, budget);
  reserve(2 * length);
  return texts.join(separator);
}

/** What a new element of a list costs, as it is far larger than a character. */
export const ELEMENT_STEPS = 8;

/** How often a part is in a text without overlapping. The empty one is before and after each UTF-16 unit. */
export function occurrences(text: string, part: string, budget?: Budget): number {
  budget?.searchText(text, part);
  if (part === "") return text.length + 1;
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

/** A piece of a text shares its characters. */
const PIECE_STEPS = 4;

/** `text.split`, paid for first. An empty separator splits into code points. */
export function splitText(text: string, separator: string, budget: Budget): string[] {
  budget.charge(occurrences(text, separator, budget) * PIECE_STEPS);
  return separator === "" ? [...text] : text.split(separator);
}

/** `text.replace` with a function, paid for match by match: `replace` would collect them all first. */
export function rewrite(text: string, pattern: RegExp, budget: Budget, change: (match: string) => string): string {
  budget.scanText(text.length);
  let [result, copied] = ["", 0];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text)); copied = pattern.lastIndex) {
    budget.charge(ELEMENT_STEPS);
    result += text.slice(copied, match.index) + change(match[0]);
  }
  return result + text.slice(copied);
}

/** The end of what a sticky pattern matches at an offset. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** The match of a sticky pattern at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export const hex = (code: number | bigint, digits: number): string => code.toString(16).padStart(digits, "0");

/** `\u003c` for `<`, as JSON writes one UTF-16 unit. */
export const unicodeEscape = (character: string): string => `\\u${hex(character.charCodeAt(0), 4)}`;

const encoder = new TextEncoder();

export const utf8 = (text: string): Uint8Array => encoder.encode(text);

/** No UTF-16 unit takes more than three bytes, so few texts have to be encoded. */
export const isLongerInUtf8 = (text: string, bytes: number): boolean =>
  text.length * 3 > bytes && utf8(text).length > bytes;

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Go's order of strings: by code point, where JavaScript's `<` goes by UTF-16 unit. */
export function compareText(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let at = 0;
  while (at < shorter && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return at === shorter ? a.length - b.length : a.codePointAt(at)! - b.codePointAt(at)!;
}

export function countCodePoints(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; count++) at += text.codePointAt(at)! > 0xffff ? 2 : 1;
  return count;
}
