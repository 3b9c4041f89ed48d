import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { COMPARISONS, holds } from "../base/values/arbitraries.js";
import { cases, evaluate, fails } from "./support.js";

const NO_ORDER = fails("ambiguous", "no order");

cases([
  [". < 1.34.3-gke.1318", "v1.34.3-gke.999", true],
  [". < 1.34.3-gke.1318", "v1.34.2-eks-a5565ad", true],
  [". < 1.34.3-gke.1318", "v1.34.3-rc.1", true],
  [". < 1.34.3-gke.1318", "v1.34.3-eks-a5565ad", NO_ORDER],
  [". < 1.34.3-gke.1318", "v1.34.3-gke", NO_ORDER],
  [". < 1.34.3-gke.1318", "v1.34.3", NO_ORDER],
  [". < 1.34.3-gke.1318", "1.34.x", fails("ambiguous", "several versions")],
  [". < 1.34.3-gke.1318", "1.33.x", true],
  [". != 1.34.3-gke.1318", "v1.34.3", true],
  [". == 5.15.0-100", "5.15.0-100-generic", true],
  [". < 5.15.0-100-generic", "5.15.0-91", true],
  [". < '4.18.0-513.11'", "4.18.0-513.9.1.el8_9", true],
  [". < 1.30.0-rc.1+k3s2", "v1.30.0-rc.1+k3s1", true],
  [". > v15.4-2", "15.4.1-1", true],
  [". < 1.2.3-99999999999999999999", "1.2.3-99999999999999999998", true],
  [". in [1.30.6+k3s2, 1.31]", "v1.30.6+k3s1", false],
  [". 1.34.3-gke.5 - 1.34.3-gke.9", "1.34.3-gke.10", false],
  [". ~1.34.3-gke.5", "1.34.3-gke.4", false],
  [". v1.30.6+k3s2+", "v1.30.6+k3s1", false],
  ["semverCompare('>= 1.34.3-gke.5 || >= 1.34.3-eks.2')", "1.34.3-eks.3", true],
  ["semverCompare('>= 1.34.3-gke.5 || >= 1.34.3-eks.2')", "1.34.3-eks.1", NO_ORDER],
  ["semverCompare('>= 1.34.3-gke.5, < 1.34')", "1.34.3-eks.1", false],
  ["version('1.34.3-gke.1318') > .", "v1.34.3-gke.999", true],
  ["version(.a) == version(.b)", { a: "1.2.3-gke.1", b: "1.2.3-gke.2" }, true],
  ["[1.2.3 == 1.2.3-gke.1, 1.2.3-gke.1 == 1.2.3, 1.2.3-gke.9 < 1.2.3-gke.10]", [true, true, true]],
  ["version(1.2.3-gke.1).parts", fails("type", "no field")],
]);

const stem = fc.constantFrom("", "gke", "k3s", "a_1b");
const part = fc.tuple(stem, fc.constantFrom("", 1, 2, 10)).filter((pieces) => pieces.join("") !== "");
const build = fc.record({
  patch: fc.nat(1),
  parts: fc.array(part, { minLength: 1, maxLength: 3 }),
  separator: fc.constantFrom("-", "+"),
});
const spell = ({ patch, parts, separator }) => `1.2.${patch}${parts.map((one) => separator + one.join("")).join("")}`;

function answer(expression, input) {
  const result = attempt(() => evaluate(expression, input));
  return result instanceof KwhenError ? result.code : result;
}

/** The sign of value - bound, or NaN. */
function orderOf(value, bound) {
  if (value.patch !== bound.patch) return value.patch - bound.patch;
  const at = bound.parts.findIndex((one, index) => one.join("") !== value.parts[index]?.join(""));
  if (at < 0) return 0;
  const [[stemA, a] = [], [stemB, b]] = [value.parts[at], bound.parts[at]];
  return stemA === stemB && a && b ? a - b : NaN;
}

test("every way to test a build gives the same answer", () => {
  const property = fc.property(build, build, fc.constantFrom(...COMPARISONS), (value, bound, operator) => {
    const order = orderOf(value, bound);
    const want = Number.isNaN(order) && /[<>]/.test(operator) ? "ambiguous" : holds(operator, order, 0);
    const [written, turned] = [spell(bound), operator.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"))];
    const ways = [
      `. ${operator} ${written}`,
      `${written} ${turned} .`,
      `version(.) ${operator} '${written}'`,
      `. ${operator} version('${written}')`,
      `semverCompare('${operator} ${written}')`,
    ];
    expect(ways.map((way) => answer(way, spell(value)))).toEqual(ways.map(() => want));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("sorting is the same from any order, and no test finds it falling", () => {
  const builds = fc.uniqueArray(build, {
    minLength: 2,
    maxLength: 6,
    selector: (one) => spell({ ...one, separator: "-" }),
  });
  const property = fc.property(builds, (all) => {
    const texts = all.map(spell);
    const sorted = evaluate("sort()", texts);
    expect(evaluate("[sort(), min(), max()]", texts.toReversed())).toEqual([sorted, sorted[0], sorted.at(-1)]);
    for (const [index, text] of sorted.entries()) {
      for (const earlier of sorted.slice(0, index)) expect(answer(`. < ${earlier}`, text)).not.toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
