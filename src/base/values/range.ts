import { KwhenError } from "../diagnostics/error.js";
import { quote, shown, worded, type Message } from "../diagnostics/wording.js";
import { isEquality, orderHolds, type Comparison } from "./comparison.js";
import { compareWithRule, partsOf, type SuffixPart } from "./suffix.js";
import {
  comparePoints,
  endOfSeries,
  LOWEST_PRE_RELEASE,
  notAVersion,
  parseVersion,
  undecidedSeries,
  Version,
  type VersionPoint,
} from "./version.js";

/** The gap just before or just after a point. */
export interface Cut {
  readonly point: VersionPoint;
  readonly after: boolean;
}

function compareCuts(a: Cut, b: Cut): number {
  return comparePoints(a.point, b.point) || Number(a.after) - Number(b.after);
}

/** A version that was spelled as a literal is: with fewer than three numbers, it stands for its whole series. */
export class Bound extends Version {}

/** A version whose vendor's suffix a rule spells, so that it counts. */
export class Build extends Version {
  readonly parts: readonly SuffixPart[] = partsOf(this);
}

/** Whether a version is in a range. If that cannot be told, the bound that its suffix has no order against. */
type Answer = boolean | Build;

/** The bounds of a range that spell a suffix, and what it answers for other builds of their releases. */
interface BuildTest {
  readonly bounds: readonly Build[];
  answer(version: Version): Answer;
}

/** A set of versions: going up the order, each cut switches between inside and outside. */
export class VersionRange {
  readonly startsInside: boolean;
  readonly cuts: readonly Cut[];
  /** For these releases the cuts do not count. */
  readonly builds: BuildTest | undefined;

  constructor(startsInside: boolean, cuts: readonly Cut[] = [], builds?: BuildTest) {
    this.startsInside = startsInside;
    this.cuts = cuts;
    this.builds = builds;
  }

  /** The versions that are in at least `count` of the ranges. */
  static inAtLeast(count: number, ranges: readonly VersionRange[]): VersionRange {
    const crossings = ranges
      .flatMap(({ startsInside, cuts }) =>
        cuts.map((cut, index) => ({ cut, enters: startsInside === (index % 2 === 1) })),
      )
      .sort((a, b) => compareCuts(a.cut, b.cut));
    let depth = ranges.filter((range) => range.startsInside).length;
    const startsInside = depth >= count;
    const cuts: Cut[] = [];
    for (const [index, { cut, enters }] of crossings.entries()) {
      depth += enters ? 1 : -1;
      const next = crossings[index + 1];
      if (next && compareCuts(cut, next.cut) === 0) continue;
      const wasInside = startsInside === (cuts.length % 2 === 0);
      if (depth >= count !== wasInside) cuts.push(cut);
    }
    const bounds = ranges.flatMap(({ builds }) => builds?.bounds ?? []);
    const answer = (version: Version): Answer => {
      const answers = ranges.map((range) => range.answer(version));
      if (answers.filter(Boolean).length < count) return false;
      return answers.filter((one) => one === true).length >= count || answers.find((one) => one instanceof Build)!;
    };
    return new VersionRange(startsInside, cuts, bounds.length > 0 ? { bounds, answer } : undefined);
  }

  includes(version: Version): boolean {
    if (version.isLabel) throw notAVersion(shown(version.spelling));
    const answer = this.answer(version);
    if (typeof answer === "boolean") return answer;
    throw new KwhenError("ambiguous", `${version} has no order against ${answer}: their suffixes are not alike`, {
      hint: `test for the vendor first, or compare with ${answer.numbers.join(".")} alone`,
    });
  }

  private answer(version: Version): Answer {
    const { builds } = this;
    if (builds && version.isSeries) {
      if (builds.bounds.some((bound) => comparisonRange("==", version).includes(bound))) throw undecidedSeries(version);
    } else if (builds?.bounds.some((bound) => comparePoints(bound, version) === 0)) return builds.answer(version);
    let passed = 0;
    for (const { point, after } of this.cuts) {
      const order = comparePoints(version, point);
      if (order < 0 || (order === 0 && after)) {
        if (version.isSeries && comparePoints(point, endOfSeries(version.numbers)) < 0) throw undecidedSeries(version);
        break;
      }
      passed++;
    }
    return this.startsInside === (passed % 2 === 0);
  }
}

/** A version as a rule writes it, where `-0` is the lowest pre-release and no vendor's suffix. */
export function parseBound(text: string): Version | undefined {
  const version = parseVersion(text);
  if (!version?.suffix) return version;
  const { numbers, preRelease, suffix } = version;
  if (suffix === "-0") return new Version(text, numbers, LOWEST_PRE_RELEASE);
  return /\w/.test(suffix) ? new Build(text, numbers, preRelease, suffix) : version;
}

/** The two ends of what a bound stands for: a partial version with no suffix is its whole series. */
function extent(bound: Version, partialIsSeries = true): [first: Cut, last: Cut] {
  const { numbers, preRelease, isSeries } = bound;
  if (!isSeries && (numbers.length >= 3 || preRelease || bound instanceof Build || !partialIsSeries)) {
    return [
      { point: bound, after: false },
      { point: bound, after: true },
    ];
  }
  return [
    { point: { numbers, preRelease: LOWEST_PRE_RELEASE }, after: false },
    { point: endOfSeries(numbers), after: false },
  ];
}

function buildTest(operator: Comparison, bound: Build): BuildTest {
  const answer = (version: Version): Answer => {
    const order = compareWithRule(partsOf(version), bound.parts);
    return Number.isNaN(order) && !isEquality(operator) ? bound : orderHolds(operator, order);
  };
  return { bounds: [bound], answer };
}

/** The versions `v` for which `v operator bound` holds. */
export function comparisonRange(operator: Comparison, bound: Version, partialIsSeries = true): VersionRange {
  const [first, last] = extent(bound, partialIsSeries);
  const cuts = { "==": [first, last], "!=": [first, last], "<": [first], ">=": [first], "<=": [last], ">": [last] };
  const builds = bound instanceof Build ? buildTest(operator, bound) : undefined;
  return new VersionRange(operator === "!=" || operator.startsWith("<"), cuts[operator], builds);
}

/** From the bound, for as long as its first `fixed` numbers stay the same. */
function compatibleRange(bound: Version, fixed: number): VersionRange {
  const end = { point: endOfSeries(bound.numbers.slice(0, fixed)), after: false };
  return VersionRange.inAtLeast(2, [comparisonRange(">=", bound), new VersionRange(true, [end])]);
}

const NUMBERS = String.raw`v?\d+(?:\.\d+)*(?:\.[xX*])*`;
const DOTTED = String.raw`v?\d+\.[\dxX*]`;
// A hyphen before a dotted version means "to", so a suffix stops there.
const BOUND = String.raw`${NUMBERS}(?:(?!-${DOTTED})[-+][A-Za-z\d][\w.]*)*`;
const TO = String.raw`\s+-\s+|\s*-\s*(?=${DOTTED})`;

/** What may follow a name in an expression: `1.23 - 1.25`, `1.23.x`, `^1.23`, `~1.23.4`, `v1.17+`. */
export const BARE_RANGE = String.raw`(?:\^|~>?)\s*${BOUND}|${BOUND}(?:(?:${TO})${BOUND}|\+)?`;

const TERM = new RegExp(
  String.raw`\s*(?:(${BOUND})(?:(?:${TO})(${BOUND})|(\+))|(===?|!==?|<=|>=|=>|=<|~>|[=!<>~^])?\s*(${BOUND})|[xX*])` +
    String.raw`(?:\s*(?:,|&&)(?=\s*\S)|\s+|$)`,
  "y",
);

const OPERATORS: Record<string, Comparison> = {
  "=": "==",
  "===": "==",
  "!": "!=",
  "!==": "!=",
  "=>": ">=",
  "=<": "<=",
};

function badRange(text: string, reason: Message): KwhenError {
  return new KwhenError("bad-range", worded`${shown(text)} is not a version range: ${reason}`, {
    hint: "write it like `>= 1.22 < 1.26`, `1.23 - 1.25`, `1.23.x` or `^1.23`, with `||` between alternatives",
  });
}

function termRange([, from, to, plus, operator = "==", single]: RegExpExecArray, text: string): VersionRange {
  const bound = (spelling: string): Version => {
    const version = parseBound(spelling);
    if (!version) throw badRange(text, worded`${shown(text, quote(spelling))} is no version`);
    return version;
  };
  if (plus) return comparisonRange(">=", bound(from!));
  if (to) return VersionRange.inAtLeast(2, [comparisonRange(">=", bound(from!)), comparisonRange("<=", bound(to))]);
  if (!single) return new VersionRange(true);
  const version = bound(single);
  if (operator.startsWith("~")) return compatibleRange(version, 2);
  if (operator === "^") return compatibleRange(version, version.numbers.findIndex((part) => part > 0) + 1 || 3);
  return comparisonRange(OPERATORS[operator] ?? (operator as Comparison), version);
}

const LONGEST_RANGE = 4096;

/** Terms joined by a space or `,` for "and", and by `||` for "or". */
export function parseRange(text: string): VersionRange {
  if (text.length > LONGEST_RANGE) throw badRange(text, `it is longer than the limit of ${LONGEST_RANGE} characters`);
  const alternatives = text.split("||").map((alternative) => {
    const terms = alternative.trim().replaceAll(/\s+/g, " ");
    if (!terms) throw badRange(text, "a version is missing");
    const ranges: VersionRange[] = [];
    for (let at = 0; at < terms.length; at = TERM.lastIndex) {
      TERM.lastIndex = at;
      const match = TERM.exec(terms);
      if (!match) throw badRange(text, worded`${shown(text, quote(terms.slice(at).trim()))} cannot be read`);
      ranges.push(termRange(match, text));
    }
    return VersionRange.inAtLeast(ranges.length, ranges);
  });
  return VersionRange.inAtLeast(1, alternatives);
}
