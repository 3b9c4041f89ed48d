// Finds refused spellings while the library parses. A pattern finds the few suspects, and the parser's events say what
// each is a part of, so that the text is not parsed twice.
import type { State } from "js-yaml";
import { perObject, remembered } from "../values/memo.js";
import { skip } from "../values/text.js";
import { columnOf, skipBlanksAndComments, type Part, type Refusal, type Spelling } from "./spellings.js";

const ANCHOR_OR_TAG = /[&!][^\s,[\]{}]*/y;
const BLANKS = /[ \t\r\n]*/y;
const BEFORE_FIRST_LINE = /[|>][+-]?(?![+\-\d])[^\r\n]*[ \r\n]*/y;
const COMMENT = /#[^\r\n]*/g;

const STYLES: Readonly<Record<string, Part>> = {
  "'": "single-quoted",
  '"': "double-quoted",
  "|": "block",
  ">": "block",
};

/** Each spelling is a group. Most of a text is words, lines and their punctuation, which none matches. */
const anyOf = perObject((spellings: readonly Spelling[]): RegExp => {
  const groups = spellings.map(({ pattern }) => `(${pattern.source})`);
  return new RegExp(`[^\\w \\n.,/"'()](?<=(?=${groups.join("|")})[^])`, "gm");
});

export class SpellingCheck {
  private readonly text: string;
  private readonly spellings: readonly Spelling[];
  private readonly refuse: (refusal: Refusal, at: number) => void;
  private readonly suspects: RegExp;
  /** The first suspect that has not been judged. */
  private suspect: RegExpExecArray | null = null;
  private suspectAt = -1;
  /** Where each node starts that the parser is in, from the outermost. */
  private readonly starts: number[] = [];
  /** Those that were asked for, by the index in `starts`. */
  private readonly blockColumns = new Map<number, number>();
  /** Where the parser was at its last event. */
  private reached = 0;

  constructor(text: string, spellings: readonly Spelling[], refuse: (refusal: Refusal, at: number) => void) {
    this.text = text;
    this.spellings = spellings;
    this.refuse = refuse;
    this.suspects = anyOf(spellings);
    this.findSuspect();
  }

  open({ position }: State): void {
    this.passBetween(position);
    this.starts.push(position);
  }

  close({ position, kind }: State): void {
    const mayBeInside = this.suspectAt < position || this.text[this.suspectAt] === "\t";
    if (kind === "scalar" && mayBeInside) this.passScalar(position);
    this.passBetween(position);
    this.starts.pop();
    if (this.blockColumns.size > 0) this.blockColumns.delete(this.starts.length);
  }

  end(): void {
    this.passBetween(this.text.length);
  }

  private findSuspect(): void {
    this.suspects.lastIndex = this.suspectAt + 1;
    this.suspect = this.suspects.exec(this.text);
    this.suspectAt = this.suspect?.index ?? this.text.length + 1;
  }

  /** `depth` counts from the innermost node, which is 1. */
  private contentStart(depth: number): number {
    const index = this.starts.length - depth;
    let at = this.starts[index];
    if (at === undefined) return Infinity;
    for (let next; (next = skip(ANCHOR_OR_TAG, this.text, skipBlanksAndComments(this.text, at))) > at;) at = next;
    return (this.starts[index] = at);
  }

  private opensBrackets(depth: number): boolean {
    const start = this.contentStart(depth);
    return start < this.suspectAt && "[{".includes(this.text[start]!);
  }

  /** The library first tries a node as a key, so the node around a scalar may be that same scalar. */
  private blockColumn(depth: number = this.contentStart(2) < this.contentStart(1) ? 2 : 3): number {
    if (depth > this.starts.length) return -1;
    return remembered(this.blockColumns, this.starts.length - depth, () =>
      this.opensBrackets(depth) ? this.blockColumn(depth + 1) : columnOf(this.text, this.contentStart(depth)),
    );
  }

  private passScalar(end: number): void {
    const start = this.contentStart(1);
    const part = STYLES[this.text[start]!] ?? "plain";
    this.passBetween(start);
    if (part === "plain") this.pass(skip(BLANKS, this.text, end), part, start);
    else this.pass(end, part, skip(BEFORE_FIRST_LINE, this.text, start));
  }

  private passBetween(end: number): void {
    const { reached } = this;
    if (end > reached) this.reached = end;
    if (this.suspectAt >= end) return;
    for (const { index, 0: comment } of this.text.slice(reached, end).matchAll(COMMENT)) {
      this.pass(reached + index, "between");
      this.pass(reached + index + comment.length, "comment");
    }
    this.pass(end, "between");
  }

  private pass(end: number, part: Part, start = -1): void {
    for (; this.suspect && this.suspectAt < end; this.findSuspect()) {
      const { text, suspect, suspectAt: at } = this;
      const spelling = this.spellings.find((_, index) => suspect[index + 1] !== undefined)!;
      const inBrackets = this.opensBrackets(1) || this.opensBrackets(2);
      if (spelling.isRefused({ text, at, part, start, inBrackets, blockColumn: () => this.blockColumn() })) {
        this.refuse(spelling.error, at);
      }
    }
  }
}
