import { findWord, spanText, type Edit, type Span } from "./source.js";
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

function titleFor(meant: string): string {
  return meant === "" ? "Delete it" : `Change to ${meant === " " ? "a space" : `\`${meant}\``}`;
}

/** Puts the word that was meant in place of the one in the span. */
export function respelling({ written, meant }: Suggestion, within: Span): Fix | undefined {
  const span = findWord(within, written);
  // Only a piece that knows its quotes can take any text.
  const isSafe = within.source.outerEdit || /^[\w$./+-]+$/.test(meant) || meant === `"${written}"`;
  return span && isSafe ? fixOf(titleFor(meant), [{ span, text: meant }]) : undefined;
}
