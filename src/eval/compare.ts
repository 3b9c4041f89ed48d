// What `==` and `<` mean between any two values: "Comparisons" in docs/language.md.
import { KwhenError } from "../base/diagnostics/error.js";
import { worded } from "../base/diagnostics/wording.js";
import { HIDDEN, isAskedFor } from "../base/secrets/secrets.js";
import type { Budget } from "../base/values/budget.js";
import { isEquality, MIRRORED, orderHolds, type Comparison } from "../base/values/comparison.js";
import { isContainer, isMap, own } from "../base/values/data.js";
import { Literal, plain } from "../base/values/literal.js";
import { compareBigInts, compareNumbers, isNumeric } from "../base/values/number.js";
import { Bound, Build, comparisonRange, type VersionRange } from "../base/values/range.js";
import { asRemoved, isMark, refuseRemoved } from "../base/values/removed.js";
import { compareVersions, parseVersion, Version } from "../base/values/version.js";
import {
  describe,
  NULL_HINT,
  ORDER_HINT,
  readDuration,
  readingSteps,
  readNumber,
  readPercentage,
  readTime,
  readVersion,
  toVersion,
  typeError,
} from "./kinds.js";

const TWO_PARTS = /^\d+\.\d+$/;

/** Whether it is spelled so that it could be a decimal or a version. */
export function hasTwoParts(value: unknown): boolean {
  return (typeof value === "string" || typeof value === "number") && TWO_PARTS.test(String(value));
}

export function ambiguous(a: unknown, b: unknown): KwhenError {
  return new KwhenError("ambiguous", `${a} and ${b} compare one way as numbers and another as versions`, {
    hint: `say which you mean: \`number(...)\` for numbers; \`version(...)\` or \`v${b}\` for versions`,
  });
}

/** Values that cannot be read as one kind are unequal, and have no order. */
function unrelated(operator: Comparison, a: unknown, b: unknown): boolean {
  if (isEquality(operator)) return operator === "!=";
  const hint = a == null || b == null ? NULL_HINT : ORDER_HINT;
  throw typeError(worded`cannot order ${describe(a)} against ${describe(b)}`, hint);
}

/** Where a rule spells both suffixes, they count as far as the shorter goes. */
const suffixLength = (version: Version | undefined): number => (version instanceof Build ? version.parts.length : 0);

function compareAsVersions(operator: Comparison, a: Version, b: Version): boolean {
  if (isEquality(operator) && a.spelling === b.spelling) return operator === "==";
  if (a instanceof Build && !(b instanceof Build && suffixLength(b) <= suffixLength(a))) {
    return comparisonRange(MIRRORED[operator], a).includes(b);
  }
  if (b instanceof Build) return comparisonRange(operator, b).includes(a);
  if (a instanceof Bound && !(b instanceof Bound && b.numbers.length <= a.numbers.length)) {
    return comparisonRange(MIRRORED[operator], a).includes(b);
  }
  if (b instanceof Bound) return comparisonRange(operator, b).includes(a);
  if (a.isSeries === b.isSeries || a.isLabel || b.isLabel) return orderHolds(operator, compareVersions(a, b));
  return a.isSeries ? comparisonRange(operator, b, false).includes(a) : compareAsVersions(MIRRORED[operator], b, a);
}

function sameContent(a: unknown, b: unknown, budget: Budget): boolean {
  const same = (x: unknown, y: unknown): boolean => compare("==", x ?? null, y ?? null, budget);
  if (Array.isArray(a)) {
    budget.charge(a.length);
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => same(item, b[index]));
  }
  if (!isMap(a) || !isMap(b)) return false;
  const [keys, otherKeys] = [Object.keys(a), Object.keys(b)];
  budget.listKeys(keys.length + otherKeys.length);
  return keys.length === otherKeys.length && keys.every((key) => Object.hasOwn(b, key) && same(a[key], own(b, key)));
}

/** Compares two values, neither of which was written as a literal. */
function compareValues(operator: Comparison, a: unknown, b: unknown, budget: Budget): boolean {
  if (typeof a === "number" && typeof b === "number") return orderHolds(operator, compareNumbers(a, b));
  if (isEquality(operator) && (a === null || b === null)) return (a === b) === (operator === "==");
  refuseRemoved(a, budget);
  refuseRemoved(b, budget);
  if (isEquality(operator)) {
    if (typeof a === "string" && typeof b === "string") {
      if (a.length === b.length) budget.scanText(a.length);
      return (a === b) === (operator === "==");
    }
    if (typeof a === "boolean") return (a === b) === (operator === "==");
    if (isContainer(a)) return sameContent(a, b, budget) === (operator === "==");
  }

  budget.charge(readingSteps(a) + readingSteps(b));
  const [numberA, numberB] = [readNumber(a), readNumber(b)];
  if (numberA !== undefined && numberB !== undefined) {
    const holds = orderHolds(operator, compareNumbers(numberA, numberB));
    const [versionA, versionB] = [a, b].map((side) => (hasTwoParts(side) ? parseVersion(String(side)) : undefined));
    if (versionA && versionB && holds !== compareAsVersions(operator, versionA, versionB)) throw ambiguous(a, b);
    return holds;
  }
  if (a instanceof Version || b instanceof Version) {
    const [version, other] = a instanceof Version ? [a, b] : [b as Version, a];
    if (isNumeric(other)) toVersion(other);
    if (isEquality(operator) && other === version.spelling) return operator === "==";
  }
  const [versionA, versionB] = [readVersion(a), readVersion(b)];
  if (versionA && versionB) return compareAsVersions(operator, versionA, versionB);
  for (const read of [readTime, readDuration]) {
    const [left, right] = [read(a), read(b)];
    if (left && right) return orderHolds(operator, compareBigInts(left.nanoseconds, right.nanoseconds));
  }
  return unrelated(operator, a, b);
}

/** Compares a value with a literal, which is read as the kind of thing that the value is. */
export function literalComparison(operator: Comparison, literal: Literal): (value: unknown, budget: Budget) => boolean {
  const { spelling, isQuoted, number, duration, version } = literal;
  const range: VersionRange | undefined = version && comparisonRange(operator, version);
  const isPercentage = spelling.endsWith("%");
  const literalHasTwoParts = hasTwoParts(spelling);
  const asksForMark = isEquality(operator) && isMark(spelling);

  return (value, budget) => {
    const removed = asRemoved(value, budget);
    if (removed && !(asksForMark && isAskedFor(removed, spelling))) throw removed.refusal();
    if (asksForMark) return (removed !== undefined || value === spelling) === (operator === "==");
    if (isQuoted && (!range || (isEquality(operator) && !(value instanceof Version && !value.isLabel)))) {
      return compareValues(operator, value, spelling, budget);
    }
    budget.charge(readingSteps(value));
    if (range && (number === undefined || value instanceof Version)) return range.includes(toVersion(value));

    // Kubernetes has fields that hold a count or a percentage, so `"25%"` is a number only against another percentage.
    const valueNumber =
      number === undefined ? undefined : ((isPercentage ? readPercentage(value) : undefined) ?? readNumber(value));
    if (valueNumber !== undefined) {
      const holds = orderHolds(operator, compareNumbers(valueNumber, number!));
      const alsoVersion = literalHasTwoParts && typeof value === "string" && hasTwoParts(value) && parseVersion(value);
      if (alsoVersion && range && holds !== range.includes(alsoVersion)) throw ambiguous(value, spelling);
      return holds;
    }
    const valueVersion = range && readVersion(value);
    if (valueVersion) return range.includes(valueVersion);
    const valueDuration = duration && readDuration(value);
    if (valueDuration) return orderHolds(operator, compareBigInts(valueDuration.nanoseconds, duration.nanoseconds));
    return unrelated(operator, value, literal.value);
  };
}

/** Of two literals, the one that leaves more open is read to suit the other. */
function openness({ isQuoted, number, duration, version }: Literal): number {
  if (isQuoted) return 0;
  const isPartial = version !== undefined && version.numbers.length < 3;
  return [number !== undefined, duration, version, isPartial].filter(Boolean).length;
}

const isMoreOpen = (a: Literal, b: Literal): boolean =>
  (openness(a) - openness(b) || suffixLength(b.version) - suffixLength(a.version)) > 0;

/** Compares two operands, each a value or a `Literal`. */
export function compare(operator: Comparison, a: unknown, b: unknown, budget: Budget): boolean {
  const valueA = plain(a);
  const valueB = plain(b);
  // Two numbers are read in no other way.
  if (typeof valueA === "number" && typeof valueB === "number") return compareValues(operator, valueA, valueB, budget);
  if (a instanceof Literal && (!(b instanceof Literal) || isMoreOpen(a, b))) {
    return literalComparison(MIRRORED[operator], a)(valueB, budget);
  }
  if (b instanceof Literal) return literalComparison(operator, b)(valueA, budget);
  return compareValues(operator, a, b, budget);
}

export function isIn(item: unknown, container: unknown, budget: Budget): boolean {
  if (Array.isArray(container)) {
    budget.charge(container.length);
    // Whether the list has the mark must not depend on what is before it.
    const removed = asRemoved(item, budget);
    if (removed && container.some((one) => one instanceof Literal && isAskedFor(removed, one.spelling))) return true;
    return container.some((element) => compare("==", item, element ?? null, budget));
  }
  if (container === null) return false;
  if (!isMap(container)) {
    const hint = typeof container === "string" ? "to look inside text, use `contains`" : undefined;
    throw typeError(worded`\`in\` looks in a list or a map, not in ${describe(container)}`, hint);
  }
  refuseRemoved(item, budget);
  const key = item instanceof Literal ? item.spelling : item;
  if (typeof key !== "string") return isIn(item, Object.keys(container), budget);
  budget.scanText(key.length);
  if (Object.hasOwn(container, key)) return true;
  // A redactor hides keys too.
  if (Object.hasOwn(container, HIDDEN)) refuseRemoved(HIDDEN, budget);
  return false;
}
