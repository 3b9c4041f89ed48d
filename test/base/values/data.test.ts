import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { copyData, dig, digList } from "../../../src/base/values/data.js";
import { parseDuration } from "../../../src/base/values/duration.js";
import { dataKey, sameData } from "../../../src/base/values/identity.js";
import { writeJson } from "../../../src/base/values/json.js";
import { memoize } from "../../../src/base/values/memo.js";
import { hideSecretsInText } from "../../../src/base/secrets/secrets-in-text.js";
import { secretKeysOf } from "../../../src/base/secrets/secrets-in-data.js";
import { parseSelector, readSelector, selects } from "../../../src/base/values/selector.js";
import { compareText } from "../../../src/base/values/text.js";
import { failure } from "../../support/errors.js";

test("only own keys are fields", () => {
  const data = JSON.parse('{"__proto__": {"a": [1]}}');
  expect([dig(data, "__proto__", "a"), dig(data, "constructor"), dig([1], "length")]).toEqual([
    [1],
    undefined,
    undefined,
  ]);
  expect(digList(data, "b")).toEqual([]);
  expect(JSON.stringify(copyData(data))).toBe(JSON.stringify(data));
});

test("a copy shares nothing but scalars", () => {
  const data = { list: [parseDuration("1s")] };
  expect(copyData(data).list).not.toBe(data.list);
  expect(copyData(data).list[0]).toBe(data.list[0]);
});

test("text is ordered as its UTF-8 is", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a\uffff😀😁"), maxLength: 3 });
  fc.assert(fc.property(text, text, (a, b) => Math.sign(compareText(a, b)) === Buffer.from(a).compare(Buffer.from(b))));
});

test("keys are equal just when the data is", () => {
  const values = [
    1,
    "1",
    null,
    "null",
    [],
    {},
    [1],
    ["1"],
    [[1]],
    { a: 1, b: 2 },
    { b: 2, a: 1 },
    { a: null },
    { b: null },
    "1s",
    parseDuration("1s"),
    parseDuration("1000ms"),
  ];
  for (const a of values) for (const b of values) expect(sameData(a, b)).toBe(dataKey(a) === dataKey(b));
  expect(new Set(values.map((value) => dataKey(value))).size).toBe(values.length - 2);
});

test("JSON is written as JSON.stringify writes it", () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    expect([writeJson(value), writeJson(value, { pretty: true })]).toEqual([
      JSON.stringify(value),
      JSON.stringify(value, null, 2),
    ]);
  });
  fc.assert(property);
});

test("a memo forgets its oldest answer", () => {
  const compute = vi.fn((text) => ({ text }));
  const remembered = memoize(2, compute);
  for (const text of "ababca") remembered(text);
  expect(compute.mock.calls.join("")).toBe("abca");
});

test("a memo is bounded by size, too", () => {
  const compute = vi.fn((text) => ({ weight: Number(text[0]) }));
  const remembered = memoize(4, compute, ({ weight }) => weight);
  const long = "1".repeat(5 * 1024);
  for (const text of ["1", "3", "1", "5", "5", long, long, "1", "2", "3"]) remembered(text);
  expect(compute.mock.calls.flat()).toEqual(["1", "3", "5", "5", long, long, "2", "3"]);
});

describe("selectors", () => {
  const labels = { app: "web", rank: "3", empty: "" };

  test.each([
    ["", true],
    ["app == web, rank", true],
    ["app=web,!rank", false],
    ["tier!=a", true],
    ["empty=", true],
    ["app in (a, web)", true],
    ["app notin (web)", false],
    ["rank>2,rank<4", true],
    ["app>2", false],
    ["rank<9223372036854775807", true],
    ["constructor", false],
    [{}, true],
    [{ matchLabels: { app: "db" } }, false],
    [{ matchExpressions: [{ key: "tier", operator: "DoesNotExist" }] }, true],
  ])("%j", (written, want) => {
    expect(selects((typeof written === "string" ? parseSelector : readSelector)(written), labels)).toBe(want);
  });

  test.each(["a=b,", "a=b c=d", "a in (b c)", "a>b", "=b"])("%j is refused", (text) =>
    expect(failure(() => parseSelector(text)).code).toBe("bad-selector"),
  );

  test.each([
    null,
    { matchLabel: {} },
    { matchLabels: [] },
    { matchLabels: { a: 1 } },
    { matchExpressions: {} },
    ...[
      { operator: "Exists" },
      { key: "a", operator: "in" },
      { key: "a", operator: "In" },
      { key: "a", operator: "Exists", values: ["b"] },
    ].map((one) => ({ matchExpressions: [one] })),
  ])("%j is refused", (selector) => expect(failure(() => readSelector(selector)).code).toBe("bad-selector"));
});

describe("secrets", () => {
  test.each([
    [{ kind: "Secret", data: {} }, "data", true],
    [{ kind: "ConfigMap", data: {} }, "data", false],
    [{ adminPassword: "x" }, "adminPassword", true],
    [{ secretName: "x" }, "secretName", false],
    [{ bypass: "x" }, "bypass", false],
    [{ name: "API_KEY", value: "x" }, "value", true],
    [{ name: "MODE", value: "x" }, "value", false],
  ])("%j", (map, key, want) => expect(secretKeysOf(map)(key)).toBe(want));

  test.each([
    ["amqp://app:s3@host/a", "amqp://app:***HIDDEN***@host/a"],
    ["--db-password=s3 --port=1", "--db-password=***HIDDEN*** --port=1"],
    ['{"token": "s3", "tokenFile": "/t"}', '{"token": "***HIDDEN***", "tokenFile": "/t"}'],
  ])("%s", (text, want) => expect(hideSecretsInText(text)).toBe(want));
});
