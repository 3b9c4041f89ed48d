import { withReplacements } from "../../../base/diagnostics/rewrite.js";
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
    const inOrder = edits.toSorted((a, b) => a.span.start - b.span.start);
    const traced = withReplacements(
      this.traced,
      inOrder.map(({ span: { start, end }, text }) => ({ start, end, text })),
    );
    const source = { name: traced.name, text: traced.text };
    let growth = 0;
    const written = inOrder.map((edit) => {
      const start = edit.span.start + growth;
      growth += edit.text.length - (edit.span.end - edit.span.start);
      return [edit, { source, start, end: start + edit.text.length }] as const;
    });
    return new Draft(source, traced, new Map(written));
  }
}
