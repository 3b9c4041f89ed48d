// Indexes count code points.
import { KwhenError, recover } from "../../../base/diagnostics/error.js";
import type { Budget } from "../../../base/values/budget.js";
import { patternWithin, type Pattern } from "../../../base/values/pattern.js";
import { countCodePoints, splitText } from "../../../base/values/text.js";
import { escapeLetterOf } from "../../go/quote.js";
import { limitPieces, trimSpace } from "../../go/strings.js";
import { patternComplaint } from "../../go/wording.js";
import type { Call } from "../syntax.js";
import { fail, List, noOverload, sizeOf } from "../values.js";
import { bySize, ONE_PASS, REWRITE, scan, TWO_PASSES, upTo, type Cost, type Operand, type Size } from "./costs.js";
import { TRAVERSAL } from "./lists.js";
import { define, PARSING, REWRITING, taking, type Overload } from "./overload.js";
import { formatText } from "./printf.js";

const outOfRange = (index: bigint): never => fail(`index out of range: ${index}`);

function characters(text: string, budget: Budget): string | string[] {
  if (!/[\ud800-\udfff]/.test(text)) return text;
  budget.buildText(text.length);
  return Array.from(text);
}

const joined = (part: string | string[]): string => (typeof part === "string" ? part : part.join(""));

function substring([text, start, end]: [string, bigint, bigint?], budget: Budget): string {
  const all = characters(text, budget);
  if (end !== undefined && start > end) fail(`invalid substring range. start: ${start}, end: ${end}`);
  for (const index of [start, end ?? 0n]) if (index < 0 || index > all.length) outOfRange(index);
  return joined(all.slice(Number(start), Number(end ?? all.length)));
}

function charAt([text, index]: [string, bigint], budget: Budget): string {
  const all = characters(text, budget);
  return index < 0 || index > all.length ? outOfRange(index) : (all[Number(index)] ?? "");
}

function search(name: "indexOf" | "lastIndexOf"): Overload[] {
  const run = ([text, part, from]: [string, string, bigint?], budget: Budget): bigint => {
    const all = characters(text, budget);
    if (part === "") return from ?? BigInt(name === "indexOf" ? 0 : all.length);
    if (from !== undefined && from < 0) outOfRange(from);
    if (from !== undefined && from >= all.length) return -1n;
    // Backwards, engines try the whole part at every place.
    if (name === "lastIndexOf") budget.scanText(text.length * (part.length >> 3));
    else budget.searchText(text, part);
    const found = text[name](part, from === undefined ? undefined : joined(all.slice(0, Number(from))).length);
    return BigInt(found < 0 ? found : countCodePoints(text.slice(0, found)));
  };
  return ["", ", int"].map((more) => define(`.${name}(string, string${more}): int`, run, TRAVERSAL));
}

function split([text, separator, limit = -1n]: [string, string, bigint?], budget: Budget): List {
  return new List(limitPieces(splitText(text, separator, budget), Number(limit), separator));
}

function replace([text, old, next, limit = -1n]: [string, string, string, bigint?], budget: Budget): string {
  const pieces = splitText(text, old, budget);
  const parts = old === "" ? ["", ...pieces, ""] : pieces;
  const count = limit < 0 ? parts.length - 1 : Math.min(Number(limit), parts.length - 1);
  budget.buildText(text.length + count * next.length);
  return [parts.slice(0, count + 1).join(next), ...parts.slice(count + 1)].join(old);
}

const quote = ([text]: [string]): string =>
  `"${text.replaceAll(/[\x07-\r"\\]/g, (one) => `\\${escapeLetterOf(one) ?? one}`)}"`;

function replacedSize([text, old, next]: readonly Operand[]): Size {
  const [length, shortest, longest] = [text!.size.max, old!.size.min, next!.size.max];
  if (shortest === 0) return upTo(length + (length + 1) * longest);
  return upTo(longest <= shortest ? length : Math.ceil(length / shortest) * longest);
}

const SPLIT: Cost = {
  ...TWO_PASSES,
  resultSize([text, , limit]) {
    const written = limit?.literal as bigint | undefined;
    return upTo(written === undefined ? text!.size.max : Number(BigInt.asUintN(64, written)));
  },
};

function join([{ items }, separator = ""]: [List, string?], budget: Budget): string {
  budget.charge(items.length);
  return items.every((item) => typeof item === "string") ? items.join(separator) : noOverload();
}

function joinedSize([list, separator]: readonly Operand[]): Size {
  const { size, itemSize, type } = list!;
  const ofItems = type.kind === "list" ? size.max * itemSize.max : 0;
  return upTo(ofItems + Math.max(0, size.max - 1) * (separator?.size.max ?? 0));
}

const JOIN: Cost = {
  estimate: (operands) => scan(joinedSize(operands).max),
  actual([list, separator = ""]) {
    const { items } = list as List;
    const between = Math.max(0, items.length - 1) * sizeOf(separator);
    return scan(2 * items.reduce<number>((sum, item) => sum + sizeOf(item), between));
  },
  resultSize: joinedSize,
};

function toPattern(source: string, budget: Budget, context = ""): Pattern {
  const pattern = recover(() => patternWithin(source, budget));
  return pattern instanceof KwhenError ? fail(context + patternComplaint(pattern)) : pattern;
}

/** The pattern that a call has as a literal. It is compiled with the rule, so that a bad one refuses the rule. */
export function literalPatternOf({ name, args: [, second] }: Call, budget: Budget): Pattern | undefined {
  const takesPattern = ["matches", ".matches", ".find", ".findAll"].includes(name);
  return takesPattern && second?.kind === "literal" ? toPattern(second.value as string, budget) : undefined;
}

function findAll([text, source, limit = -1n]: [string, string, bigint?], budget: Budget, literal?: Pattern): List {
  return new List((literal ?? toPattern(source, budget, "Illegal regex: ")).findAll(text, Number(limit), budget));
}

const matches = ([text, source]: [string, string], budget: Budget, literal?: Pattern): boolean =>
  (literal ?? toPattern(source, budget)).test(text, budget);

export const patternCost = (text: number, pattern: number): number => scan(text + 1) * Math.ceil(pattern / 4);
const MATCH = bySize(patternCost);
const FIND: Cost = { ...MATCH, resultSize: ([text]) => upTo(text!.size.max) };
/** The estimate goes by the part, and the real cost by the whole text. */
const AFFIX: Cost = { ...ONE_PASS, estimate: ([, part]) => scan(part!.size.max) };
const REPLACE: Cost = { ...TWO_PASSES, resultSize: replacedSize };
const QUOTE: Cost = { ...ONE_PASS, resultSize: ([text]) => upTo(text!.size.max * 2 + 2) };

type Texts = [string, string];

export const STRINGS: readonly Overload[] = [
  define(
    ".contains(string, string): bool",
    ([text, part]: Texts) => text.includes(part),
    bySize((text, part) => scan(text) * scan(part)),
  ),
  define(".startsWith(string, string): bool", ([text, part]: Texts) => text.startsWith(part), AFFIX),
  define(".endsWith(string, string): bool", ([text, part]: Texts) => text.endsWith(part), AFFIX),
  define(".charAt(string, int): string", charAt),
  ...search("indexOf"),
  ...search("lastIndexOf"),
  ...taking(REWRITING, [
    define(
      ".lowerAscii(string): string",
      ([text]: Texts) => text.replaceAll(/[A-Z]+/g, (run) => run.toLowerCase()),
      REWRITE,
    ),
    define(
      ".upperAscii(string): string",
      ([text]: Texts) => text.replaceAll(/[a-z]+/g, (run) => run.toUpperCase()),
      REWRITE,
    ),
    define(".trim(string): string", ([text]: Texts) => trimSpace(text), REWRITE),
    define("strings.quote(string): string", quote, QUOTE),
  ]),
  ...["", ", int"].flatMap((more) => [
    define(`.substring(string, int${more}): string`, substring, REWRITE),
    define(`.replace(string, string, string${more}): string`, replace, REPLACE),
    define(`.split(string, string${more}): list<string>`, split, SPLIT),
    define(`.findAll(string, string${more}): list<string>`, findAll, FIND),
  ]),
  define(".join(list<string>): string", join, JOIN),
  define(".join(list<string>, string): string", join, JOIN),
  ...taking(PARSING, [define(".format(string, list<dyn>): string", formatText, ONE_PASS)]),
  define(".matches(string, string): bool", matches, MATCH),
  define("matches(string, string): bool", matches),
  define(
    ".find(string, string): string",
    ([text, source]: Texts, budget, literal) => findAll([text, source, 1n], budget, literal).items[0] ?? "",
    FIND,
  ),
];
