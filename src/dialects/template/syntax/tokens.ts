import type { OnError } from "../../../base/diagnostics/collect.js";
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { lookalikeError } from "../../../base/diagnostics/lookalikes.js";
import type { Source, Span } from "../../../base/diagnostics/source.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { syntaxError } from "../errors.js";

export type Delimiters = readonly [open: string, close: string];

type Punctuation = "|" | "(" | ")" | "," | ":=" | "=" | ".";
type Word = "name" | "field" | "variable";
/** `broken` takes the place of `close` in an action that has had an error. */
type Delimiter = "open" | "close" | "broken";
export type TokenKind = "text" | Delimiter | "end" | "number" | "string" | "character" | Word | Punctuation;

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly span: Span;
  readonly followsSpace: boolean;
}

const WORD = /[.$]?[\p{L}\p{Nd}_]*/uy;
/** Takes in what touches it too, so that `1x` is refused as one bad number. */
const NUMBER = /[+-]?(?:0x[\da-f_]*(?:\.[\da-f_]*)?(?:p[+-]?)?|[\d_]*(?:\.[\d_]*)?(?:e[+-]?)?)\w*/iy;
const NUMBER_START = /[\d+-]|\.\d/y;
const PUNCTUATION = /[|(),=]|:=/y;

const isSpace = (character: string | undefined): boolean =>
  character === " " || character === "\n" || character === "\t" || character === "\r";

const isQuote = (character: string | undefined): boolean => character === '"' || character === "`" || character === "'";

const OPERATOR_HINT = "templates have no operators: write `eq a b`, `and a b`, `not a` or `add a b`";
const HINTS: Readonly<Record<string, string>> = {
  "-": 'for a key with a hyphen, write `index . "my-key"`',
  "/": 'for a key with a slash, write `index . "a/b"`; a comment is `{{/* ... */}}`, with no space before `/*`',
  "[": "for an element of a list, write `index .list 0`",
  "=": "put a space before `=`; to compare, write `eq a b`",
  "{": "an action cannot hold another: use parentheses, and check that the one before is closed",
  "}": "check that the action ends with both of its braces",
  "\\": "a quote needs no backslash here",
};

class Scanner {
  private readonly tokens: Token[] = [];
  private readonly source: Source;
  private readonly text: string;
  private readonly open: string;
  private readonly close: string;
  private readonly onError: OnError;
  private at = 0;

  constructor(source: Source, [open, close]: Delimiters, onError: OnError) {
    this.source = source;
    this.text = source.text;
    this.open = open;
    this.close = close;
    this.onError = onError;
  }

  scan(): Token[] {
    const { text } = this;
    // A byte order mark belongs to the file, and not to what the template writes.
    if (text.startsWith("\ufeff")) this.at = 1;
    for (let start; (start = text.indexOf(this.open, this.at)) >= 0;) {
      const inside = start + this.open.length;
      const trims = text[inside] === "-" && isSpace(text[inside + 1]);
      let textEnd = start;
      if (trims) while (textEnd > this.at && isSpace(text[textEnd - 1])) textEnd--;
      if (textEnd > this.at) this.emit("text", textEnd);
      const opening = this.span(start, inside);
      this.at = trims ? inside + 2 : inside;
      const error = attempt(() => (text.startsWith("/*", this.at) ? this.comment(opening) : this.action(opening)));
      if (error instanceof KwhenError) this.giveUpAction(error, opening);
    }
    if (this.at < text.length) this.emit("text", text.length);
    this.emit("end", text.length);
    return this.tokens;
  }

  private span(start: number, end: number): Span {
    return { source: this.source, start, end: Math.min(end, this.text.length) };
  }

  private emit(kind: TokenKind, end: number): void {
    const { at, text } = this;
    const followsSpace = isSpace(text[at - 1]);
    this.tokens.push({ kind, text: text.slice(at, end), span: this.span(at, end), followsSpace });
    this.at = end;
  }

  /** Goes on after the next closing delimiter, or at an opening one that comes before it. */
  private giveUpAction(error: KwhenError, opening: Span): void {
    this.onError(error);
    const { text, open, close } = this;
    // A quote that lacks its partner may have taken one from a later action, and all the actions between.
    if (isQuote(text[error.span!.start])) this.at = opening.end;
    let end = this.at;
    while (end < text.length && !text.startsWith(close, end) && !text.startsWith(open, end)) end++;
    this.emit("broken", text.startsWith(close, end) ? end + close.length : end);
  }

  private endOf(pattern: RegExp): number | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? pattern.lastIndex : undefined;
  }

  /** Moves past the closing delimiter, and the space that it trims, if it comes next. */
  private takeClose(): Span | undefined {
    const { text } = this;
    const trims = isSpace(text[this.at]) && text[this.at + 1] === "-";
    const start = trims ? this.at + 2 : this.at;
    if (!text.startsWith(this.close, start)) return undefined;
    this.at = start + this.close.length;
    if (trims) while (isSpace(text[this.at])) this.at++;
    return this.span(start, start + this.close.length);
  }

  private comment(opening: Span): void {
    const end = this.text.indexOf("*/", this.at + 2);
    if (end >= 0) this.at = end + 2;
    if (end >= 0 && this.takeClose()) return;
    this.delimiter("open", this.open, opening);
    throw syntaxError("this comment is not closed", opening, `end it with \`*/${this.close}\`, with no space between`);
  }

  private action(opening: Span): void {
    this.delimiter("open", this.open, opening);
    let closing: Span | undefined;
    while (!(closing = this.takeClose())) {
      const character = this.text[this.at];
      if (!character) throw syntaxError("this action is not closed", opening, `end it with \`${this.close}\``);
      if (isSpace(character)) this.at++;
      else this.token(character);
    }
    this.delimiter("close", this.close, closing);
  }

  private delimiter(kind: Delimiter, text: string, span: Span): void {
    this.tokens.push({ kind, text, span, followsSpace: false });
  }

  private token(first: string): void {
    if (isQuote(first)) return this.quoted(first);
    if (this.endOf(NUMBER_START)) return this.emit("number", this.endOf(NUMBER)!);
    const markEnd = this.endOf(PUNCTUATION);
    if (markEnd) return this.emit(this.text.slice(this.at, markEnd) as Punctuation, markEnd);

    const end = this.endOf(WORD)!;
    const next = this.text[end];
    const isEnded = !next || isSpace(next) || ".,|:()".includes(next) || this.text.startsWith(this.close, end);
    if (end === this.at) throw this.strayCharacter(end);
    if (first === ".") this.emit(end === this.at + 1 ? "." : "field", end);
    else this.emit(first === "$" ? "variable" : "name", end);
    if (!isEnded) throw this.strayCharacter(end);
  }

  private strayCharacter(at: number): Error {
    const character = String.fromCodePoint(this.text.codePointAt(at)!);
    const hint = "<>!&+*%?".includes(character) ? OPERATOR_HINT : HINTS[character];
    const span = this.span(at, at + character.length);
    return lookalikeError(this.source, at) ?? syntaxError(`${quote(character)} cannot stand here`, span, hint);
  }

  private quoted(mark: string): void {
    const { text } = this;
    const isRaw = mark === "`";
    for (let at = this.at + 1; at < text.length && (isRaw || text[at] !== "\n"); at++) {
      if (text[at] === mark) return this.emit(mark === "'" ? "character" : "string", at + 1);
      if (text[at] === "\\" && !isRaw) at++;
    }
    const hint = isRaw ? "end it with a backquote" : `end it with ${mark} on the same line`;
    throw syntaxError("this text is not closed", this.span(this.at, this.at + 1), hint);
  }
}

/** The tokens of a template, without comments and with the text already trimmed. The last one is `end`. */
export function tokenize(source: Source, delimiters: Delimiters, onError: OnError): Token[] {
  return new Scanner(source, delimiters, onError).scan();
}
