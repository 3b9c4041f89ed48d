// The order of Go's libraries for SemVer. The `semver` package takes numbers past 2^53 as equal, and no long text.
import { compareBigInts } from "../../base/values/number.js";
import { compareText } from "../../base/values/text.js";
import { fitsUint64 } from "./numbers.js";

function compareIdentifiers(a: string | undefined, b: string | undefined): number {
  if (a === undefined || b === undefined) return a === undefined ? -1 : 1;
  const [aIsNumber, bIsNumber] = [a, b].map(
    (text) => /^\d+$/.test(text) && text.length <= 20 && fitsUint64(BigInt(text)),
  );
  if (aIsNumber !== bIsNumber) return aIsNumber ? -1 : 1;
  return aIsNumber ? compareBigInts(BigInt(a), BigInt(b)) : Math.sign(compareText(a, b));
}

export function comparePrereleases(a: string, b: string): number {
  if (a === b) return 0;
  if (a === "" || b === "") return a === "" ? 1 : -1;
  const [ours, theirs] = [a.split("."), b.split(".")];
  let at = 0;
  while (ours[at] === theirs[at]) at++;
  return compareIdentifiers(ours[at], theirs[at]);
}
