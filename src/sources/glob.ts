import { KwhenError } from "../base/diagnostics/error.js";
import { quote } from "../base/diagnostics/wording.js";
import type { Budget } from "../base/values/budget.js";

/** Tests one name of a path. */
export type NameMatcher = (name: string) => boolean;

/** A star, or a test of one character. */
type Piece = "*" | ((codePoint: number) => boolean);

function parsePieces(pattern: string): Piece[] {
  const characters = [...pattern];
  let at = 0;
  const malformed = (): KwhenError =>
    new KwhenError("bad-pattern", `${quote(pattern)} is not a valid file pattern`, {
      hint: "it takes `*`, `?` and sets such as `[a-z]`; put a backslash before a character to match it as it is",
    });
  const literal = (): number => {
    if (characters[at] === "\\") at++;
    const codePoint = characters[at++]?.codePointAt(0);
    if (codePoint === undefined) throw malformed();
    return codePoint;
  };
  const take = (character: string): boolean => characters[at] === character && ++at > 0;
  const bound = (): number => {
    if (characters[at] === "-" || characters[at] === "]") throw malformed();
    return literal();
  };
  const set = (): Piece => {
    const isNegated = take("^");
    const ranges: [low: number, high: number][] = [];
    do {
      const low = bound();
      ranges.push([low, take("-") ? bound() : low]);
    } while (!take("]"));
    return (codePoint) => ranges.some(([low, high]) => low <= codePoint && codePoint <= high) !== isNegated;
  };

  const pieces: Piece[] = [];
  while (at < characters.length) {
    if (take("*")) pieces.push("*");
    else if (take("?")) pieces.push(() => true);
    else if (take("[")) pieces.push(set());
    else {
      const wanted = literal();
      pieces.push((codePoint) => codePoint === wanted);
    }
  }
  return pieces;
}

export function hasWildcards(pattern: string): boolean {
  return /[*?[\\]/.test(pattern);
}

/** For following or splitting one path. */
export const PATH_STEPS = 10;

/** One name of a glob, as Go's `filepath.Match` reads it. */
export function nameMatcher(pattern: string, budget?: Budget): NameMatcher {
  if (!hasWildcards(pattern)) return (name) => name === pattern;
  const pieces = parsePieces(pattern);
  return (name) => {
    budget?.chargeSearch(Math.ceil(((name.length + 4) * (pattern.length + 8)) / 16));
    const codePoints = Array.from(name, (character) => character.codePointAt(0)!);
    // Only the latest star ever needs to take more, which keeps the time within name times pattern.
    let retry: [next: number, at: number] | undefined;
    let next = 0;
    for (let at = 0; at < codePoints.length;) {
      const piece = pieces[next];
      if (piece === "*") retry = [++next, at + 1];
      else if (piece?.(codePoints[at]!)) [next, at] = [next + 1, at + 1];
      else if (retry) [next, at] = [retry[0], retry[1]++];
      else return false;
    }
    return pieces.slice(next).every((piece) => piece === "*");
  };
}

/** A whole glob, and the paths that it tests, as their names. */
export function pathMatcher(pattern: readonly string[], budget?: Budget): (names: readonly string[]) => boolean {
  const matchers = pattern.map((name) => nameMatcher(name, budget));
  return (names) => {
    budget?.chargeSearch(PATH_STEPS);
    return names.length === matchers.length && names.every((name, at) => matchers[at]!(name));
  };
}

/** The glob that matches only this text. */
export const escapeGlob = (text: string): string => text.replaceAll(/[*?[\\]/g, "\\$&");

function namesOverlap(a: string, b: string): boolean {
  if (!hasWildcards(a)) return nameMatcher(b)(a);
  if (!hasWildcards(b)) return nameMatcher(a)(b);
  const [one, other] = [a.split(/[*?[\]\\]/), b.split(/[*?[\]\\]/)];
  const startsAgree = one[0]!.startsWith(other[0]!) || other[0]!.startsWith(one[0]!);
  return startsAgree && (one.at(-1)!.endsWith(other.at(-1)!) || other.at(-1)!.endsWith(one.at(-1)!));
}

/** False only if no path matches both. The first may end in `**`, which stands for one name or more. */
export function globsOverlap(first: readonly string[], second: readonly string[]): boolean {
  const isDeep = first.at(-1) === "**";
  if (isDeep ? second.length < first.length : second.length !== first.length) return false;
  return first.every((name, at) => namesOverlap(name, second[at]!));
}
