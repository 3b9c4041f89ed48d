import type { Budget } from "../../../base/values/budget.js";
import { checkLength, joinTexts, rewrite, splitText } from "../../../base/values/text.js";
import { fromBytes, toBytes } from "../../go/bytes.js";
import { goQuote } from "../../go/quote.js";
import { limitPieces, trimSpace } from "../../go/strings.js";
import { renderError } from "../errors.js";
import { toText } from "../format/print.js";
import { Dict, List, type Value } from "../values/types.js";
import { onText, templateFunction, type TemplateFunction } from "./define.js";

/** A list's elements as text, or any other value as the one element. Nil is skipped. */
export function toTexts(value: Value, budget: Budget): string[] {
  const items = value instanceof List ? value.items : [value];
  budget.charge(4 * items.length);
  return items.filter((item) => item != null).map((item) => toText(item, budget));
}

function wordList(name: string, doc: string, show: (text: string, budget: Budget) => string): TemplateFunction {
  return templateFunction(name, ["...values:any"], doc, (values, budget) => {
    const words = toTexts(new List(values), budget).map((text) => show(text, budget));
    return joinTexts(words, " ", budget);
  });
}

function trimAll(characters: string, text: string, budget: Budget): string {
  const cut = new Set(splitText(characters, "", budget));
  let [start, end] = [0, text.length];
  while (start < end) {
    const character = String.fromCodePoint(text.codePointAt(start)!);
    if (!cut.has(character)) break;
    budget.charge(1);
    start += character.length;
  }
  while (start < end) {
    const length = (text.codePointAt(end - 2) ?? 0) > 0xffff ? 2 : 1;
    if (!cut.has(text.slice(end - length, end))) break;
    budget.charge(1);
    end -= length;
  }
  return text.slice(start, end);
}

function trim(text: string, budget: Budget): string {
  const trimmed = trimSpace(text);
  budget.charge(text.length - trimmed.length);
  return trimmed;
}

function repeat(count: number, text: string, budget: Budget): string {
  if (count < 0) throw renderError(`the count cannot be negative, but is ${count}`);
  checkLength(text.length * count, budget);
  return text.repeat(count);
}

function replace(old: string, replacement: string, text: string, budget: Budget): string {
  const pieces = splitText(text, old, budget);
  return joinTexts(old === "" ? ["", ...pieces, ""] : pieces, replacement, budget);
}

function indent(width: number, text: string, budget: Budget): string {
  const margin = repeat(width, " ", budget);
  return margin + replace("\n", `\n${margin}`, text, budget);
}

function truncate(length: number, text: string, budget: Budget): string {
  const bytes = toBytes(text, budget);
  return fromBytes(length < 0 ? bytes.slice(length) : bytes.slice(0, length));
}

function substring(start: number, end: number, text: string, budget: Budget): string {
  const bytes = toBytes(text, budget);
  const isOpenEnded = start >= 0 && (end < 0 || end > bytes.length);
  const [from, to] = [Math.max(start, 0), isOpenEnded ? bytes.length : end];
  if (from > to || to > bytes.length) {
    throw renderError(`cannot cut from ${start} to ${end} out of a string of ${bytes.length} bytes`);
  }
  return fromBytes(bytes.slice(from, to));
}

function splitToMap(separator: string, count: number, text: string, budget: Budget): Dict {
  const pieces = count === 0 ? [] : limitPieces(splitText(text, separator, budget), count, separator);
  budget.charge(16 * pieces.length);
  return new Dict(new Map(pieces.map((piece, at) => [`_${at}`, piece])), "map[string]string");
}

export const STRING_FUNCTIONS: readonly TemplateFunction[] = [
  wordList("quote", "Each value in double quotes, with Go's escapes. Nil is skipped.", goQuote),
  wordList("squote", "Each value in single quotes, with nothing escaped.", (text) => `'${text}'`),
  wordList("cat", "Joins values with spaces. Nil is skipped.", (text) => text),
  templateFunction("join", ["separator:string", "list:any"], "Joins elements as text.", (separator, list, budget) =>
    joinTexts(toTexts(list, budget), separator, budget),
  ),
  templateFunction("indent", ["width:int", "text:string"], "Puts spaces before every line.", indent),
  templateFunction(
    "nindent",
    ["width:int", "text:string"],
    "A newline, then `indent`.",
    (width, text, budget) => `\n${indent(width, text, budget)}`,
  ),
  onText("trim", "Drops white space from both ends.", trim),
  ...templateFunction(
    "trimAll",
    ["characters:string", "text:string"],
    "Drops these from both ends.",
    trimAll,
  ).alsoNamed("trimall"),
  templateFunction("trimPrefix", ["prefix:string", "text:string"], "Drops the prefix, once.", (prefix, text) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  templateFunction("trimSuffix", ["suffix:string", "text:string"], "Drops the suffix, once.", (suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  onText("nospace", "Drops all white space.", (text, budget) => rewrite(text, /\p{White_Space}+/gu, budget, () => "")),
  templateFunction(
    "trunc",
    ["length:int", "text:string"],
    "The first bytes; for a negative length, the last.",
    truncate,
  ),
  templateFunction(
    "substr",
    ["start:int", "end:int", "text:string"],
    "The bytes from `start` up to `end`, or to the end if that is negative.",
    substring,
  ),
  templateFunction("repeat", ["count:int", "text:string"], "The text, so many times.", repeat),
  templateFunction("contains", ["part:string", "text:string"], "Whether the text holds it.", (part, text, budget) => {
    budget.searchText(text, part);
    return text.includes(part);
  }),
  templateFunction("hasPrefix", ["prefix:string", "text:string"], "Whether the text starts with it.", (prefix, text) =>
    text.startsWith(prefix),
  ),
  templateFunction("hasSuffix", ["suffix:string", "text:string"], "Whether the text ends with it.", (suffix, text) =>
    text.endsWith(suffix),
  ),
  templateFunction("replace", ["old:string", "new:string", "text:string"], "Replaces every `old`.", replace),
  templateFunction(
    "splitList",
    ["separator:string", "text:string"],
    "The pieces, as a list.",
    (separator, text, budget) => new List(splitText(text, separator, budget), "[]string"),
  ),
  templateFunction(
    "split",
    ["separator:string", "text:string"],
    "The pieces, under `_0`, `_1` and so on.",
    (separator, text, budget) => splitToMap(separator, -1, text, budget),
  ),
  templateFunction(
    "splitn",
    ["separator:string", "count:int", "text:string"],
    "As `split`, with at most `count` pieces.",
    splitToMap,
  ),
  templateFunction(
    "plural",
    ["one:string", "many:string", "count:int"],
    "`one` if the count is 1.",
    (one, many, count) => (count === 1 ? one : many),
  ),
  templateFunction("hello", [], "`Hello!`", () => "Hello!"),
];
