import { KwhenError } from "../base/diagnostics/error.js";
import { spanText, type Span } from "../base/diagnostics/source.js";

const ESCAPES: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", "/": "/", "\\": "\\" };

/** The text between two quotes, with JSON's escapes and an escaped quote read. */
export function unescapeQuoted(span: Span, hint: string, quote = spanText(span)[0]): string {
  const written = spanText(span);
  return written
    .slice(1, -1)
    .replaceAll(/\\(?:u([\da-fA-F]{4})|([^]))/g, (escape, code, letter: string, at: number) => {
      if (code) return String.fromCharCode(parseInt(code, 16));
      const character = letter === quote ? letter : ESCAPES[letter];
      if (character !== undefined) return character;
      const start = span.start + 1 + at;
      const place = { ...span, start, end: start + 2 };
      throw new KwhenError("syntax", `\`${escape}\` is not an escape`, { span: place, hint });
    });
}

export function readText(span: Span): string {
  const written = spanText(span);
  return written.startsWith("'")
    ? written.slice(1, -1).replaceAll("''", "'")
    : unescapeQuoted(span, "put the text in single quotes, where a backslash is only a backslash");
}

/** What stands around a `\(...)`. Only the first piece holds the character before its text. */
export function readTextPiece(span: Span, isFirst: boolean): string {
  return unescapeQuoted({ ...span, start: span.start - (isFirst ? 0 : 1) }, "write a backslash twice", '"');
}

export function writeText(text: string): string {
  return /[\0-\x1f]/.test(text) || !text.isWellFormed() ? JSON.stringify(text) : `'${text.replaceAll("'", "''")}'`;
}
