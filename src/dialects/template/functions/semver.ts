import { shown, worded } from "../../../base/diagnostics/wording.js";
import { memoize } from "../../../base/values/memo.js";
import { renderError } from "../errors.js";
import { IDENTIFIERS, parseSemver, requireSemver, type Semver } from "../values/semver.js";
import { templateFunction, type TemplateFunction } from "./define.js";

export interface Term {
  readonly operator: string;
  /** With zeros for the numbers that are absent or wild. */
  readonly bound: Semver;
  /** How many numbers come before the first that is absent or wild. */
  readonly given: number;
  readonly hasWildcard: boolean;
}

/** What differs between the versions of Sprig. */
interface ConstraintRules {
  /** A pattern for what joins two terms that both must hold. */
  readonly separator: string;
  satisfies(version: Semver, terms: readonly Term[]): boolean;
}

const LOOSE_VERSION = String.raw`v?[\dxX*]+(?:\.[\dxX*]+){0,2}(?:-${IDENTIFIERS})?(?:\+${IDENTIFIERS})?`;
const SPACE = String.raw`[\t\n\f\r ]`;
const HYPHEN_RANGE = new RegExp(` ?(${LOOSE_VERSION}) - (${LOOSE_VERSION}) ?`, "g");
const TERM = String.raw`(!=|>=|=>|<=|=<|~>|[=><~^]|) ?(${LOOSE_VERSION})`;
export const COMMA = " ?, ?(?=.)";
const LONGEST_CONSTRAINT = 1024;

function parseTerm(operator: string, written: string): Term | undefined {
  const [, numbers = "", prerelease = ""] = /^v?([^+-]+)([^+]*)/.exec(written)!;
  const parts = numbers.split(".");
  const wild = parts.findIndex((part) => /^[xX*]$/.test(part));
  const given = wild < 0 ? parts.length : wild;
  const bound = parseSemver((parts.slice(0, given).join(".") || "0") + prerelease);
  return bound && { operator, bound, given, hasWildcard: wild >= 0 };
}

function parseGroup(text: string, termPattern: RegExp): Term[] | undefined {
  const terms: Term[] = [];
  termPattern.lastIndex = text.startsWith(" ") ? 1 : 0;
  do {
    const match = termPattern.exec(text);
    const term = match && parseTerm(match[1]!, match[2]!);
    if (!term) return undefined;
    terms.push(term);
  } while (termPattern.lastIndex < text.length);
  return terms;
}

/** Groups of which one must hold, each of terms that all must hold. */
function parseConstraint(text: string, termPattern: RegExp): Term[][] {
  const spaced = text.length <= LONGEST_CONSTRAINT ? text.replace(new RegExp(`${SPACE}+`, "g"), " ") : "";
  const groups = spaced
    .replace(HYPHEN_RANGE, ">= $1, <= $2 ")
    .split("||")
    .map((group) => parseGroup(group, termPattern));
  if (groups.every((group) => group !== undefined)) return groups;
  throw renderError(
    worded`${shown(text)} is not a version constraint`,
    "the constraint comes first, and looks like `>=1.27.0-0`, `~1.28`, `1.26 - 1.29` or `>=1.26, <1.29 || 2.x`",
  );
}

function holds({ operator, bound, given }: Term, version: Semver): boolean {
  const order = version.compare(bound);
  const sharesFirst = (count: number): boolean => version.compareNumbers(bound, count) === 0;
  const isPartial = given === 1 || given === 2;
  switch (operator) {
    case ">=":
    case "=>":
      return order >= 0;
    case "<":
      return order < 0;
    case ">":
      return (isPartial ? version.compareNumbers(bound, given) : order) > 0;
    case "<=":
    case "=<":
      return (given === 3 ? order : version.compareNumbers(bound, given || 2)) <= 0;
    case "!=":
      return isPartial ? !sharesFirst(given) || (given === 2 && version.prerelease !== bound.prerelease) : order !== 0;
    case "^": {
      const firstNonZero = bound.numbers.findIndex((number) => number > 0n);
      return order >= 0 && sharesFirst(firstNonZero < 0 ? given || 3 : firstNonZero + 1);
    }
    default: {
      if (given === 3 && !operator.startsWith("~")) return order === 0;
      const takesAll = !isPartial && bound.numbers.every((number) => number === 0n);
      return order >= 0 && (takesAll || sharesFirst(Math.min(given, 2)));
    }
  }
}

function satisfiesAll(version: Semver, terms: readonly Term[]): boolean {
  if (version.prerelease && !terms.some(({ bound }) => bound.prerelease)) return false;
  return terms.every((term) => holds(term, version));
}

export function semverCompare({ separator, satisfies }: ConstraintRules): TemplateFunction {
  const termPattern = new RegExp(`${TERM}(?:${separator}| ?$)`, "y");
  const parse = memoize(256, (text) => parseConstraint(text, termPattern));
  return templateFunction(
    "semverCompare",
    ["constraint:string", "version:string"],
    "Whether the version fits. One with a `-suffix` fits only a constraint that has one too: write `>=1.27-0`.",
    (constraint, text, budget) => {
      // The search for `A - B` may start at every character.
      const searchSteps = (Math.min(constraint.length, LONGEST_CONSTRAINT) ** 2) >> 3;
      budget.charge(searchSteps + 8 * (constraint.length + text.length));
      const groups = parse(constraint);
      const version = requireSemver(text);
      return groups.some((terms) => satisfies(version, terms));
    },
  );
}

export const SEMVER_FUNCTIONS: readonly TemplateFunction[] = [
  semverCompare({ separator: `${COMMA}| `, satisfies: satisfiesAll }),
  templateFunction(
    "semver",
    ["version:string"],
    "A version, with `.Major`, `.Minor`, `.Patch`, `.Prerelease`, `.Metadata`, `.Original`, `.Compare`, `.LessThan`, `.IncMinor` and their kin.",
    (text, budget) => {
      budget.charge(16 + text.length);
      return requireSemver(text);
    },
  ),
];
