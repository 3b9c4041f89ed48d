// Texts that might say a condition on one version as a range that Troubleshoot reads. The prover picks among them.
import { nextNumbers } from "../../../base/values/version.js";
import { padVersion } from "../../../tools/troubleshoot/shorthands/families.js";

const NUMBERS = /\d{1,9}(?:\.\d{1,9}){0,2}/g;

const release = (numbers: readonly number[]): string => padVersion(numbers.join("."));

/** The releases at which the condition may change its answer, rising: each that it names, and the ends of its series. */
function turningPoints(when: string): string[] {
  const points = Array.from(when.matchAll(NUMBERS), ([text]) => text.split(".").map(Number)).flatMap((numbers) => [
    release(numbers),
    ...numbers.map((_, index) => release(nextNumbers(numbers.slice(0, index + 1)))),
  ]);
  return [...new Set(["0.0.0", ...points])].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** The stretches of releases for which it holds. */
function asIntervals(when: string, holdsFor: (version: string) => boolean): string {
  const intervals: string[][] = [];
  let isInside = false;
  for (const point of turningPoints(when)) {
    if (holdsFor(point) === isInside) continue;
    isInside = !isInside;
    if (isInside) intervals.push(point === "0.0.0" ? [] : [`>= ${point}`]);
    else intervals.at(-1)!.push(`< ${point}`);
  }
  return intervals.map((bounds) => bounds.join(" ")).join(" || ");
}

/** Those that keep most of what was written come first. `subject` is the name of the version in the language. */
export function versionSpellings(when: string, subject: string, holdsFor: (version: string) => boolean): string[] {
  const range = when
    .split(/\s+/)
    .filter((word) => ![subject, ".", "and", "&&"].includes(word))
    .map((word) => (word === "or" ? "||" : word))
    .join(" ")
    .replaceAll(/, ?/g, " ")
    .replaceAll(/(?<![\w.+-])v(?=\d)/g, "")
    .replaceAll(/(?:\.[xX*])+/g, ".x")
    .trim();
  const filled = (fill: (short: string) => string): string =>
    range.replaceAll(/(?<![\w.+-])\d+(?:\.\d+)?(?![\w.+-])/g, fill);
  return [range, filled(padVersion), filled((short) => `${short}.x`), asIntervals(when, holdsFor)];
}
