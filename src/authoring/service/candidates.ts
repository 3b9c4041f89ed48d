// Completion puts a mark at the cursor and reads the text again, so that half-typed text is parsed as it will be.
export const MARK = "kwhenCursor";

/** A shorthand may change the case of a word. */
export const isMarked = (text: unknown): text is string => typeof text === "string" && /kwhencursor/i.test(text);

export interface Candidate {
  readonly label: string;
  readonly kind: "field" | "function" | "name" | "value" | "keyword" | "analyzer";
  /** What is inserted, if not the label. */
  readonly text?: string | undefined;
  /** For a new key whose value starts on the next line. */
  readonly opens?: "map" | "list" | undefined;
  /** Its type, or how it is called. */
  readonly detail?: string | undefined;
  /** Markdown. */
  readonly doc?: string | undefined;
}

/** What may replace the word at the mark, which has this many characters on either side of it. */
export interface Candidates {
  readonly before: number;
  readonly after: number;
  readonly list: readonly Candidate[];
}

/** `before` is anchored at its end, and `after` at its start. */
export function around(text: string, before: RegExp, after: RegExp, list: readonly Candidate[]): Candidates {
  const at = text.indexOf(MARK);
  // A pattern that is anchored at its end is tried from every place.
  const [left, right] = [text.slice(Math.max(0, at - 300), at), text.slice(at + MARK.length)];
  return { before: before.exec(left)?.[0].length ?? 0, after: after.exec(right)?.[0].length ?? 0, list };
}

export const valuesNamed = (words: Iterable<string>, detail?: string): Candidate[] =>
  [...words].map((label) => ({ label, kind: "value", detail }));
