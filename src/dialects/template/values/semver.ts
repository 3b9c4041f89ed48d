// Versions as Masterminds/semver has them. The language's own versions follow other rules, above all for suffixes.
import { shown, worded } from "../../../base/diagnostics/wording.js";
import { compareBigInts } from "../../../base/values/number.js";
import { comparePreReleases } from "../../../base/values/pre-release-order.js";
import { fitsUint64 } from "../../go/numbers.js";
import { renderError } from "../errors.js";
import { templateFunction } from "../functions/define.js";
import { describe, goInt, GoStruct, type Value } from "./types.js";

export const IDENTIFIERS = String.raw`[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*`;
const VERSION = new RegExp(String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:-(${IDENTIFIERS}))?(?:\+(${IDENTIFIERS}))?$`);
const LEADING_ZERO = /(?:^|\.)0\d+(?:\.|$)/;
const LONGEST_VERSION = 1024;

type Numbers = readonly [major: bigint, minor: bigint, patch: bigint];

const COMPARISONS = new Map<string, (order: number) => Value>([
  ["Compare", (order) => goInt(order)],
  ["Equal", (order) => order === 0],
  ["LessThan", (order) => order < 0],
  ["LessThanEqual", (order) => order <= 0],
  ["GreaterThan", (order) => order > 0],
  ["GreaterThanEqual", (order) => order >= 0],
]);

const NUMBER_NAMES = ["Major", "Minor", "Patch"];

export class Semver extends GoStruct {
  readonly numbers: Numbers;
  readonly prerelease: string;
  private readonly metadata: string;
  /** Undefined for the result of a method such as `IncMinor`. In Go that is no pointer, and so has fewer methods. */
  private readonly original: string | undefined;

  constructor(numbers: Numbers, prerelease: string, metadata: string, original?: string) {
    super();
    this.numbers = numbers;
    this.prerelease = prerelease;
    this.metadata = metadata;
    this.original = original;
  }

  get typeName(): string {
    return this.original === undefined ? "semver.Version" : "*semver.Version";
  }

  /** The order of the first `count` numbers alone. */
  compareNumbers(other: Semver, count: number): number {
    for (let at = 0; at < count; at++) {
      if (this.numbers[at] !== other.numbers[at]) return compareBigInts(this.numbers[at]!, other.numbers[at]!);
    }
    return 0;
  }

  compare(other: Semver): number {
    return this.compareNumbers(other, 3) || comparePreReleases(this.prerelease, other.prerelease);
  }

  override string(): string {
    return this.numbers.join(".") + (this.prerelease && `-${this.prerelease}`) + (this.metadata && `+${this.metadata}`);
  }

  override json(): string {
    return this.string();
  }

  fieldNames(): readonly string[] {
    return [...NUMBER_NAMES, "Prerelease", "Metadata", ...(this.original === undefined ? [] : ["Original"])];
  }

  field(name: string): unknown {
    const [major, minor, patch] = this.numbers;
    if (NUMBER_NAMES.includes(name)) return goInt(this.numbers[NUMBER_NAMES.indexOf(name)]!, "uint64");
    switch (name) {
      case "Prerelease":
        return this.prerelease;
      case "Metadata":
        return this.metadata;
      case "Original":
        return this.original;
      case "IncMajor":
        return this.changed([major + 1n, 0n, 0n]);
      case "IncMinor":
        return this.changed([major, minor + 1n, 0n]);
      case "IncPatch":
        return this.changed([major, minor, this.prerelease ? patch : patch + 1n]);
      case "SetPrerelease":
        return templateFunction(name, ["text:string"], "", (text) => this.changed(this.numbers, text, this.metadata));
      case "SetMetadata":
        return templateFunction(name, ["text:string"], "", (text) => this.changed(this.numbers, this.prerelease, text));
      default:
        return this.comparison(name);
    }
  }

  private changed(numbers: Numbers, prerelease = "", metadata = ""): Semver {
    const version = new Semver(numbers, prerelease, metadata);
    if (requireSemver(version.string()).prerelease === prerelease) return version;
    throw renderError(worded`${shown(prerelease)} is not a valid pre-release`);
  }

  private comparison(name: string): unknown {
    const holds = COMPARISONS.get(name);
    if (!holds || this.original === undefined) return undefined;
    return templateFunction(name, ["version:any"], "", (other) => {
      if (other instanceof Semver && other.original !== undefined) return holds(this.compare(other));
      throw renderError(`\`${name}\` needs a version, not ${describe(other)}`, "make one from text with `semver`");
    });
  }
}

export function parseSemver(text: string): Semver | undefined {
  const match = text.length <= LONGEST_VERSION && VERSION.exec(text);
  if (!match) return undefined;
  const [, major = "", minor = "0", patch = "0", prerelease = "", metadata = ""] = match;
  const numbers = [BigInt(major), BigInt(minor), BigInt(patch)] as const;
  if (!numbers.every(fitsUint64) || LEADING_ZERO.test(prerelease)) return undefined;
  return new Semver(numbers, prerelease, metadata, text);
}

export function requireSemver(text: string): Semver {
  const version = parseSemver(text);
  if (version) return version;
  const hint = "a version looks like `1.29`, `v1.29.4` or `1.29.4-rc.1+build`";
  throw renderError(worded`${shown(text)} is not a semantic version`, hint);
}
