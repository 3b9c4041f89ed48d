import type { Budget } from "../../../base/values/budget.js";
import { lazy } from "../../../base/values/memo.js";
import { countCodePoints, ELEMENT_STEPS, rewrite } from "../../../base/values/text.js";
import { isAscii } from "../../go/bytes.js";
import { onText, type TemplateFunction } from "./define.js";

// Go maps one character to one, whatever stands around it. JavaScript may give several, as for `ß` and `İ`.
const lowerOne = (character: string): string => String.fromCodePoint(character.toLowerCase().codePointAt(0)!);

function upperOne(character: string): string {
  const upper = character.toUpperCase();
  if (countCodePoints(upper) === 1) return upper;
  // Greek letters with an iota below have a single capital too, a little further on.
  const capitals = [8, 9].map((distance) => String.fromCodePoint(character.codePointAt(0)! + distance));
  return capitals.find((capital) => capital.toLowerCase() === character) ?? character;
}

/** Digraphs such as `ǆ` have a form of their own for the start of a word, and Georgian has no capitals there. */
function titleOne(character: string): string {
  if (character < "\x80") return character.toUpperCase();
  const digraph = [..."ǅǈǋǲ"].find((form) => form.toLowerCase() === character.toLowerCase());
  return digraph ?? (/[\u10d0-\u10ff]/.test(character) ? character : upperOne(character));
}

const lower = (text: string, budget: Budget): string =>
  isAscii(text) ? text.toLowerCase() : rewrite(text.toWellFormed(), /./gsu, budget, lowerOne);

const upper = (text: string, budget: Budget): string =>
  isAscii(text) ? text.toUpperCase() : rewrite(text.toWellFormed(), /./gsu, budget, upperOne);

function swapCase(text: string, budget: Budget): string {
  budget.charge(text.length * ELEMENT_STEPS);
  return text.replace(/([\p{Lu}\p{Lt}])|(?<=^|\p{White_Space})(\p{Ll})|\p{Ll}/gu, (letter, capital, initial) =>
    capital ? lowerOne(letter) : initial ? titleOne(letter) : upperOne(letter),
  );
}

const CONNECTOR = String.raw`[-_\p{White_Space}]`;
const connectedWord = lazy(() => new RegExp(String.raw`(${CONNECTOR}?)([^-_\p{White_Space}]+)`, "gu"));

function camelCase(text: string, budget: Budget): string {
  budget.charge(text.length * ELEMENT_STEPS);
  let isFirst = true;
  return text.replace(connectedWord(), (_, connector: string, word: string) => {
    const kept = isFirst ? connector : "";
    isFirst = false;
    const lowered = word.replace(/^\p{Lu}+/u, (capitals) => lower(capitals, budget));
    return kept + lowered.replace(/^./su, upperOne);
  });
}

/** Letters of scripts with words: not the Chinese characters. */
const LETTER = String.raw`(?![\u3400-\u4d85\u4e00-\u9fcc\u{20000}-\u{2b81d}])\p{L}`;
const SMALL = String.raw`(?:(?!\p{Lu})${LETTER})`;
const WORD_KINDS = {
  connector: `${CONNECTOR}+`,
  punctuation: String.raw`\p{P}+`,
  capital: String.raw`\p{Lu}${SMALL}+|\p{Lu}+(?!${SMALL})`,
  small: `${SMALL}+`,
  number: String.raw`\p{N}+`,
  other: String.raw`(?:(?!${CONNECTOR}|${LETTER})[^\p{N}\p{P}])+`,
};
type WordKind = keyof typeof WORD_KINDS;

const KINDS = Object.keys(WORD_KINDS) as WordKind[];
const anyWord = lazy(() => new RegExp(KINDS.map((kind) => `(${WORD_KINDS[kind]})`).join("|"), "gu"));

function splitWords(text: string): { kind: WordKind; text: string }[] {
  return Array.from(text.matchAll(anyWord()), (match) => ({
    kind: KINDS[match.indexOf(match[0], 1) - 1]!,
    text: match[0],
  }));
}

function joinWords(text: string, connector: string, budget: Budget): string {
  budget.charge((1 + text.length) * 2 * ELEMENT_STEPS);
  const words = splitWords(text);
  const separates = (kind: WordKind | undefined): boolean => !kind || kind === "connector" || kind === "punctuation";
  let followsNumber = false;
  const parts = words.map(({ kind, text: word }, at) => {
    // A number joins the word before it, unless small letters follow: then it starts a word, which runs on to a
    // capital.
    const continues = followsNumber && (kind === "small" || kind === "number");
    const joins = continues || (kind === "number" && words[at + 1]?.kind !== "small");
    followsNumber = continues || kind === "number";
    if (kind === "connector") return connector.repeat(word.length);
    const gap = joins || separates(kind) || separates(words[at - 1]?.kind) ? "" : connector;
    return gap + (kind === "capital" ? lower(word, budget) : word);
  });
  return parts.join("");
}

export const CASE_FUNCTIONS: readonly TemplateFunction[] = [
  onText("upper", "In capitals.", upper),
  onText("lower", "In small letters.", lower),
  onText("title", "Raises the first letter of each word.", (text, budget) =>
    rewrite(text, /(?<=^|[\0-/:-@[-^`{-\x7f\p{White_Space}])./gsu, budget, titleOne),
  ),
  onText("untitle", "Lowers the first letter of each word.", (text, budget) =>
    rewrite(text, /(?<=^|\p{White_Space})./gsu, budget, lowerOne),
  ),
  onText("swapcase", "Swaps capitals and small letters.", swapCase),
  onText("camelcase", "`max_pods` becomes `MaxPods`.", camelCase),
  onText("snakecase", "`maxPods` becomes `max_pods`.", (text, budget) => joinWords(text, "_", budget)),
  onText("kebabcase", "`maxPods` becomes `max-pods`.", (text, budget) => joinWords(text, "-", budget)),
];
