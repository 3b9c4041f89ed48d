import { spanText, type Edit, type Span } from "./source.js";
import type { Suggestion } from "./suggest.js";

/** Edits in the user's own file, which do not overlap. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
}

/** Undefined where the user did not write the text, as in the output of a template. */
function inFile(edit: Edit | undefined): Edit | undefined {
  if (!edit) return undefined;
  const { source, start, end } = edit.span;
  if (!source.origin) return edit;
  if (source.outerEdit) return inFile(source.outerEdit(edit));
  const span = source.origin(start, end);
  return spanText(span) === spanText(edit.span) ? inFile({ span, text: edit.text }) : undefined;
}

/** Carries edits of a `when`, or of a spec in a Secret, out to the file. Undefined unless all of them get there. */
export function fixOf(title: string, edits: readonly Edit[]): Fix | undefined {
  const placed = edits.flatMap((edit) => inFile(edit) ?? []);
  return placed.length > 0 && placed.length === edits.length ? { title, edits: placed } : undefined;
}

const splitsWord = (text: string, at: number): boolean => /\w\w/.test(text.charAt(at - 1) + text.charAt(at));

function titleFor(meant: string): string {
  return meant === "" ? "Delete it" : `Change to ${meant === " " ? "a space" : `\`${meant}\``}`;
}

/** Puts the word that was meant where the other first starts in the span. */
export function respelling({ written, meant }: Suggestion, { source, start, end }: Span): Fix | undefined {
  const { text } = source;
  // Only a piece that knows its quotes can take any text.
  if (!written || !(source.outerEdit || /^[\w$./+-]+$/.test(meant))) return undefined;
  const searched = text.slice(start, Math.max(end, start + 1) + written.length - 1);
  for (let at = searched.indexOf(written); at >= 0; at = searched.indexOf(written, at + written.length)) {
    const span = { source, start: start + at, end: start + at + written.length };
    if (!splitsWord(text, span.start) && !splitsWord(text, span.end)) {
      return fixOf(titleFor(meant), [{ span, text: meant }]);
    }
  }
  return undefined;
}
