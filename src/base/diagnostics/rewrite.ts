import { lastAtOrBelow, type Source, type Span } from "./source.js";

/** A stretch of a new text, and the stretch of the old one that it stands for. */
export interface Segment {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** It is the old text unchanged, so each character has a place of its own. */
  readonly isCopy: boolean;
}

/** A text made of segments, whose spans lead back into the text that it was made from. */
export function joinSegments(source: Source, segments: readonly Segment[]): Source {
  const pieces = segments.filter(({ text }) => text !== "");
  let length = 0;
  const starts = pieces.map(({ text }) => (length += text.length) - text.length);
  const place = (offset: number, isEnd: boolean): number => {
    const index = lastAtOrBelow(starts, isEnd ? offset - 1 : offset);
    const piece = pieces[index];
    if (!piece) return 0;
    return piece.isCopy ? piece.start + offset - starts[index]! : isEnd ? piece.end : piece.start;
  };
  const origin = (start: number, end: number): Span => {
    const from = place(start, false);
    return { source, start: from, end: end > start ? Math.max(from, place(end, true)) : from };
  };
  return { name: source.name, text: pieces.map(({ text }) => text).join(""), origin };
}

/** New text for a stretch of the old one. */
export type Replacement = Omit<Segment, "isCopy">;

/** A text with some stretches replaced, whose spans lead back into the old one. They are in order, and do not overlap. */
export function withReplacements(source: Source, replacements: readonly Replacement[]): Source {
  const copy = (start: number, end: number): Segment => ({
    text: source.text.slice(start, end),
    start,
    end,
    isCopy: true,
  });
  const segments = replacements.flatMap((one, index) => [
    copy(replacements[index - 1]?.end ?? 0, one.start),
    { ...one, isCopy: false },
  ]);
  return joinSegments(source, [...segments, copy(replacements.at(-1)?.end ?? 0, source.text.length)]);
}

/** `replaceAll` for a source: positions in the result still lead to what the user wrote. */
export function rewriteSource(source: Source, pattern: RegExp, replace: (match: RegExpExecArray) => string): Source {
  const replacements = Array.from(source.text.matchAll(pattern), (match): Replacement => {
    const text = replace(match);
    // The end that stays the same is copied with what follows, so that it keeps its own positions.
    let same = 0;
    while (same < text.length && text.at(-1 - same) === match[0].at(-1 - same)) same++;
    return { text: text.slice(0, text.length - same), start: match.index, end: match.index + match[0].length - same };
  });
  return withReplacements(source, replacements);
}
