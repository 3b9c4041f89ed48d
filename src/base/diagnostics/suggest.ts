import editsBetween from "damerau-levenshtein";

const LONGEST_WORD = 100;

/** The candidate that `word` most likely misspells, if one is near enough. Swapping two neighbours is one edit. */
export function nearest(word: string, candidates: Iterable<string>, mostEdits = Infinity): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  let best: string | undefined;
  let allowed = Math.min(mostEdits, Math.max(1, Math.floor(word.length / 3)));
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) > allowed) continue;
    const distance = editsBetween(word.toLowerCase(), candidate.toLowerCase()).steps;
    if (distance <= allowed && distance < word.length) [best, allowed] = [candidate, distance - 1];
  }
  return best;
}

/** A hint that names the word which was probably meant. A diagnostic makes its fix from it. */
export interface Suggestion {
  readonly text: string;
  readonly written: string;
  readonly meant: string;
}

export type Hint = string | Suggestion;

export const hintText = (hint: Hint | undefined): string | undefined => (typeof hint === "object" ? hint.text : hint);

export function suggest(written: string, meant: string, text = `did you mean \`${meant}\`?`): Suggestion {
  return { text, written, meant };
}

export function didYouMean(word: string, candidates: Iterable<string>): Suggestion | undefined {
  const match = nearest(word, candidates);
  return match === undefined ? undefined : suggest(word, match);
}

/** As `didYouMean`, where other words are fine, so that only a slip of the hand may count. */
export function slipOf(word: string, candidates: Iterable<string>): Suggestion | undefined {
  const match = nearest(word, candidates, 2);
  return match === undefined ? undefined : suggest(word, match);
}

const MOST_CHOICES = 12;

/** A hint for an unknown word: the nearest choice, or else what the choices are. */
export function suggestChoice(word: string, candidates: readonly string[]): Hint | undefined {
  const choices = [...new Set(candidates)];
  if (choices.length === 0) return undefined;
  const more = choices.length > MOST_CHOICES ? ", ..." : "";
  return didYouMean(word, choices) ?? `use one of: ${choices.slice(0, MOST_CHOICES).join(", ")}${more}`;
}
