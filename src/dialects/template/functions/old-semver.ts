// `semverCompare` as Sprig v2 has it, which kURL is built with.
import type { Semver } from "../values/semver.js";
import type { TemplateFunction } from "./define.js";
import { COMMA, semverCompare, type Term } from "./semver.js";

function holds({ operator, bound, given, hasWildcard }: Term, version: Semver): boolean {
  // `1`, `1.x` and `1.29.x` are series, but `1.29` is 1.29.0.
  const isSeries = hasWildcard || given === 1;
  const order = given === 0 ? version.compareNumbers(bound, 3) : version.compare(bound);
  if (operator === "!=" && !isSeries) return order !== 0;
  if (version.prerelease && (!bound.prerelease || given === 0)) return false;

  // The patch number never tells a series, and `*` is taken for 0.0.x.
  const series = bound.numbers.slice(0, given === 1 ? 1 : 2);
  const isInSeries = version.compareNumbers(bound, series.length) === 0;
  // Each number is compared by itself, so 1.30.0 is not `< 2.5.x`.
  const isUpToSeries = series.every((number, at) => version.numbers[at]! <= number);
  switch (operator) {
    case ">=":
    case "=>":
      return order >= 0;
    case ">":
      return order > 0;
    case "<":
      return isSeries ? isUpToSeries : order < 0;
    case "<=":
    case "=<":
      return isSeries ? isUpToSeries : order <= 0;
    case "!=":
      return !isInSeries;
    case "^":
      return order >= 0 && version.compareNumbers(bound, 1) === 0;
    default: {
      if (!isSeries && !operator.startsWith("~")) return order === 0;
      const takesAll = (given === 0 || !isSeries) && bound.numbers.every((number) => number === 0n);
      return order >= 0 && (takesAll || isInSeries);
    }
  }
}

export const OLD_SEMVER_COMPARE: TemplateFunction = semverCompare({
  separator: COMMA,
  satisfies: (version, terms) => terms.every((term) => holds(term, version)),
});
