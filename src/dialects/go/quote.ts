import { Budget } from "../../base/values/budget.js";
import { lazy } from "../../base/values/memo.js";
import { hex, rewrite } from "../../base/values/text.js";
import { isBrokenByte } from "./bytes.js";

const ESCAPE_LETTERS = "abfnrtv";
const ESCAPED_CONTROLS = "\x07\b\f\n\r\t\v";

/** `n` for a line feed. Undefined for a character that has no such escape. */
export const escapeLetterOf = (control: string): string | undefined =>
  ESCAPE_LETTERS[ESCAPED_CONTROLS.indexOf(control)];

/** The reverse of `escapeLetterOf`. */
export const controlOf = (letter: string): string | undefined => ESCAPED_CONTROLS[ESCAPE_LETTERS.indexOf(letter)];

const ESCAPE = /\\(?:[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|[^])/g;

function readEscape(escape: string, others: string, fromByte: (byte: number) => string): string | undefined {
  const letter = escape[1]!;
  if (escape.length === 2) return /\W/.test(letter) && others.includes(letter) ? letter : controlOf(letter);
  if (/\d/.test(letter)) return fromByte(parseInt(escape.slice(1), 8));
  if (!others.includes(letter)) return undefined;
  const code = parseInt(escape.slice(2), 16);
  if (/x/i.test(letter)) return fromByte(code);
  return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff) ? String.fromCodePoint(code) : undefined;
}

/**
 * What is between a literal's quotes. Octal escapes and those of controls are always taken; `others` are the marks
 * and letters that may follow a backslash too. `fromByte` gives what `\x` and octal escapes stand for.
 */
export function unescape(
  body: string,
  others: string,
  fromByte: (byte: number) => string,
  refuse: (escape: string, offset: number) => Error,
): string {
  return body.replace(ESCAPE, (escape, offset: number) => {
    const read = readEscape(escape, others, fromByte);
    if (read === undefined) throw refuse(escape, offset);
    return read;
  });
}

const unprintable = lazy(() => /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u);

export const isPrintable = (character: string): boolean => !unprintable().test(character);

function escape(character: string): string {
  const letter = escapeLetterOf(character);
  if (letter) return `\\${letter}`;
  const code = character.codePointAt(0)!;
  if (code < 0x80 || isBrokenByte(code)) return `\\x${hex(code & 0xff, 2)}`;
  return code < 0x10000 ? `\\u${hex(code, 4)}` : `\\U${hex(code, 8)}`;
}

/** A Go literal: `%q`, or with `asciiOnly`, `%+q`. */
export function goQuote(text: string, budget = new Budget(), mark: '"' | "'" = '"', asciiOnly = false): string {
  const escaped = rewrite(text, /[^ -~]|["'\\]/gu, budget, (character) => {
    if (character === mark || character === "\\") return `\\${character}`;
    if (character === '"' || character === "'") return character;
    return asciiOnly || !isPrintable(character) ? escape(character) : character;
  });
  return mark + escaped + mark;
}
