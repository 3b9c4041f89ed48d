// In a file of its own, which the command loads only when two pre-releases meet.
import SemVer from "semver/classes/semver.js";
import { perObject } from "./memo.js";

interface PreRelease {
  readonly preRelease: string;
}

/** SemVer has room for three numbers only, so it is asked about the pre-release alone. */
const parsed = perObject(({ preRelease }: PreRelease) => new SemVer(`0.0.0-${preRelease}`, { loose: true }));

export function comparePreReleases(a: PreRelease, b: PreRelease): number {
  return parsed(a).comparePre(parsed(b));
}
