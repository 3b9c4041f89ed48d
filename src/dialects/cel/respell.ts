// The parser library's CEL differs from the server's in a few spellings. This pass swaps each for one of the same
// length that the library takes, and notes what was really written.
import { utf8 } from "../../base/values/text.js";
import { controlOf } from "../go/quote.js";
import { CompileError } from "./syntax.js";
import type { Value } from "./values.js";

export interface Respelled {
  readonly text: string;
  /** By offset, the literals that the library would misread. */
  readonly literals: ReadonlyMap<number, Value>;
  /** By the offset of what follows it, each `?` that may mark an optional item or entry. */
  readonly optionalMarks: Map<number, number>;
}

const quoted = (body: string): string =>
  ['"""', "'''"].map((quote) => `${quote}(?:${body}|[\\r\\n])*?${quote}`).join("|") +
  `|"(?:${body})*?"|'(?:${body})*?'`;
const STRING = `[bB]?(?:[rR](?:${quoted("[^\\r\\n]")})|${quoted("[^\\\\\\r\\n]|\\\\[^\\r\\n]")})`;
const TOKEN = new RegExp(`//[^\\n]*|${STRING}|\\d*\\.\\d+(?:[eE][+-]?\\d+)?|\\w+|[^]`, "g");

function readBytes(body: string, at: number): Uint8Array {
  const parts = body.split(/\\([xX][\da-fA-F]{2}|[0-3][0-7]{2}|[^])/);
  const read = (part: string, index: number): number[] => {
    if (index % 2 === 0) return [...utf8(part)];
    if (part.length === 3) return [/^x/i.test(part) ? parseInt(part.slice(1), 16) : parseInt(part, 8)];
    const character = "\\?\"'`".includes(part) ? part : controlOf(part);
    if (!character) throw new CompileError(`Syntax error: bytes cannot have the escape \\${part}`, at);
    return [character.charCodeAt(0)];
  };
  return Uint8Array.from(parts.flatMap(read));
}

/** A raw string, bytes, or a number that starts with its point. */
function readLiteral(token: string, at: number): Value | undefined {
  if (/^\.\d/.test(token)) return Number(token);
  const [opening, prefix, quote = ""] = /^(br|b|r)("""(?=[^]*"""$)|'''(?=[^]*'''$)|"|')/i.exec(token) ?? [];
  if (!opening) return undefined;
  const body = token.slice(opening.length, -quote.length);
  return /^r/i.test(prefix!) ? body : prefix!.length === 2 ? utf8(body) : readBytes(body, at);
}

export function respell(source: string): Respelled {
  const literals = new Map<number, Value>();
  const optionalMarks = new Map<number, number>();
  const endsOperand = (token: string): boolean => token !== "in" && /[\w)\]}'"]$/.test(token);
  let [previous, isAtEntry, mark] = ["", false, -1];
  const spell = (token: string, at: number): string => {
    if (token.startsWith("//") || /^[ \t\r\n\f]$/.test(token)) return " ".repeat(token.length);
    const isMark = token === "?" && isAtEntry;
    // Stopping at a text that does not end also keeps each later quote from scanning the rest again.
    if (/^['"\\]$/.test(token)) throw new CompileError("Syntax error: a text lacks its closing quote", at);
    if ((token === ")" && previous === ",") || (token === "!" && previous === "-")) {
      throw new CompileError(`Syntax error: unexpected '${token}'`, at);
    }
    if (mark >= 0) optionalMarks.set(at, mark);
    mark = isMark ? at : -1;
    isAtEntry = token === "," || token === "{" || (token === "[" && !endsOperand(previous));
    // A name may start with a dot, which says that it is not in some package.
    const isLeadingDot = token === "." && !endsOperand(previous) && previous !== ".";
    previous = token;
    if (isMark || isLeadingDot) return " ";

    const literal = readLiteral(token, at);
    if (literal !== undefined) literals.set(at, literal);
    // The library reserves two names of JavaScript's; the tree's names are read from the source.
    const isTaken = token === "prototype" || token === "__proto__";
    return literal !== undefined ? `'${" ".repeat(token.length - 2)}'` : isTaken ? "x".repeat(token.length) : token;
  };
  const text = Array.from(source.matchAll(TOKEN), (match) => spell(match[0], match.index)).join("");
  return { text, literals, optionalMarks };
}
