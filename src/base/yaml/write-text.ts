import type { Budget } from "../values/budget.js";
import { countCodePoints, hex } from "../values/text.js";
import { parseTime } from "../values/time.js";
import { resolvePlainScalar } from "./scalars.js";

const WIDTH = 80;
/** For each character of a text that may need escapes. */
const ESCAPE_STEPS = 8;

const UNPRINTABLE = String.raw`\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff`;
const NEEDS_ESCAPES = new RegExp(`[${UNPRINTABLE}]`);
const ESCAPED = new RegExp(String.raw`[${UNPRINTABLE}\n"\\\u{10000}-\u{10ffff}]`, "gu");
const ESCAPE_LETTERS = '0abtnvfre"\\NLP';
const ESCAPED_BY_LETTER = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029';

const LOOKS_LIKE_SYNTAX = /^(?:[ #,[\]{}&*!|>'"%@`]|---|\.\.\.|[-?](?: |$))|: | #|[ :]$/;
const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d){1,1000}(?:\.[\d_]*)?$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

function isTimestamp(text: string): boolean {
  const [, year, month, day, separator = " ", hour, minute, second, zone] = TIMESTAMP.exec(text) ?? [];
  if (!year || separator.startsWith(" ") !== (zone === undefined)) return false;
  const pad = (part = "0"): string => part.padStart(2, "0");
  return parseTime(`${year}-${pad(month)}-${pad(day)}T${pad(hour)}:${pad(minute)}:${pad(second)}Z`) !== undefined;
}

/** Kubernetes reads dates and `12:30` as text, but other readers of YAML 1.1 do not. */
function readsAsAnotherType(text: string): boolean {
  return resolvePlainScalar(text) !== text || BASE_60.test(text) || isTimestamp(text);
}

function escape(character: string): string {
  const letter = ESCAPE_LETTERS[ESCAPED_BY_LETTER.indexOf(character)];
  if (letter) return `\\${letter}`;
  const code = character.codePointAt(0)!;
  const [prefix, digits] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${prefix}${hex(code, digits).toUpperCase()}`;
}

export function doubleQuoted(text: string, budget?: Budget): string {
  budget?.charge(text.length * ESCAPE_STEPS);
  return `"${text.replace(ESCAPED, escape)}"`;
}

/** Text on one line, with the lightest quotes that keep it text. */
export function inlineText(text: string, budget?: Budget): string {
  if (NEEDS_ESCAPES.test(text) || text.includes("\n") || readsAsAnotherType(text)) return doubleQuoted(text, budget);
  return LOOKS_LIKE_SYNTAX.test(text) ? `'${text.replaceAll("'", "''")}'` : text;
}

/** The header and lines of a `|` block, if the text has several lines and a block can hold them. */
export function blockText(text: string): string[] | undefined {
  if (!text.includes("\n") || NEEDS_ESCAPES.test(text) || text.includes(" \n") || text.endsWith(" ")) return undefined;
  const indentation = /^[ \n]/.test(text) ? "2" : "";
  if (!text.endsWith("\n")) return [`|${indentation}-`, ...text.split("\n")];
  const keep = text === "\n" || text.endsWith("\n\n") ? "+" : "";
  return [`|${indentation}${keep}`, ...text.slice(0, -1).split("\n")];
}

/**
 * Breaks what `inlineText` wrote at spaces past the 80th column. It starts at `column`, and later lines at `indent`.
 */
export function foldText(written: string, column: number, indent: number): string[] {
  if (column + written.length <= WIDTH) return [written];
  const lines: string[] = [];
  const margin = /^["']/.test(written) ? 1 : 0;
  let [lineStart, counted, prefix] = [0, 0, ""];
  for (const { 0: spaces, index } of written.matchAll(/ +/g)) {
    column += countCodePoints(written.slice(counted, index));
    counted = index;
    const isInside = index > margin && index < written.length - 1 - margin;
    // Only double quotes can keep a space at the start of a line.
    if (column <= WIDTH || !isInside || (spaces.length > 1 && !written.startsWith('"'))) continue;
    lines.push(prefix + written.slice(lineStart, index));
    prefix = spaces.length > 1 ? "\\" : "";
    lineStart = counted = index + 1;
    column = indent + prefix.length;
  }
  return [...lines, prefix + written.slice(lineStart)];
}
