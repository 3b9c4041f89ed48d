import { fileSpan, spanText, type Span } from "../../base/diagnostics/source.js";

/** Offsets in the file's text, in UTF-16 units. The end is just past the last one. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Where a span is in the file. Undefined if its text is not to be seen there, as in base64. */
export function rangeOf(span: Span): Range | undefined {
  const { source, start, end } = fileSpan(span);
  // Quotes may be doubled or escaped on the way, and lines folded.
  const letters = (text: string): string => text.replaceAll(/[\s'"\\]/g, "");
  return letters(source.text.slice(start, end)) === letters(spanText(span)) ? { start, end } : undefined;
}

export const holds = (range: Range | undefined, offset: number): boolean =>
  range !== undefined && range.start <= offset && offset <= range.end;

export const endOfLine = (text: string, offset: number): number => offset + text.slice(offset).search(/[\r\n]|$/);
