// SemVer's order of pre-releases, as Go's libraries have it. The `semver` package takes numbers past 2^53 as equal.
import { compareBigInts } from "./number.js";
import { compareText } from "./text.js";

/** One that does not fit 64 bits is a word. */
function numberIn(identifier: string): bigint | undefined {
  const number = /^\d{1,20}$/.test(identifier) ? BigInt(identifier) : undefined;
  return number !== undefined && number < 2n ** 64n ? number : undefined;
}

function compareIdentifiers(a: string | undefined, b: string | undefined): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? -1 : 1;
  const [numberA, numberB] = [numberIn(a), numberIn(b)];
  if (numberA === undefined) return numberB === undefined ? Math.sign(compareText(a, b)) : 1;
  return numberB === undefined ? -1 : compareBigInts(numberA, numberB);
}

/** The empty one is that of a release, which comes last. */
export function comparePreReleases(a: string, b: string): number {
  if (a === b) return 0;
  if (a === "" || b === "") return a === "" ? 1 : -1;
  const [ours, theirs] = [a.split("."), b.split(".")];
  for (let at = 0; at < ours.length || at < theirs.length; at++) {
    const order = compareIdentifiers(ours[at], theirs[at]);
    if (order !== 0) return order;
  }
  return 0;
}
