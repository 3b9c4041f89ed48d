// The order of a vendor's builds of one release: `-gke.1000` before `-gke.1318`, and `+k3s1` before `+k3s2`.
import { perObject } from "./memo.js";
import { compareBigInts } from "./number.js";
import { compareText } from "./text.js";
import type { Version } from "./version.js";

/** What stands between the `.`, `-` and `+` of a suffix. */
export interface SuffixPart {
  /** Where it starts in the suffix. */
  readonly start: number;
  /** All but its final number. */
  readonly stem: string;
  /** -1 if it ends in none. */
  readonly number: bigint;
}

const NO_NUMBER = -1n;

export const partsOf = perObject(({ suffix }: Version): SuffixPart[] =>
  Array.from(suffix.matchAll(/([^.+-]*[^\d.+-])(\d*)|(\d+)/g), ({ index, 1: stem = "", 2: end, 3: whole }) => ({
    start: index,
    stem,
    number: BigInt(end || whole || NO_NUMBER),
  })),
);

const compareParts = (a: SuffixPart, b: SuffixPart): number =>
  compareText(a.stem, b.stem) || compareBigInts(a.number, b.number);

/** Orders a value's suffix against a rule's, as far as that goes. NaN if they have no order. */
export function compareWithRule(parts: readonly SuffixPart[], written: readonly SuffixPart[]): number {
  for (const [index, wanted] of written.entries()) {
    const part = parts[index];
    if (part?.stem !== wanted.stem || (part.number === NO_NUMBER) !== (wanted.number === NO_NUMBER)) return NaN;
    if (part.number !== wanted.number) return compareParts(part, wanted);
  }
  return 0;
}

/** An order of all suffixes, for sorting. It agrees with `compareWithRule` wherever that finds a difference. */
export function compareSuffixes(a: readonly SuffixPart[], b: readonly SuffixPart[]): number {
  const at = a.findIndex((part, index) => index < b.length && compareParts(part, b[index]!) !== 0);
  return at < 0 ? a.length - b.length : compareParts(a[at]!, b[at]!);
}
