import { Budget } from "../../base/values/budget.js";
import { hex, rewrite } from "../../base/values/text.js";
import { isBrokenByte } from "./bytes.js";

const ESCAPE_LETTERS = "abfnrtv";
const ESCAPED_CONTROLS = "\x07\b\f\n\r\t\v";

/** `n` for a line feed. Undefined for a character that has no such escape. */
export const escapeLetterOf = (control: string): string | undefined =>
  ESCAPE_LETTERS[ESCAPED_CONTROLS.indexOf(control)];

/** The reverse of `escapeLetterOf`. */
export const controlOf = (letter: string): string | undefined => ESCAPED_CONTROLS[ESCAPE_LETTERS.indexOf(letter)];

const UNPRINTABLE = /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u;

export const isPrintable = (character: string): boolean => !UNPRINTABLE.test(character);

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
