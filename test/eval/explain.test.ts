import { describe, expect, test } from "vitest";
import { compile } from "../../src/eval/program.js";
import { formatExplanation, formatParts } from "../../src/report/explanation.js";
import { noPaint } from "../../src/report/terminal.js";
import { object, shop } from "./documents.js";

const explain = (expression, input) => compile(expression).explain(input, {}, shop());
const lines = (expression, input) => formatParts(explain(expression, input).parts, "", noPaint);

test("shows each part that was evaluated", () => {
  expect(lines(".a + 1 > 2 or .b", { a: 5 })).toEqual([
    ".a + 1 > 2 or .b → true",
    "  .a + 1 > 2 → true",
    "    .a + 1 → 6",
    "      .a → 5",
  ]);
});

test("of a loop, shows only the element that decided it", () => {
  expect(lines("all(< 3)", [1, 7, 9])).toEqual([
    "all(. < 3) → false",
    "  . → [1, 7, 9]",
    "  for 7",
    "    . < 3 → false",
    "      . → 7",
  ]);
  expect(lines("all(< 3)", [1, 2])).toHaveLength(2);
});

test("keeps the parts up to an error", () => {
  expect(explain(".a < 1", {}).error.code).toBe("type");
  expect(lines(".a < 1", {})).toEqual([".a < 1 → error", "  .a → null"]);
});

test("shows literals in a list as their values", () => {
  expect(lines(". in [5m, .]", 1)).toContain("  [5m, .] → [0.005, 1]");
});

test.each([
  [3 * 2 ** 30, "3221225472 (3Gi)"],
  [[1, 2, 3, 4, 5, 6], "[1, 2, 3, 4, ... 2 more]"],
  [{ a: { b: { c: 1 } } }, "{a: {b: {... 1 key}}}"],
  [object("Pod", "shop", "web"), "<Pod shop/web>"],
  ["x".repeat(500), `"${"x".repeat(97)}..."`],
  ["\x1b[2J\x9b", '"\\u001b[2J\\u009b"'],
])("previews a value on one line (%#)", (input, shown) => expect(lines(".", input)).toEqual([`. → ${shown}`]));

test("names the files that were read", () => {
  expect(explain("file('logs/web.log')").origins).toEqual(["logs/web.log"]);
  expect(formatExplanation({ origins: [..."abcdefg"], parts: [] }, noPaint)).toEqual(["from a, b, c, d, e and 2 more"]);
  expect(formatExplanation({ origins: [], parts: [] }, noPaint)).toEqual([]);
});

describe("secrets stay hidden", () => {
  const input = {
    secret: object("Secret", "shop", "db", { data: { dsn: "aHVudGVyMg==" } }),
    env: [{ name: "DB_PASSWORD", value: "hunter2" }],
    config: { apiKey: "hunter2" },
    url: "postgres://app:hunter2@db/shop",
    args: ["--token=hunter2"],
  };

  test.each([
    ".secret.data == {}",
    ".secret.data.dsn | base64Decode | upper == ''",
    ".secret.data | values | any(base64Decode() | split('') | join('') != '')",
    ".secret.data | entries | map(.value) == []",
    ".secret | toJson | contains('x')",
    ".secret | jsonpath($..dsn) == []",
    "resource('Secret', 'db').data.dsn == ''",
    "resources('Secret') | toJson == ''",
    ".env | any(.value != '')",
    ".env | toJson == ''",
    "let key = .config.apiKey; key + 'x' == ''",
    ".config == {}",
    ".config.apiKey > 1",
    ".secret.data.dsn | base64Decode | number",
    ".url | split(':') == []",
    ".args | any(regex('=(.*)') != '')",
  ])("%s", (expression) => {
    const { parts, error } = explain(expression, input);
    const shown = JSON.stringify([parts, error?.message]);
    expect(shown).toContain("***HIDDEN***");
    expect(shown).not.toMatch(/hunter2|aHVudGVyMg/i);
  });

  test("and the rest is shown", () => {
    expect(lines(".env[0].name", input)).toEqual(['.env[0].name → "DB_PASSWORD"']);
  });
});
