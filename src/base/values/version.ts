import { KwhenError } from "../diagnostics/error.js";
import { shown, worded, type Message } from "../diagnostics/wording.js";
import { comparePreReleases } from "./pre-release-order.js";
import { Scalar } from "./scalar.js";

/** A place in the order of versions. Missing numbers are zeros. */
export interface VersionPoint {
  readonly numbers: readonly number[];
  /** Empty for a release. */
  readonly preRelease: string;
}

/** SemVer puts nothing below the pre-release `0`. */
export const LOWEST_PRE_RELEASE = "0";

export class Version extends Scalar implements VersionPoint {
  readonly spelling: string;
  /** The numbers as written, up to the first `x`. None for a label such as `latest`. */
  readonly numbers: readonly number[];
  readonly preRelease: string;
  /** What marks a vendor's build of the release, such as `-gke.100`. Empty if there is none. */
  readonly suffix: string;
  /** Written with an `x`, as in `1.27.x`. */
  readonly isSeries: boolean;

  constructor(spelling: string, numbers: readonly number[], preRelease = "", suffix = "", isSeries = false) {
    super();
    this.spelling = spelling;
    this.numbers = numbers;
    this.preRelease = preRelease;
    this.suffix = suffix;
    this.isSeries = isSeries;
  }

  /**
   * The version of something installed, so whatever follows its numbers is a suffix. With a label such as `latest` it is
   * there, but has no place in the order.
   */
  static installed(text: string): Version {
    return parseWithSuffix(text, ANY_SUFFIX) ?? new Version(text, []);
  }

  get kind(): "version" {
    return "version";
  }

  get isLabel(): boolean {
    return this.numbers.length === 0;
  }

  toJSON(): string {
    return this.spelling;
  }

  toString(): string {
    return this.spelling;
  }
}

const LONGEST_VERSION = 200;
const WILDCARDS = /^(?:\.[xX*])+$/;
/** In text that may be anything, a letter or a blank after the numbers starts no suffix: `1.5Gi` is no version. */
const SUFFIX = /^(?:[-+~_]|\.(?![xX]\b)[A-Za-z]).*$/;
const ANY_SUFFIX = /^(?!\.[xX*]).*$/;
const PRE_RELEASE = /^[-~_.]?((?:alpha|beta|rc|preview|pre|dev|snapshot|nightly|canary)(?![a-z])[^+]*)/i;

const isDigitAt = (text: string, at: number): boolean =>
  at < text.length && text.charCodeAt(at) >= 48 && text.charCodeAt(at) <= 57;

/** An optional `v`, numbers joined by dots, and then `x`s or a suffix. Undefined for any other text. */
export function parseVersion(text: string): Version | undefined {
  return parseWithSuffix(text, SUFFIX);
}

function parseWithSuffix(text: string, suffixes: RegExp): Version | undefined {
  let at = text.startsWith("v") ? 1 : 0;
  if (text.length > LONGEST_VERSION || !isDigitAt(text, at)) return undefined;
  const numbers: number[] = [];
  for (;;) {
    let number = 0;
    while (isDigitAt(text, at)) number = number * 10 + text.charCodeAt(at++) - 48;
    if (number > Number.MAX_SAFE_INTEGER) return undefined;
    numbers.push(number);
    if (!isDigitAt(text, at + 1) || text[at] !== ".") break;
    at++;
  }
  if (at === text.length) return new Version(text, numbers);

  const rest = text.slice(at);
  if (WILDCARDS.test(rest)) return new Version(text, numbers, "", "", true);
  if (numbers.length < 2 || !suffixes.test(rest)) return undefined;
  const preRelease = PRE_RELEASE.exec(rest);
  if (!preRelease) return new Version(text, numbers, "", rest);
  return new Version(text, numbers, preRelease[1]!.match(/[a-z\d-]+/gi)!.join("."), rest.slice(preRelease[0].length));
}

export function notAVersion(what: Message): KwhenError {
  return new KwhenError("type", worded`${what} is not a version`, {
    hint: "a version is text such as `1.29.3` or `v1.29`; test for other values first",
  });
}

export function comparePoints(a: VersionPoint, b: VersionPoint): number {
  for (let index = 0; index < a.numbers.length || index < b.numbers.length; index++) {
    const difference = (a.numbers[index] ?? 0) - (b.numbers[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return comparePreReleases(a.preRelease, b.preRelease);
}

/** 1.28 for 1.27, and 1.27.4 for 1.27.3. */
export function nextNumbers(numbers: readonly number[]): number[] {
  return numbers.with(-1, numbers.at(-1)! + 1);
}

/** The first point after all versions that start with `numbers`. */
export function endOfSeries(numbers: readonly number[]): VersionPoint {
  return { numbers: nextNumbers(numbers), preRelease: LOWEST_PRE_RELEASE };
}

export function undecidedSeries(series: Version): KwhenError {
  return new KwhenError("ambiguous", `${series} stands for several versions, and they do not all give one answer`, {
    hint: `compare it with a whole series, such as ${series.numbers.join(".")}, or use the exact version`,
  });
}

/** Orders two values, whatever their suffixes. A series has no order against a version inside it. */
export function compareVersions(a: Version, b: Version): number {
  const order = comparePoints(a, b);
  const [low, high] = order < 0 || (order === 0 && a.isSeries) ? [a, b] : [b, a];
  for (const version of [a, b]) if (version.isLabel) throw notAVersion(shown(version.spelling));
  if (low.isSeries && comparePoints(endOfSeries(low.numbers), high) > 0) throw undecidedSeries(low);
  return order;
}
