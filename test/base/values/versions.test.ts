import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRange, VersionRange } from "../../../src/base/values/range.js";
import { compareVersions, parseVersion } from "../../../src/base/values/version.js";
import { failure } from "../../support/errors.js";
import { COMPARISONS } from "./arbitraries.js";

test.each([
  ["v1", [1], ""],
  ["22.04", [22, 4], ""],
  ["1.2.3.4", [1, 2, 3, 4], ""],
  ["1.2-Beta2+build", [1, 2], "Beta2"],
  ["1.2.3-preview.1", [1, 2, 3], "preview.1"],
  ["1.2.3-prem", [1, 2, 3], ""],
  ["1.2.3-gke.1-rc.1", [1, 2, 3], ""],
  ["1.2.3+rc.1", [1, 2, 3], ""],
  ["1.2.3-0", [1, 2, 3], ""],
  ["1.6.20~ds1", [1, 6, 20], ""],
  ["1.7.0~rc.1", [1, 7, 0], "rc.1"],
  ["6.6.8_1", [6, 6, 8], ""],
  ["23.8.11.29.altinitystable", [23, 8, 11, 29], ""],
  ["11.8.6-MariaDB-5ubuntu0.1 from Ubuntu-log", [11, 8, 6], ""],
])("%s", (text, numbers, preRelease) => expect(parseVersion(text)).toMatchObject({ numbers, preRelease }));

test.each([
  "",
  "v",
  "V1.2",
  "1.",
  "1..2",
  "1-rc.1",
  "2025-01-01",
  "1.2.3 ",
  "1.x.2",
  "1.2a",
  "1.5 GB",
  "1.2.3-a\nb",
  "10.0.0.1:80",
  `1.${"9".repeat(20)}`,
])("%j is no version", (text) => expect(parseVersion(text)).toBeUndefined());

test("the order", () => {
  const rising = [
    "1.9.x",
    "1.10.0-alpha",
    "1.10.0-alpha.2",
    "1.10.0-alpha.10",
    "1.10.0-rc.1",
    "1.10",
    "1.10.0.1",
    "v2",
  ];
  const sorted = rising.toReversed().map(parseVersion).sort(compareVersions);
  expect(sorted.map(String)).toEqual(rising);
});

test.each([
  ["1.4", ["1.4.0-rc.1", "1.4.99"], ["1.5.0-alpha", "1.3.9"]],
  ["1.4.2", ["1.4.2-eks"], ["1.4.2-rc.1", "1.4.3"]],
  [">1.4, <=1.6", ["1.5.0", "1.6.9"], ["1.4.9", "1.7.0"]],
  [">= 1.4 && != 1.5", ["1.6.0"], ["1.5.1"]],
  ["=> 1.4 =< 1.5", ["1.5.1"], ["1.6.0"]],
  ["<1 || 3.x", ["0.9.0", "3.1.0"], ["1.0.0"]],
  ["1 - 2", ["2.9.0"], ["3.0.0"]],
  ["1.4.0-rc.1-1.5", ["1.4.0-rc.2"], ["1.4.0-beta"]],
  ["^0.0.3", ["0.0.3"], ["0.0.4"]],
  ["^0", ["0.9.0"], ["1.0.0"]],
  ["~1", ["1.9.0"], ["2.0.0"]],
  ["~> 1.4.2", ["1.4.9"], ["1.4.1", "1.5.0"]],
  ["< 1.4.0-0", ["1.3.9"], ["1.4.0-alpha"]],
  ["*", ["0.0.0-alpha"], []],
])("the range %s", (text, inside, outside) => {
  expect([...inside, ...outside].filter((version) => parseRange(text).includes(parseVersion(version)))).toEqual(inside);
});

test.each(["", "1.2 ||", ">=", ">= 1.2,", ">= 1.2 - 1.4", "1.2 and 1.4", "1-eks", "1.2 ".repeat(2000)])(
  "bad range %#",
  (text) => expect(failure(() => parseRange(text)).code).toBe("bad-range"),
);

test("ranges combine as sets do", () => {
  const version = fc.array(fc.nat(2), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("."));
  const range = fc.tuple(fc.constantFrom(...COMPARISONS, "^", "~"), version).map((parts) => parseRange(parts.join("")));
  const property = fc.property(
    fc.array(range, { maxLength: 4 }),
    fc.nat(4),
    version.map(parseVersion),
    (ranges, count, tried) => {
      const within = ranges.filter((one) => one.includes(tried)).length;
      expect(VersionRange.inAtLeast(count, ranges).includes(tried)).toBe(within >= count);
    },
  );
  fc.assert(property);
});
