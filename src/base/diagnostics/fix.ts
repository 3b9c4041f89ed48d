// From a suggestion to edits in the user's file. Every title of a fix is worded here.
import { findWord, spanText, type Edit, type Span } from "./source.js";
import type { Suggestion } from "./suggest.js";

/** Edits in the user's own file, which do not overlap. */
export interface Fix {
  /** It names the new text. */
  readonly title: string;
  readonly edits: readonly Edit[];
  /** It is the one clear answer, which `lint --fix` applies. Any other is for a person to accept. */
  readonly isClear: boolean;
}

/** Undefined where the user did not write the text, as in the output of a template or in base64. */
function inFile(edit: Edit | undefined): Edit | undefined {
  if (!edit) return undefined;
  const { source, start, end } = edit.span;
  if (!source.origin) return edit;
  if (source.outerEdit) return inFile(source.outerEdit(edit));
  const span = source.origin(start, end);
  return spanText(span) === spanText(edit.span) ? inFile({ span, text: edit.text }) : undefined;
}

/** A block that cannot hold the new text is written anew, on one line. */
const unfoldsBlock = ({ span }: Edit): boolean => /^[|>][+\-\d]*(?:[ \t]+#.*)?\s*\n/.test(spanText(span));

/** Carries edits of a `when`, or of a spec in a Secret, out to the file. Undefined unless all of them get there. */
export function fixOf(title: string, edits: readonly Edit[], isClear = false): Fix | undefined {
  const placed = edits.flatMap((edit) => inFile(edit) ?? []);
  if (placed.length === 0 || placed.length < edits.length) return undefined;
  return { title, edits: placed, isClear: isClear && !placed.some(unfoldsBlock) };
}

const named = (text: string): string => (text === " " ? "a space" : `\`${text.replaceAll(/\s+/g, " ").trim()}\``);
const listed = (texts: readonly string[]): string => texts.map(named).join(", ");

export const TITLES = {
  change: (meant: string): string => (meant === "" ? "Delete it" : `Change to ${named(meant)}`),
  delete: (written: string): string => `Delete ${named(written)}`,
  split: (conditions: readonly string[]): string => `Split into ${conditions.length} outcomes: ${listed(conditions)}`,
  indent: (keys: readonly string[], parent: string): string => `Indent ${listed(keys)} under ${named(parent)}`,
};

/** A hint whose fix is more than a word in place of another. It is a plain hint if there are no edits. */
export function rewriting(text: string, title: string, edits: readonly Edit[] = []): Suggestion {
  return { text, written: "", meant: "", certainty: "sure", rewrite: { title, edits } };
}

/** A hint whose fix puts new text at a place of its own. */
export function replacing(text: string, span: Span, meant: string): Suggestion {
  return rewriting(text, TITLES.change(meant), [{ span, text: meant }]);
}

/** `within` is the span of the diagnostic. What is only warned of may be right, so a slip there is not a clear one. */
export function fixFor(suggestion: Suggestion, within: Span, isError: boolean): Fix | undefined {
  const { written, meant, certainty, rewrite } = suggestion;
  const isClear = certainty === "sure" || (certainty === "slip" && isError);
  if (rewrite) return fixOf(rewrite.title, rewrite.edits, isClear);
  const span = findWord(within, written);
  // Only a piece that knows its quotes can take any text.
  const fits = within.source.outerEdit || /^[\w$./+-]+$/.test(meant);
  return span && fits ? fixOf(TITLES.change(meant), [{ span, text: meant }], isClear) : undefined;
}
