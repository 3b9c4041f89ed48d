import editsBetween from "damerau-levenshtein";
import type { Edit } from "./source.js";

const LONGEST_WORD = 100;

/** Case aside. Swapping two neighbours is one edit. */
const distanceOf = (a: string, b: string): number => editsBetween(a.toLowerCase(), b.toLowerCase()).steps;

/** The candidates that `word` most likely misspells, which are all equally near. */
function nearestOnes(word: string, candidates: Iterable<string>, mostEdits: number): string[] {
  if (word.length > LONGEST_WORD) return [];
  let best = new Set<string>();
  let allowed = Math.min(mostEdits, Math.max(1, Math.floor(word.length / 3)));
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) > allowed) continue;
    const distance = distanceOf(word, candidate);
    if (distance > allowed || distance >= word.length) continue;
    if (distance < allowed) [best, allowed] = [new Set(), distance];
    best.add(candidate);
  }
  return [...best];
}

/** The candidate that `word` most likely misspells, if one is near enough. */
export function nearest(word: string, candidates: Iterable<string>, mostEdits = Infinity): string | undefined {
  return nearestOnes(word, candidates, mostEdits)[0];
}

/** A hint that names the text which was probably meant. A diagnostic makes its fix from it. */
export interface Suggestion {
  readonly text: string;
  readonly written: string;
  readonly meant: string;
  /** `sure`: nothing else can be meant. `slip`: nothing else, if what is written is wrong. Any other is a `guess`. */
  readonly certainty: "sure" | "slip" | "guess";
  /** The fix, where it is not to put `meant` in place of `written`. */
  readonly rewrite?: { readonly title: string; readonly edits: readonly Edit[] };
}

export type Hint = string | Suggestion;

export const hintText = (hint: Hint | undefined): string | undefined => (typeof hint === "object" ? hint.text : hint);

const SHORTEST_SLIPPED_WORD = 4;

/**
 * One wrong letter. Two can make the opposite, as `un` does, and so can one in a short word. Another digit is another
 * thing, as in `ipv6` or `p95`.
 */
function isOneSlip(written: string, meant: string): boolean {
  if (written.length > LONGEST_WORD || written.replaceAll(/\D/g, "") !== meant.replaceAll(/\D/g, "")) return false;
  return distanceOf(written, meant) <= (meant.length < SHORTEST_SLIPPED_WORD ? 0 : 1);
}

/** For a word that is like the one written. */
export function suggest(written: string, meant: string, text = `did you mean \`${meant}\`?`): Suggestion {
  return { text, written, meant, certainty: isOneSlip(written, meant) ? "slip" : "guess" };
}

/** For what is known to be spelled another way here. */
export function respell(written: string, meant: string, text: string): Suggestion {
  return { text, written, meant, certainty: "sure" };
}

/** The same hint, whose fix is only offered. */
export function asGuess<Given extends Hint | undefined>(hint: Given): Given {
  return typeof hint === "object" ? { ...hint, certainty: "guess" } : hint;
}

function suggestNearest(word: string, candidates: Iterable<string>, mostEdits: number): Suggestion | undefined {
  const [match, rival] = nearestOnes(word, candidates, mostEdits);
  const suggestion = match === undefined ? undefined : suggest(word, match);
  return rival === undefined ? suggestion : asGuess(suggestion);
}

export function didYouMean(word: string, candidates: Iterable<string>): Suggestion | undefined {
  return suggestNearest(word, candidates, Infinity);
}

/** As `didYouMean`, where other words are fine, so that only a slip of the hand may count. */
export function slipOf(word: string, candidates: Iterable<string>): Suggestion | undefined {
  return suggestNearest(word, candidates, 2);
}

const MOST_CHOICES = 12;

/** A hint for an unknown word: the nearest choice, or else what the choices are. */
export function suggestChoice(word: string, candidates: readonly string[]): Hint | undefined {
  const choices = [...new Set(candidates)];
  if (choices.length === 0) return undefined;
  const more = choices.length > MOST_CHOICES ? ", ..." : "";
  return didYouMean(word, choices) ?? `use one of: ${choices.slice(0, MOST_CHOICES).join(", ")}${more}`;
}
