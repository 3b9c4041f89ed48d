import { recover } from "../../../base/diagnostics/error.js";
import type { Budget } from "../../../base/values/budget.js";
import { patternWithin, type Groups, type Pattern } from "../../../base/values/pattern.js";
import { checkLength, rewrite } from "../../../base/values/text.js";
import { List } from "../values/types.js";
import { onText, templateFunction, withMust, type TemplateFunction } from "./define.js";

const REFERENCE = /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu;

function expand(replacement: string, groups: Groups, pattern: Pattern, budget: Budget): string {
  budget.charge(replacement.length);
  let length = 0;
  return replacement.replace(REFERENCE, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    if (name === undefined) return "$";
    const text = groups[/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : (pattern.groupNames.get(name) ?? -1)] ?? "";
    checkLength((length += text.length), budget);
    return text;
  });
}

function replaceAll(pattern: Pattern, text: string, budget: Budget, replace: (groups: Groups) => string): string {
  let [result, copied] = ["", 0];
  for (const { start, end, groups } of pattern.matchAll(text, budget)) {
    result += text.slice(copied, start) + replace(groups);
    checkLength(result.length, budget);
    copied = end;
  }
  return result + text.slice(copied);
}

function split(pattern: Pattern, text: string, limit: number, budget: Budget): string[] {
  if (limit === 0) return [];
  if (text === "" && pattern.source !== "") return [""];
  const pieces: string[] = [];
  let [pieceStart, lastMatchStart] = [0, 0];
  for (const { start, end } of pattern.matchAll(text, budget)) {
    if (pieces.length === limit - 1) break;
    if (end > 0) pieces.push(text.slice(pieceStart, start));
    [pieceStart, lastMatchStart] = [end, start];
  }
  return lastMatchStart === text.length ? pieces : [...pieces, text.slice(pieceStart)];
}

const matches = (source: string, text: string, budget: Budget): boolean =>
  patternWithin(source, budget).test(text, budget);

const SEARCH = ["pattern:string", "text:string"] as const;

export const PATTERN_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction(
    "regexMatch",
    SEARCH,
    "Whether the pattern matches anywhere. A bad pattern gives `false`.",
    (source, text, budget) => recover(() => matches(source, text, budget)) === true,
  ),
  templateFunction("mustRegexMatch", SEARCH, "The same, but a bad pattern fails.", matches),
  ...[
    templateFunction(
      "regexFind",
      SEARCH,
      'The first match, or `""`.',
      (source, text, budget) => patternWithin(source, budget).match(text, budget)?.[0] ?? "",
    ),
    templateFunction(
      "regexFindAll",
      [...SEARCH, "limit:int"],
      "The matches; all of them if the limit is negative.",
      (source, text, limit, budget) =>
        new List(patternWithin(source, budget).findAll(text, limit, budget), "[]string", true),
    ),
    templateFunction(
      "regexReplaceAll",
      [...SEARCH, "replacement:string"],
      "Replaces each match. `${1}` and `${name}` stand for groups.",
      (source, text, replacement, budget) => {
        const pattern = patternWithin(source, budget);
        return replaceAll(pattern, text, budget, (groups) => expand(replacement, groups, pattern, budget));
      },
    ),
    templateFunction(
      "regexReplaceAllLiteral",
      [...SEARCH, "replacement:string"],
      "Replaces each match with the replacement as it is.",
      (source, text, replacement, budget) => replaceAll(patternWithin(source, budget), text, budget, () => replacement),
    ),
    templateFunction(
      "regexSplit",
      [...SEARCH, "limit:int"],
      "The pieces between matches; all of them if the limit is negative.",
      (source, text, limit, budget) =>
        new List(split(patternWithin(source, budget), text, limit, budget), "[]string", limit === 0),
    ),
  ].flatMap(withMust),
  onText("regexQuoteMeta", "A pattern that matches just this text.", (text, budget) =>
    rewrite(text, /[\\.+*?()|[\]{}^$]/g, budget, (mark) => `\\${mark}`),
  ),
];
