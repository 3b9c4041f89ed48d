// Edits of a file's layout, which leave all else as it is written. Each gives none where the layout is unusual.
import { replacing } from "../diagnostics/fix.js";
import { spanText, type Edit, type Source, type Span } from "../diagnostics/source.js";
import type { Hint } from "../diagnostics/suggest.js";
import { perObject } from "../values/memo.js";
import { skip } from "../values/text.js";
import type { YamlNode } from "./node.js";

export const lineBreakOf = ({ text }: Source): string => (text.includes("\r\n") ? "\r\n" : "\n");

const lineBefore = ({ source: { text }, start }: Span): string =>
  text.slice(text.lastIndexOf("\n", start - 1) + 1, start);

const insertion = (source: Source, at: number, text: string): Edit => ({ span: { source, start: at, end: at }, text });

/** The hint, with a fix if the node is a number or a boolean that is text once it has quotes. */
export function quoting(hint: string, { value, span, spelling }: YamlNode): Hint {
  const isBare = value != null && typeof value !== "string" && /^[\w.+-]+$/.test(spelling);
  return isBare && spanText(span) === spelling ? replacing(hint, span, `"${spelling}"`) : hint;
}

export const mayDropNegation = perObject(({ text }: Source): boolean => /: +!={0,2} /.test(text));

/** The `!=` or `!` before a value, which YAML takes for a tag and drops, with the hint that makes it part of the text. */
export function droppedNegation({ span, spelling }: YamlNode): { span: Span; message: string; hint: Hint } | undefined {
  const tag = /: +(!={0,2} +)$/.exec(lineBefore(span))?.[1];
  if (!tag) return undefined;
  const whole = { ...span, start: span.start - tag.length };
  const hint = "put quotes around the whole condition";
  const isPlain = spanText(span) === spelling;
  const message = "YAML takes `!` for the start of a tag, so the negation is lost";
  return { span: whole, message, hint: isPlain ? replacing(hint, whole, JSON.stringify(spanText(whole))) : hint };
}

/** An anchor or an alias ties the text to other places, and a `|+` block to the blank lines after it. */
const TIED = /(?:^|[\s[{,])(?:[&*][\w-]|[|>]\d?\+)/;

/** What goes between two items of the list that this one is in. */
function separatorOf({ span }: YamlNode): string | undefined {
  const before = lineBefore(span);
  if (/^ *- +$/.test(before)) return lineBreakOf(span.source) + before;
  const earlier = span.source.text.slice(0, span.start);
  const blanks = earlier.slice(earlier.trimEnd().length);
  const endsInComment = /(?:^|\s)#/.test(lineBefore({ ...span, start: span.start - blanks.length }));
  return /[[,]/.test(earlier.trimEnd().slice(-1)) && !endsInComment ? `,${blanks || " "}` : undefined;
}

/** Makes one item of a list into several, each with one of these edits inside it. */
export function repeatItem(item: YamlNode, variants: readonly Edit[]): Edit[] {
  const { source, start, end } = item.span;
  const separator = separatorOf(item);
  const isInside = variants.every(({ span }) => span.start >= start && span.end <= end);
  if (!separator || !isInside || TIED.test(spanText(item.span))) return [];
  const copies = variants
    .slice(0, -1)
    .map(({ span, text }) => source.text.slice(start, span.start) + text + source.text.slice(span.end, end));
  return [insertion(source, start, copies.map((copy) => copy + separator).join("")), variants.at(-1)!];
}

/** Takes out a field that has its lines to itself, or an item with its dash. A comment after it stays. */
export function removeLines(node: YamlNode): Edit[] {
  const { source, start } = node.keySpan;
  const { end } = node.span;
  const before = lineBefore(node.keySpan);
  const startsLine = (typeof node.key === "number" ? /^ *- +$/ : /^ *$/).test(before);
  const lineEnd = skip(/[ \t]*(?:\r?\n|$)/y, source.text, end);
  const endsLine = lineEnd > end && source.text[lineEnd - 1] === "\n";
  const isInBrackets = /^[{[]/.test(spanText(node.parent!.span));
  if (!startsLine || isInBrackets || end < start || TIED.test(source.text.slice(start, end))) return [];
  const from = start - (endsLine ? before : before.trimStart()).length;
  return [{ span: { source, start: from, end: endsLine ? lineEnd : skip(/[ \t]*/y, source.text, end) }, text: "" }];
}

/** Moves fields under the one that they follow in their map. */
export function indentUnder(parent: YamlNode, fields: readonly YamlNode[]): Edit[] {
  const { source } = parent;
  const column = lineBefore(parent.keySpan).length;
  const [child] = parent.fields();
  const margin = child ? lineBefore(child.keySpan) : " ".repeat(column + 2);
  const [start, end] = [fields[0]!.keySpan.start - column, fields.at(-1)!.span.end];
  const lines = source.text.slice(start, end);
  const opensBlock = /^:[ \t]*(?:#.*)?\r?\n/.test(source.text.slice(parent.keySpan.end, start));
  const isAligned = fields.every(({ keySpan }) => lineBefore(keySpan) === " ".repeat(column));
  const takesThem = child ? margin.trim() === "" && margin.length > column : parent.value === null;
  if (!opensBlock || !isAligned || !takesThem || TIED.test(source.text.slice(parent.keySpan.start, end))) return [];
  const text = lines.replaceAll(/^(?=.)/gm, " ".repeat(margin.length - column));
  return [{ span: { source, start, end }, text }];
}

/** Writes `{}` after a key that has nothing under it. */
export function fillEmpty({ keySpan: { source, end } }: YamlNode): Edit[] {
  return /^:[ \t]*(?:[ \t]#|\r?\n|$)/.test(source.text.slice(end)) ? [insertion(source, end + 1, " {}")] : [];
}
