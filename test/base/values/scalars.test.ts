import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeBase64 } from "../../../src/base/values/base64.js";
import { Duration, GO_UNITS, parseDuration } from "../../../src/base/values/duration.js";
import { formatFloat } from "../../../src/base/values/float.js";
import { parseImage } from "../../../src/base/values/image.js";
import {
  add,
  ceil,
  compareNumbers,
  divide,
  Exact,
  floor,
  fromFraction,
  isWhole,
  multiply,
  round,
  subtract,
  toDouble,
} from "../../../src/base/values/number.js";
import { parseQuantity } from "../../../src/base/values/quantity.js";
import { parseTime } from "../../../src/base/values/time.js";
import { failure } from "../../support/errors.js";

describe("quantities", () => {
  test.each([
    ["007", "7"],
    ["3Ki", "3072"],
    ["1.5Mi", "1572864"],
    ["7Ei", "8070450532247928832"],
    ["9007199254740993", "9007199254740993"],
    ["250m", "0.25"],
    ["-.5k", "-500"],
    ["+2E", "2000000000000000000"],
    ["2E3", "2000"],
    ["5n", "5e-9"],
  ])("%s is %s", (text, want) => expect(String(parseQuantity(text))).toBe(want));

  test.each([
    "",
    " 1",
    "1 ",
    "1K",
    "1ki",
    "1Xi",
    "1GB",
    "Gi",
    "0x10",
    "1_000",
    "1e",
    "1e999",
    "1%",
    "1.2.3",
    "9".repeat(101),
  ])("%j is none", (text) => expect(parseQuantity(text)).toBeUndefined());
});

describe("numbers", () => {
  const fraction = fc.tuple(fc.bigInt(-(10n ** 20n), 10n ** 20n), fc.bigInt(1n, 10n ** 6n));

  test("follow the laws of fractions", () => {
    const property = fc.property(fraction, fraction, ([p, q], [r, s]) => {
      const [a, b] = [fromFraction(p, q), fromFraction(r, s)];
      expect(add(a, b)).toEqual(fromFraction(p * s + r * q, q * s));
      expect(subtract(add(a, b), b)).toEqual(a);
      if (r !== 0n) expect(multiply(divide(a, b), b)).toEqual(a);
      expect(compareNumbers(a, b)).toBe(Math.sign(Number(p * s - r * q)));
      expect([compareNumbers(floor(a), a) <= 0, compareNumbers(ceil(a), a) >= 0, isWhole(round(a))]).toEqual([
        true,
        true,
        true,
      ]);
    });
    fc.assert(property);
  });

  test("are plain wherever that loses nothing", () => {
    expect([add(0.1, 0.2), multiply(1.1, 1.1), multiply(0, -1), round(0.49999999999999994)]).toEqual([0.3, 1.21, 0, 0]);
    expect(divide(1, 3)).toBeInstanceOf(Exact);
    expect(toDouble(divide(1, 3))).toBe(1 / 3);
    expect(String(add(Number.MAX_SAFE_INTEGER, 2))).toBe("9007199254740993");
  });

  test("must be finite", () => expect(failure(() => add(NaN, 1)).code).toBe("arithmetic"));

  test.each([
    [100000, "100000"],
    [1000000, "1e+06"],
    [0.00001, "1e-05"],
    [-0, "-0"],
    [-Infinity, "-Inf"],
    [NaN, "NaN"],
  ])("Go prints %d as %s", (value, want) => expect(formatFloat(value)).toBe(want));
});

describe("durations", () => {
  test.each([
    ["0", "0s"],
    ["999ns", "999ns"],
    ["1500us", "1.5ms"],
    ["1.5µs", "1.5µs"],
    ["-90.25s", "-1m30.25s"],
    ["1d1min", "24h1m0s"],
    ...["", "5", "1h 5m", "1w", "h", "1.2.3s"].map((text) => [text, undefined]),
  ])("%j is %s", (text, want) => expect(parseDuration(text)?.toString()).toBe(want));

  test("Go has no days", () => expect(parseDuration("1d", GO_UNITS)).toBeUndefined());

  test("read back as they print", () => {
    const property = fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n), (nanoseconds) => {
      expect(parseDuration(String(new Duration(nanoseconds))).nanoseconds).toBe(nanoseconds);
    });
    fc.assert(property);
  });
});

test.each([
  ["2024-02-29", "2024-02-29T00:00:00Z"],
  ["2025-01-01t00:30:00+01:00", "2024-12-31T23:30:00Z"],
  ["1969-12-31T23:59:50.1234567891z", "1969-12-31T23:59:50.123456789Z"],
  ...[
    "2025-02-29",
    "2025-13-01",
    "2025-01-01T24:00:00Z",
    "2025-01-01T10:00:00",
    "2025-01-01T10:00:00+25:00",
    "1 Jan 2025",
  ].map((text) => [text, undefined]),
])("the time %s is %s", (text, want) => expect(parseTime(text)?.toString()).toBe(want));

test.each([
  ["redis:7", ["docker.io", "library/redis", "7", null]],
  ["index.docker.io/acme/web", ["docker.io", "acme/web", "latest", null]],
  ["localhost/web", ["localhost", "web", "latest", null]],
  ["registry.example:5000/a/b@sha256:ab", ["registry.example:5000", "a/b", null, "sha256:ab"]],
  ["acme/web:1@sha256:ab", ["docker.io", "acme/web", "1", "sha256:ab"]],
  ...["", "a b", "a//b", "a:", "a:1:2"].map((text) => [text, undefined]),
])("the image %j", (text, want) => {
  const image = parseImage(text);
  expect(image && Object.values(image)).toEqual(want);
});

test("base64 holds UTF-8", () => expect(["w6k=", "w6k*"].map(decodeBase64)).toEqual(["é", undefined]));
