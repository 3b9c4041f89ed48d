import { joinSegments, type Segment } from "../../../base/diagnostics/rewrite.js";
import { fileSpan, type Edit, type Source, type Span } from "../../../base/diagnostics/source.js";

/** A file on its way to being fixed. */
export class Draft {
  /** The text as it is now, which stands for itself, so that lint gives places in it. */
  readonly source: Source;
  /** Where the edits that made this draft put their text. */
  readonly written: ReadonlyMap<Edit, Span>;
  /** The same text, whose spans lead back to the file as it was given. */
  private readonly traced: Source;

  constructor(source: Source, traced = source, written: ReadonlyMap<Edit, Span> = new Map()) {
    this.source = source;
    this.traced = traced;
    this.written = written;
  }

  /** Where a part of the text was in the file as it was given. */
  origin(start: number, end: number): Span {
    return fileSpan({ source: this.traced, start, end });
  }

  /** The edits must not overlap. */
  edited(edits: readonly Edit[]): Draft {
    if (edits.length === 0) return this;
    const old = this.source.text;
    const segments: Segment[] = [];
    const starts = new Map<Edit, number>();
    let [copied, growth] = [0, 0];
    const copyTo = (end: number): unknown =>
      segments.push({ text: old.slice(copied, end), start: copied, end, isCopy: true });
    for (const edit of edits.toSorted((a, b) => a.span.start - b.span.start)) {
      const { start, end } = edit.span;
      copyTo(start);
      segments.push({ text: edit.text, start, end, isCopy: false });
      starts.set(edit, start + growth);
      growth += edit.text.length - (end - start);
      copied = end;
    }
    copyTo(old.length);
    const traced = joinSegments(this.traced, segments);
    const source = { name: traced.name, text: traced.text };
    const written = [...starts].map(
      ([edit, start]) => [edit, { source, start, end: start + edit.text.length }] as const,
    );
    return new Draft(source, traced, new Map(written));
  }
}
