// Spellings that the YAML library takes, but that Kubernetes refuses or that would be misread.
import { hintOf, KwhenError } from "../diagnostics/error.js";
import { lookalikeError } from "../diagnostics/lookalikes.js";
import type { Source } from "../diagnostics/source.js";
import { skip } from "../values/text.js";

/** `between` is what is neither a scalar nor a comment: blanks, punctuation, anchors and aliases. */
export type Part = "plain" | "single-quoted" | "double-quoted" | "block" | "comment" | "between";

/** Where a pattern has matched. */
export interface Context {
  readonly text: string;
  readonly at: number;
  readonly part: Part;
  /** Of a scalar. For a block, that of its first line, unless its header gives the indentation. */
  readonly start: number;
  readonly inBrackets: boolean;
  /** The column of the map or list around it, brackets aside. It is -1 if there is none. */
  blockColumn(): number;
}

/** Makes the error for the character at an offset. */
export type Refusal = (source: Source, start: number) => KwhenError;

export const refusal =
  (message: string, hint: string): Refusal =>
  (source, start) =>
    new KwhenError("yaml", message, { span: { source, start, end: start + 1 }, hint });

export interface Spelling {
  /** It matches one character, which is no letter, digit, space, line feed or one of `.,/"'()`, and has no group. */
  readonly pattern: RegExp;
  readonly error: Refusal;
  isRefused(context: Context): boolean;
}

export function columnOf(text: string, at: number): number {
  let start = at;
  while (start > 0 && !"\r\n".includes(text[start - 1]!)) start--;
  return at - start;
}

const BLANKS_OR_COMMENT = /[ \t\r\n]+|#[^\r\n]*/y;

export function skipBlanksAndComments(text: string, at: number): number {
  for (let next; (next = skip(BLANKS_OR_COMMENT, text, at)) > at;) at = next;
  return at;
}

const anywhere = (): boolean => true;
const inDoubleQuotes = ({ part }: Context): boolean => part === "double-quoted";
const inPlainInBrackets = ({ part, inBrackets }: Context): boolean => part === "plain" && inBrackets;
const escape = (rest: string): RegExp => new RegExp(String.raw`\\(?=${rest})(?<=(?<!\\)(?:\\\\)*\\)`);

export const TAB_AS_INDENTATION: Spelling = {
  pattern: /\t(?<=^ *(?:[-?:] +)*[-?:]?\t)/,
  error: refusal("a tab is used as indentation", "YAML is indented with spaces, not tabs"),
  isRefused({ text, at, part, start, inBrackets, blockColumn }) {
    // Go takes the blank lines after an unquoted value as part of it.
    if (part === "plain") return columnOf(text, at) <= blockColumn();
    return part === "block" ? at === start : part === "between" && !inBrackets;
  },
};

/** What Go's parser refuses, and so every tool of Kubernetes. */
export const REFUSED_IN_TEXT: readonly Spelling[] = [
  TAB_AS_INDENTATION,
  {
    pattern: escape("/"),
    error: refusal(
      "`\\/` is no escape in Kubernetes' YAML",
      "write `/` alone, or use single quotes to keep the backslash",
    ),
    isRefused: inDoubleQuotes,
  },
  {
    pattern: escape("(?:u|U0000)[dD][89a-fA-F]|U(?!000|0010)"),
    error: refusal(
      "this escape is no whole Unicode character",
      "write the character itself, or one escape such as `\\U0001F600`",
    ),
    isRefused: inDoubleQuotes,
  },
  {
    pattern: /\?/,
    error: refusal("inside brackets, a `?` ends an unquoted value", "put quotes around the value"),
    isRefused: inPlainInBrackets,
  },
  {
    pattern: /:(?=[,[\]{}])(?<!["'\]}] *:)/,
    error: refusal(
      "inside brackets, a key's `:` needs a space after it",
      "add the space, or put quotes around the value",
    ),
    isRefused: ({ part }) => part === "between",
  },
  {
    pattern: /:(?<=[\s[{,]:)/,
    error: refusal("inside brackets, an unquoted value cannot start with `:`", "put quotes around the value"),
    isRefused: (context) => inPlainInBrackets(context) && context.at === context.start,
  },
  {
    pattern: /[&*](?<![^\s[{,].)(?=[\w-]*[^\w \t\r\n,\]}-])/,
    error: refusal(
      "an anchor's name may have only letters, digits, `-` and `_`",
      "rename it; if this is meant as text, put quotes around it",
    ),
    isRefused: ({ part }) => part === "between",
  },
  {
    // The library would take the outer list's items into the inner one.
    pattern: /-(?=[ \t]*[#\r\n])(?<=^ *(?:- +)*-)/,
    error: refusal("this list ends with an item that is empty", "remove the `-`, or write `- null`"),
    isRefused({ text, at, part }) {
      const next = part === "between" ? skipBlanksAndComments(text, at + 1) : at;
      return /^-\s/.test(text.slice(next, next + 2)) && columnOf(text, next) < columnOf(text, at);
    },
  },
  {
    pattern: /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/,
    error: refusal(
      "YAML cannot hold this control character",
      "remove it, or write it in double quotes as an escape, such as `\\x1b`",
    ),
    isRefused: anywhere,
  },
  {
    pattern: /[\x85\u2028\u2029](?![ \r\n])/,
    error: refusal(
      "Kubernetes takes this invisible character (U+0085, U+2028 or U+2029) for the end of the line",
      "remove it",
    ),
    isRefused: ({ part, inBrackets }) => !inBrackets && (part === "plain" || part === "block" || part === "comment"),
  },
];

const ODD_BLANK = String.raw`[\u00a0\u00ad\u2000-\u200f\u202f\u205f\u2060\u3000\ufeff]`;
const ODD_DASH = String.raw`[\u2010-\u2015\u2212]`;
const KEY = String.raw`(?:^ *(?:- +)*|[{,] *)[\w./-]*`;

/** Kubernetes takes it for a letter, so that a key or an item is lost without a word. In a value it is left alone. */
export const PASTED_FOR_SYNTAX: Spelling = {
  pattern: new RegExp(
    String.raw`${ODD_BLANK}(?:(?<=^ *(?:- +)*-*.|${KEY}:.)|(?<=${KEY}.)(?=(?:${ODD_BLANK}|[\w./-])*:\s))` +
      String.raw`|${ODD_DASH}(?<=^ *.)(?=[\s-]|${ODD_DASH})`,
  ),
  error(source, start) {
    const named = lookalikeError(source, start)!;
    return new KwhenError("yaml", named.message, { span: named.span, hint: hintOf(named) });
  },
  isRefused: ({ text, at, part, start }) => part === "plain" && /^[\w./-]{0,317}:?$/.test(text.slice(start, at)),
};

/** In a file, kubectl also has rules for the lines of `---`, at which it cuts before it reads any YAML. */
export const REFUSED_IN_FILE: readonly Spelling[] = [
  ...REFUSED_IN_TEXT,
  PASTED_FOR_SYNTAX,
  {
    pattern: /-(?<![^\n]-)(?=--[ \t]*[^\s#])/,
    error: refusal("kubectl takes nothing but a comment after `---`", "put the rest on the next line"),
    isRefused: anywhere,
  },
  {
    // Any later one has been written over.
    pattern: /-(?<![^\n]-)(?=--#)/,
    error: refusal("at the start of a file, kubectl needs a space between `---` and a comment", "add the space"),
    isRefused: anywhere,
  },
  {
    pattern: /%(?<![^\n]%)/,
    error: refusal("kubectl takes no `%` directive", "remove this line"),
    isRefused: ({ part }) => part === "between",
  },
];
