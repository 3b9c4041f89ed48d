// Text that YAML would take for syntax is parsed with a stand-in for each such character. That keeps every offset.
import { bytesOf, reserve } from "../diagnostics/heap.js";
import { MARK_PATTERN } from "../values/removed.js";

const INDICATORS = "-?:,[]{}#&*!|>'\"%@`";
/** Unicode sets the 32 code points from here aside for a program's own use. */
const FIRST_STAND_IN = 0xfdd0;
const STAND_INS = /[\ufdd0-\ufde3]/g;
/** Fills the place of a character that is no part of the value. */
export const NOTHING = "\ufde3";
/** A `<<` is read as a key of this and its offset, so that it can be merged in its turn. */
export const MERGE_KEY = "\ufde4";

const standIn = (indicator: string): string => String.fromCharCode(FIRST_STAND_IN + INDICATORS.indexOf(indicator));

export function withoutStandIns(text: string): string {
  return text.replace(STAND_INS, (character) => INDICATORS[character.charCodeAt(0) - FIRST_STAND_IN] ?? "");
}

/**
 * Text made fit to be an unquoted scalar anywhere. Quotes in it stay, so that nothing changes if it turns
 * out to be part of a quoted one.
 */
export function asPlainScalar(text: string): string {
  return text.replace(/^[-&*!|>'"%@`]|[?:,[\]{}#]/g, standIn);
}

/** For a scalar in double quotes, where Go takes `\'` and the libraries do not. */
export const withApostrophes = (quoted: string): string =>
  quoted.replace(/\\./g, (escape) => (escape === "\\'" ? `${NOTHING}'` : escape));

const withFirstStandIn = (text: string): string => standIn(text[0]!) + text.slice(1);

/** What the libraries would refuse or misread, and what they are given for it. A lookaround comes last, for speed. */
const REWRITES: readonly (readonly [RegExp, (written: string) => string])[] = [
  // Redaction leaves `***HIDDEN***` unquoted, where YAML takes it for an alias.
  [new RegExp(MARK_PATTERN, "g"), withFirstStandIn],
  // To Go, the last character of `[-]` and of `[a:]` is text.
  [/[-:][,\]}](?<=[\s[{,:]-.|[^\s[{,"'\]}]:.)/g, withFirstStandIn],
  // kubectl cuts a file at each line of `---`. A comment may touch it, and a byte order mark may start any piece.
  [/\n---(?:#.*|[^\S\r\n]+(?:#.*)?(?![^\r\n]))/g, (line) => "\n---".padEnd(line.length)],
  [/\ufeff(?<=^.|(?:^|\n)---.*\r?\n.)/g, () => "\n"],
];

/** A template's action after a key. Its later lines hold no key. */
const ACTION = /\{\{(?<=(?:^|[\s{,])["']?([\w-]+)["']? *:\s+\{\{)(?:(?!\{\{).)*?(?:\r?\n[^:{}]*)?\}\}/g;

/** The text that the parsers are given. Under `textKeys`, an unquoted `{{ .name }}` is text and no map. */
export function withStandIns(text: string, textKeys?: ReadonlySet<string>): string {
  reserve(bytesOf(text));
  const marked = REWRITES.reduce((written, [pattern, rewrite]) => written.replace(pattern, rewrite), text);
  if (!textKeys?.size) return marked;
  return marked.replace(ACTION, (action, key: string) => (textKeys.has(key) ? asPlainScalar(action) : action));
}
