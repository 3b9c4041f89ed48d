import { Duration } from "../../../base/values/duration.js";
import {
  add,
  ceil,
  compareNumbers,
  divide,
  floor,
  fromFraction,
  isWhole,
  multiply,
  toFraction,
  type Numeric,
} from "../../../base/values/number.js";
import { witness, type SubjectUse, type Witness } from "./witness.js";

/** From here up, twice a number reads better than one more. */
const LARGE = 1000;

/** The points, and some numbers in every gap between them, whole ones too where there are any. */
function around(points: readonly Numeric[]): Numeric[] {
  const sorted = [...points, 0].sort(compareNumbers);
  const middles = sorted.slice(1).map((point, index) => divide(add(sorted[index]!, point), 2));
  const doubles = points.filter((point) => compareNumbers(point, LARGE) >= 0).map((point) => multiply(point, 2));
  const neighbours = sorted.toReversed().flatMap((point) => [add(ceil(point), -1), add(floor(point), 1)]);
  return [...points, ...middles, ...doubles, ...neighbours, 0];
}

/** In the unit of a literal, so that half of `8Gi` is `4Gi`. */
function spell(value: Numeric, { literals }: SubjectUse): string {
  for (const { spelling, number } of literals) {
    const [, digits, unit] = /^([\d.]+)([A-Z]i?|k|%)$/.exec(spelling) ?? [];
    if (!unit || !number) continue;
    const amount = String(multiply(divide(value, number), Number(digits)));
    if (amount.length <= 6) return `${amount}${unit}`;
  }
  return literals.find(({ number }) => number === value)?.spelling ?? String(value);
}

export function numberWitnesses(subject: SubjectUse): Witness[] {
  const { type } = subject.facts;
  const points = subject.literals.flatMap(({ number }) => number ?? []);
  const isBelow = (value: Numeric, bound: number): boolean => compareNumbers(value, bound) < 0;
  const hasNegatives = points.some((point) => isBelow(point, 0));
  // Nothing lies between 1 and 2 if they are counts, nor between 1.22 and 1.23 if they are versions.
  const hasFractions = subject.literals.some(
    ({ number = 0, version }) => !isWhole(number) && (type.kind === "number" || !version),
  );
  const written = new Set(points);
  const isExample = (value: Numeric): boolean =>
    (hasNegatives || !isBelow(value, 0)) && (hasFractions || isWhole(value) || written.has(value));
  return around(type.minimum === undefined ? points : [...points, type.minimum])
    .filter((value) => (!type.whole || isWhole(value)) && !isBelow(value, type.minimum ?? -Number.MAX_VALUE))
    .map((value) => witness(value, isExample(value), () => spell(value, subject)));
}

export function durationWitnesses({ literals }: SubjectUse): Witness[] {
  return around(literals.flatMap(({ duration }) => (duration ? fromFraction(duration.nanoseconds) : [])))
    .filter(isWhole)
    .map((value) => new Duration(toFraction(value)[0]))
    .map((duration) => witness(duration, duration.nanoseconds > 0n));
}
