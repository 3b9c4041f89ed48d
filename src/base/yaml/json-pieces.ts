// `JSON.parse` may take 30 times the size of its text, and cannot be stopped. So where the heap has no room for that, it
// is given one small value at a time.
import { reserveEntry } from "../diagnostics/heap.js";
import { setOwn, type Container, type DataMap } from "../values/data.js";
import { skip } from "../values/text.js";

/** In characters. A longer list or map is read entry by entry. */
const LONGEST_PIECE = 2 ** 15;

const BLANKS = /[ \t\r\n]*/y;
const WORD = /[\w.+-]*/y;

/** Gives the value of a part of the text, inside so many lists and maps. Undefined if it is no JSON. */
export type ParsePiece = (json: string, depth: number) => unknown;

export class JsonPieces {
  private readonly name: string;
  private readonly text: string;
  private readonly parsePiece: ParsePiece;
  private readonly longestPiece: number;
  private at = 0;
  /** Where lists and maps start that are known to end beyond a piece, so that no text is searched over and over. */
  private readonly longStarts = new Set<number>();

  constructor(name: string, text: string, parsePiece: ParsePiece, longestPiece = LONGEST_PIECE) {
    this.name = name;
    this.text = text;
    this.parsePiece = parsePiece;
    this.longestPiece = longestPiece;
  }

  /** Undefined if the text is no JSON. */
  read(): unknown {
    const value = this.value(0);
    return skip(BLANKS, this.text, this.at) === this.text.length ? value : undefined;
  }

  private value(depth: number): unknown {
    const start = skip(BLANKS, this.text, this.at);
    const end = this.endOfValue(start);
    this.at = end ?? start + 1;
    if (end !== undefined) return this.parsePiece(this.text.slice(start, end), depth);
    const isList = this.text[start] === "[";
    return this.entries(this.parsePiece(isList ? "[]" : "{}", depth) as Container, isList ? "]" : "}", depth + 1);
  }

  private entries(container: Container, closer: string, depth: number): Container | undefined {
    if (this.take(closer)) return container;
    let count = 0;
    do {
      reserveEntry(Array.isArray(container) ? "list" : "map", ++count, this.name);
      const key = Array.isArray(container) ? "" : this.key(depth);
      const value = key === undefined ? undefined : this.value(depth);
      if (value === undefined) return undefined;
      if (Array.isArray(container)) container.push(value);
      else setOwn(container as DataMap, key!, value);
    } while (this.take(","));
    return this.take(closer) ? container : undefined;
  }

  private key(depth: number): string | undefined {
    const key = this.value(depth);
    return typeof key === "string" && this.take(":") ? key : undefined;
  }

  private take(mark: string): boolean {
    this.at = skip(BLANKS, this.text, this.at);
    const isNext = this.text[this.at] === mark;
    if (isNext) this.at++;
    return isNext;
  }

  /** Undefined for a list or a map that is too long to be a piece. */
  private endOfValue(start: number): number | undefined {
    const { text } = this;
    if (text[start] === '"') return this.endOfText(start);
    if (text[start] !== "[" && text[start] !== "{") return skip(WORD, text, start);
    if (this.longStarts.delete(start)) return undefined;
    const open: number[] = [];
    for (let at = start, last = Math.min(start + this.longestPiece, text.length); at < last; at++) {
      const character = text[at];
      if (character === '"') at = this.endOfText(at) - 1;
      else if (character === "[" || character === "{") open.push(at);
      else if (character === "]" || character === "}") open.pop();
      if (open.length === 0) return at + 1;
    }
    for (const inner of open.slice(1)) this.longStarts.add(inner);
    return undefined;
  }

  private endOfText(start: number): number {
    const { text } = this;
    for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
      let backslashes = 0;
      while (text[at - 1 - backslashes] === "\\") backslashes++;
      if (backslashes % 2 === 0) return at + 1;
    }
    return text.length;
  }
}
