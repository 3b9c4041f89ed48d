/** Edits between two words, where swapping two neighbours is one. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        last[j]! + 1,
        row[j - 1]! + 1,
        last[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? beforeLast[j - 2]! + 1 : Infinity,
      );
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length]!;
}

const LONGEST_WORD = 100;

/** The candidate that `word` most likely misspells, if one is near enough. */
export function nearest(word: string, candidates: Iterable<string>, mostEdits = Infinity): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  let best: string | undefined;
  let allowed = Math.min(mostEdits, Math.max(1, Math.floor(word.length / 3)));
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) > allowed) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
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
