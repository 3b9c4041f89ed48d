/** Text that errors can point into: a file, or a piece of one such as a `when`. */
export interface Source {
  readonly name: string;
  readonly text: string;
  /** For a piece of a larger text: where its characters from `start` to `end` were written. */
  readonly origin?: (start: number, end: number) => Span;
  /** For a piece that is quoted or encoded in the larger text: the edit there that makes this one here. */
  readonly outerEdit?: (edit: Edit) => Edit | undefined;
  /** Whether its lines from `start` to `end` are known to hold a secret, so that no diagnostic may show them. */
  readonly holdsSecret?: (start: number, end: number) => boolean;
}

/** New text for a span. */
export interface Edit {
  readonly span: Span;
  readonly text: string;
}

export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
  /** For one that was carried out to the file: the same place in the piece that was being read. */
  readonly inner?: Span;
}

/** Lines and columns count from 1. The end is just past the last character. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function toSource(text: string | Source, name: string): Source {
  return typeof text === "string" ? { name, text } : text;
}

/** What a library call takes: one text, or several. `name` is for those that have none. */
export function toSources(texts: string | Source | readonly (string | Source)[], name: string): Source[] {
  return [texts].flat().map((text) => toSource(text, name));
}

/** For a problem with a whole text, which has no better place than its start. */
export function startOf(source: Source): Span {
  return { source, start: 0, end: 0 };
}

export function wholeSpan(source: Source): Span {
  return { source, start: 0, end: source.text.length };
}

export function joinSpans(first: Span, last: Span): Span {
  return { source: first.source, start: first.start, end: last.end };
}

export function spanText({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

const splitsWord = (text: string, at: number): boolean => /\w\w/.test(text.charAt(at - 1) + text.charAt(at));

/** Where a word first starts in a span, by itself and not as a part of a longer one. It may run on past the span's end. */
export function findWord({ source, start, end }: Span, word: string): Span | undefined {
  const { text } = source;
  const searched = text.slice(start, Math.max(end, start + 1) + word.length - 1);
  for (let at = word ? searched.indexOf(word) : -1; at >= 0; at = searched.indexOf(word, at + 1)) {
    const found = { source, start: start + at, end: start + at + word.length };
    if (!splitsWord(text, found.start) && !splitsWord(text, found.end)) return found;
  }
  return undefined;
}

/** The same place in the outermost file, which is the one that the user edits. */
export function fileSpan(span: Span): Span {
  return span.source.origin ? fileSpan(span.source.origin(span.start, span.end)) : span;
}

/** The span, and the same place in each text around it. */
export function placesOf(span: Span): Span[] {
  const outer = span.source.origin?.(span.start, span.end);
  return outer ? [span, ...placesOf(outer)] : [span];
}

const lineStartsBySource = new WeakMap<Source, Uint32Array>();

/** In a typed array, which is outside the heap: an error has to be shown however full that is. */
function lineStarts(source: Source): Uint32Array {
  const known = lineStartsBySource.get(source);
  if (known) return known;
  const next = (start: number): number => source.text.indexOf("\n", start) + 1;
  let count = 1;
  for (let start = next(0); start > 0; start = next(start)) count++;
  const starts = new Uint32Array(count);
  for (let line = 1; line < count; line++) starts[line] = next(starts[line - 1]!);
  lineStartsBySource.set(source, starts);
  return starts;
}

/** The index of the last of some rising offsets that is not above `offset`, or 0. */
export function lastAtOrBelow(offsets: ArrayLike<number>, offset: number): number {
  let low = 0;
  for (let high = offsets.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (offsets[middle]! <= offset) low = middle;
    else high = middle;
  }
  return low;
}

function position(source: Source, offset: number): [line: number, column: number] {
  const starts = lineStarts(source);
  const index = lastAtOrBelow(starts, offset);
  return [index + 1, offset - starts[index]! + 1];
}

export function locate(span: Span): Location {
  const { source, start, end } = fileSpan(span);
  const [line, column] = position(source, start);
  const [endLine, endColumn] = position(source, end);
  return { file: source.name, line, column, endLine, endColumn };
}

/** `spec.yaml:12`, for a message that speaks of a span. */
export function fileAndLine(span: Span): string {
  const { file, line } = locate(span);
  return `${file}:${line}`;
}

/** One line of a source, without its line break. Empty outside the text. */
export function lineText(source: Source, line: number): string {
  const starts = lineStarts(source);
  const start = starts[line - 1];
  return start === undefined ? "" : source.text.slice(start, starts[line]).replace(/\r?\n$/, "");
}
