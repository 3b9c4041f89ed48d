// Which check of the baseline is which of the specs, and which of their verdicts differ.
import { groupBy } from "../../../base/values/group-by.js";
import type { Traits } from "../check-names.js";
import type { AnalysisResult } from "../result.js";

/** One side is undefined for what was added or removed. */
export type Pair<Side> = readonly [before: Side | undefined, after: Side | undefined];

interface Round<Side> {
  keyOf(side: Side): unknown[];
  /** Whether to pair these, in their order. They are all that are left with one key. */
  pairs(before: readonly Side[], after: readonly Side[]): boolean;
}

/** Each thing is in exactly one pair: first those of `after` in their order, then what was removed. */
function pairUp<Side>(before: readonly Side[], after: readonly Side[], rounds: readonly Round<Side>[]): Pair<Side>[] {
  const left = new Set(before);
  const partners = new Map<Side, Side>();
  for (const { keyOf, pairs } of rounds) {
    const byKey = (sides: Iterable<Side>): Map<string, Side[]> => groupBy(sides, (side) => JSON.stringify(keyOf(side)));
    const earlier = byKey(left);
    for (const [key, later] of byKey(after.filter((side) => !partners.has(side)))) {
      const candidates = earlier.get(key);
      if (!candidates || !pairs(candidates, later)) continue;
      for (const [index, partner] of candidates.slice(0, later.length).entries()) {
        partners.set(later[index]!, partner);
        left.delete(partner);
      }
    }
  }
  return [
    ...after.map((side): Pair<Side> => [partners.get(side), side]),
    ...Array.from(left, (side): Pair<Side> => [side, undefined]),
  ];
}

const always = (): boolean => true;
const ifAlone = (before: readonly unknown[], after: readonly unknown[]): boolean =>
  before.length === 1 && after.length === 1;

const sharing = (traits: readonly (keyof Traits)[], pairs: Round<Traits>["pairs"]): Round<Traits> => ({
  keyOf: (check) => [check.kind, check.title, ...traits.map((trait) => check[trait])],
  pairs,
});

/**
 * Checks with the same rule give the same verdicts, so any pairing of them will do. Others are paired only where there is
 * no choice. Messages count before conditions, so that two checks that swap their conditions have both changed.
 */
const CHECK_ROUNDS = [
  sharing(["settings", "conditions", "isExcluded", "messages"], always),
  sharing(["settings", "messages"], ifAlone),
  sharing(["settings", "conditions", "isExcluded"], always),
  sharing(["settings"], ifAlone),
  sharing(["messages"], ifAlone),
  sharing([], ifAlone),
];

export const pairChecks = (before: readonly Traits[], after: readonly Traits[]): Pair<Traits>[] =>
  pairUp(before, after, CHECK_ROUNDS);

const RESULT_ROUNDS: readonly Round<AnalysisResult>[] = [
  // Those of one name go by their order: as a set, two that swap their verdicts would look unchanged.
  { keyOf: ({ subject, involvedObject, title }) => [subject, involvedObject, title], pairs: always },
  // A title may depend on the verdict, but may also be all that tells two subjects apart.
  {
    keyOf: ({ subject }) => [subject],
    pairs: (before, after) => ifAlone(before, after) && before[0]!.status !== after[0]!.status,
  },
];

/** Of the results that one check gave on one source. */
export function changedResults(
  before: readonly AnalysisResult[],
  after: readonly AnalysisResult[],
): Pair<AnalysisResult>[] {
  return pairUp(before, after, RESULT_ROUNDS).filter(([earlier, later]) => earlier?.status !== later?.status);
}
