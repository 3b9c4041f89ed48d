import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import isAbove from "semver/ranges/gtr.js";
import minVersion from "semver/ranges/min-version.js";
import validRange from "semver/ranges/valid.js";

/**
 * For two `version`s of one chart, which Helm reads as SemVer: `1.2.0-1` is below `1.2.0`. Either may be a range, or
 * empty for the latest. Null if the answer depends on which versions the repository has.
 */
export function isDowngrade(before: string, after: string): boolean | null {
  if (before === after || after === "") return false;
  if (valid(before) && valid(after)) return compare(after, before) < 0;
  const [oldLeast, least] = [before, after].map((range) => (validRange(range) === null ? null : minVersion(range)));
  if (!oldLeast || !least) return null;
  if (isAbove(oldLeast, after)) return true;
  return isAbove(least, before) || least.version === valid(before) ? false : null;
}
