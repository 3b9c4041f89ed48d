import { quote, shorten } from "../../../base/diagnostics/wording.js";
import { brokenByte, mendText } from "../../go/bytes.js";
import { fitsInt64, parseFloat64, parseInteger } from "../../go/numbers.js";
import { controlOf } from "../../go/quote.js";
import { syntaxError } from "../errors.js";
import type { Token } from "./tokens.js";
import type { NumberLiteral } from "./tree.js";

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|[^])/g;

/** `fromByte` gives what `\x` and octal escapes stand for. */
function unescape({ text, span }: Token, fromByte: (byte: number) => string): string {
  return text.slice(1, -1).replace(ESCAPE, (escape, offset: number) => {
    const letter = escape[1]!;
    if (escape.length === 2) {
      const plain = letter === "\\" || letter === text[0] ? letter : controlOf(letter);
      if (plain) return plain;
    } else if (letter === "u" || letter === "U") {
      const code = parseInt(escape.slice(2), 16);
      if (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) return String.fromCodePoint(code);
    } else {
      return fromByte(letter === "x" ? parseInt(escape.slice(2), 16) : parseInt(escape.slice(1), 8));
    }
    const start = span.start + 1 + offset;
    throw syntaxError(
      `Go has no escape \`${escape.toWellFormed()}\``,
      { ...span, start, end: start + escape.length },
      "double the backslash, or put the text in backquotes",
    );
  });
}

export function readString(token: Token): string {
  if (token.text.startsWith("`")) return token.text.slice(1, -1).replaceAll("\r", "");
  return mendText(unescape(token, (byte) => (byte < 0x80 ? String.fromCharCode(byte) : brokenByte(byte))));
}

export function readCharacter(token: Token): NumberLiteral {
  const text = unescape(token, String.fromCharCode);
  const code = text.codePointAt(0);
  if (code === undefined || String.fromCodePoint(code) !== text) {
    throw syntaxError("single quotes hold just one character", token.span, `for text, write ${quote(text)}`);
  }
  return { kind: "number", span: token.span, integer: BigInt(code), float: code, looksFloat: false };
}

export function readNumber({ text, span }: Token): NumberLiteral {
  // Go overlooks the sign when it tests for hexadecimal, so that `-0xe` is a float.
  const looksFloat = /^0x/i.test(text) ? /p/i.test(text) : /[.ep]/i.test(text);
  const whole = parseInteger(text);
  if (whole !== undefined && (fitsInt64(whole) || (/^\d/.test(text) && whole < 2n ** 64n))) {
    return { kind: "number", span, integer: fitsInt64(whole) ? whole : undefined, float: Number(whole), looksFloat };
  }
  const float = looksFloat ? parseFloat64(text) : undefined;
  if (float === undefined) {
    const hint = /\d/.test(text) ? "if it is text, put it in double quotes" : "write `add a b` or `sub a b`";
    throw syntaxError(`\`${shorten(text)}\` is not a number that Go can read`, span, hint);
  }
  const integer = Number.isInteger(float) && fitsInt64(BigInt(float)) ? BigInt(float) : undefined;
  return { kind: "number", span, integer, float, looksFloat };
}
