import { quote, shorten } from "../../../base/diagnostics/wording.js";
import { brokenByte, mendText } from "../../go/bytes.js";
import { fitsInt64, parseFloat64, parseInteger } from "../../go/numbers.js";
import { unescape } from "../../go/quote.js";
import { syntaxError } from "../errors.js";
import type { Token } from "./tokens.js";
import type { NumberLiteral } from "./tree.js";

function readQuoted({ text, span }: Token, fromByte: (byte: number) => string): string {
  return unescape(text.slice(1, -1), `\\${text[0]}xuU`, fromByte, (escape, offset) => {
    const start = span.start + 1 + offset;
    const written = { ...span, start, end: start + escape.length };
    const hint = "double the backslash, or put the text in backquotes";
    return syntaxError(`Go has no escape \`${escape.toWellFormed()}\``, written, hint);
  });
}

export function readString(token: Token): string {
  if (token.text.startsWith("`")) return token.text.slice(1, -1).replaceAll("\r", "");
  return mendText(readQuoted(token, (byte) => (byte < 0x80 ? String.fromCharCode(byte) : brokenByte(byte))));
}

export function readCharacter(token: Token): NumberLiteral {
  const text = readQuoted(token, String.fromCharCode);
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
