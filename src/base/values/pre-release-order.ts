// In a file of its own, which the command loads only when two pre-releases meet.
import compare from "semver/functions/compare.js";

/** SemVer has room for three numbers only, so it is asked about the pre-release alone. */
export function comparePreReleases(a: string, b: string): number {
  return compare(`0.0.0-${a}`, `0.0.0-${b}`, { loose: true });
}
