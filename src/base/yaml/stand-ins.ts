// Text that YAML would take for syntax is parsed with a stand-in for each such character. That keeps every offset.
import { MARK_PATTERN } from "../values/data.js";

const INDICATORS = "-?:,[]{}#&*!|>'\"%@`";
/** Unicode sets the 32 code points from here aside for a program's own use. */
const FIRST_STAND_IN = 0xfdd0;
const STAND_INS = /[\ufdd0-\ufde3]/g;
/** Fills the place of a character that is no part of the value. */
export const NOTHING = "\ufde3";

const standIn = (indicator: string): string => String.fromCharCode(FIRST_STAND_IN + INDICATORS.indexOf(indicator));

export function withoutStandIns(text: string): string {
  return text.replace(STAND_INS, (character) => INDICATORS[character.charCodeAt(0) - FIRST_STAND_IN] ?? "");
}

/**
 * Text made fit to be an unquoted scalar anywhere. Quotes in it stay, so that nothing changes if it turns
 * out to be part of a quoted one.
 */
export function asPlainScalar(text: string): string {
  return text.replace(/^[-?&*!|>'"%@`]|[:,[\]{}#]/g, standIn);
}

/** Redaction leaves `***HIDDEN***` unquoted, where YAML takes it for an alias. */
const REDACTION_MARK = new RegExp(String.raw`(?=${MARK_PATTERN})\*`, "g");
/** A template's action after a key. Its later lines hold no key. */
const ACTION = /\{\{(?<=(?:^|[\s{,])["']?([\w-]+)["']? *:\s+\{\{)(?:(?!\{\{).)*?(?:\r?\n[^:{}]*)?\}\}/g;

/** The text that the parsers are given. Under `textKeys`, an unquoted `{{ .name }}` is text and no map. */
export function withStandIns(text: string, textKeys?: ReadonlySet<string>): string {
  const marked = text.replace(REDACTION_MARK, standIn);
  if (!textKeys) return marked;
  return marked.replace(ACTION, (action, key: string) => (textKeys.has(key) ? asPlainScalar(action) : action));
}
