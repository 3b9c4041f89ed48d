const LETTER = /^\p{L}/u;

const isDigit = (text: string, at: number): boolean => text.charAt(at) >= "0" && text.charAt(at) <= "9";

function digitsFrom(text: string, start: number): string {
  let end = start;
  while (isDigit(text, end)) end++;
  return text.slice(start, end);
}

/** The order in which Go writes YAML keys: `md2` before `md10`, and any other character before a letter. */
export function compareKeys(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.codePointAt(at) === b.codePointAt(at)) at++;
  if (at === a.length || at === b.length) return a.length - b.length;

  const byCodePoint = a.codePointAt(at)! - b.codePointAt(at)!;
  const [aIsLetter, bIsLetter] = [LETTER.test(a.slice(at, at + 2)), LETTER.test(b.slice(at, at + 2))];
  if (aIsLetter || bIsLetter) return aIsLetter === bIsLetter ? byCodePoint : aIsLetter ? 1 : -1;

  // In the middle of a number, a zero is no leading zero.
  let before = at - 1;
  while (a[before] === "0") before--;
  const lead = isDigit(a, before) ? "1" : "0";
  const [aDigits, bDigits] = [digitsFrom(a, at), digitsFrom(b, at)];
  return Number(lead + aDigits) - Number(lead + bDigits) || aDigits.length - bDigits.length || byCodePoint;
}
