import { utf8 } from "../../base/values/text.js";
import { toByteArray, toBytes } from "../go/bytes.js";
import { fitsInt64, fitsUint64 } from "../go/numbers.js";
import { unescape } from "../go/quote.js";
import { RESERVED_WORDS } from "./schema-types.js";
import { CompileError } from "./syntax.js";
import { Uint, type Value } from "./values.js";

const ESCAPES_IN_BYTES = "\\\"'`?xX";

export function readText(written: string, at: number): Value {
  const [opening, isBytes, isRaw, quote] = /^(b)?(r)?("""|'{3}|.)/i.exec(written)!;
  const body = written.slice(opening.length, -quote!.length).replaceAll(/\r\n?/g, "\n");
  if (isRaw) return isBytes ? utf8(body) : body;
  const refuse = (escape: string): Error =>
    !isBytes && escape.length > 2
      ? new CompileError("invalid unicode code point", at)
      : new CompileError(
          `Syntax error: \`${escape}\` is no escape here`,
          at,
          "double the backslash, or write `r'...'`",
        );
  if (isBytes) return toByteArray(unescape(toBytes(body), ESCAPES_IN_BYTES, String.fromCharCode, refuse));
  return unescape(body, `${ESCAPES_IN_BYTES}uU`, String.fromCharCode, refuse);
}

export function readNumber(written: string, isNegative: boolean, at: number): Value {
  if (!/^0x|^\d+$/.test(written)) {
    if (Number(written) === Infinity) throw new CompileError("invalid double literal", at);
    return isNegative ? -Number(written) : Number(written);
  }
  const value = isNegative ? -BigInt(written) : BigInt(written);
  if (!fitsInt64(value)) throw new CompileError("invalid int literal", at);
  return value;
}

export function readUnsigned(written: string, at: number): Value {
  const value = BigInt(written.slice(0, -1));
  if (!fitsUint64(value)) throw new CompileError("invalid uint literal", at);
  return new Uint(value);
}

/** A variable's or a function's. A field may have any name. */
export function readName(written: string, at: number): string {
  if (RESERVED_WORDS.has(written)) throw new CompileError(`reserved identifier: ${written}`, at);
  return written;
}
