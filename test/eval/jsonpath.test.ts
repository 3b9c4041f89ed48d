import { describe, expect, test } from "vitest";
import { compile } from "../../src/eval/program.js";
import { failure } from "../support/errors.js";
import { cases, evaluate, fails } from "./support.js";

const data = {
  pods: [
    { name: "web", cpu: 2, tags: ["a", "b"], ready: true },
    { name: "db", cpu: 4, tags: [], ready: null },
    { name: "job", cpu: "4" },
  ],
  least: 3,
  "odd ) key": 1,
};

test.each([
  ["$.least", 3],
  ["$.none.below", null],
  ["$.constructor", null],
  ["$['odd ) key']", 1],
  ["$.pods.[1].name", "db"],
  ["$.pods[-1].name", "job"],
  ["$.pods.length", null],
  ["$.least[*]", []],
  ["$.pods[0, 2, 0].name", ["web", "job", "web"]],
  ["$.pods[1:].name", ["db", "job"]],
  ["$.pods[::-2].name", ["job", "web"]],
  ["$.pods[-2:99:1].name", ["db", "job"]],
  ["$.pods[::0]", []],
  ["$.least[:]", []],
  ["$..cpu", [2, 4, "4"]],
  ["$..tags.*", ["a", "b"]],
  ["$.pods.length()", 3],
  ["$..name.length()", 3],
  ["$.none.length()", 0],
  ["$.pods[?@.cpu > $.least].name", ["db"]],
  ["$.pods[?@.cpu == '4'].name", ["job"]],
  ["$.pods[?@.name < 'k'].name", ["db", "job"]],
  ["$.pods[?@.ready].name", ["web", "db"]],
  ["$.pods[?!@.ready].name", ["job"]],
  ["$.pods[?@.ready == null].name", ["db"]],
  ["$.pods[?@.x == @.y && (@.ready == true || @.cpu <= 0)].name", ["web"]],
  ["$.pods[?@.tags == $.pods[0].tags].name", ["web"]],
  ["$.pods[?length(@.tags) == 0].name", ["db"]],
  ["$.pods[?count(@.*) == 2].name", ["job"]],
  ["$.pods[?value(@..cpu) == 2].name", ["web"]],
  ["$.pods[?match(@.name, '.b')].name", ["db"]],
  ["$.pods[?search(@.name, '[eo]b')].name", ["web", "job"]],
  ["$.pods[?match(@.name, 'a)|(.*')].name", []],
  ["$.pods[?search(@.cpu, '2')].name", []],
])("%s", (path, want) => {
  expect(evaluate(`jsonpath(${path})`, data)).toEqual(want);
  expect(evaluate(".data | jsonpath(.path)", { data, path })).toEqual(want);
});

test.each([
  "",
  "a",
  " $",
  "$ ",
  "$.",
  "$. a",
  "$[]",
  "$[01]",
  "$[1.5]",
  "$['\\x']",
  "$['\\ud800']",
  "$[?1]",
  "$[?@.* == 1]",
  "$[?length(@)]",
  "$[?count(1) > 0]",
  "$[?match(@)]",
  "$[(@.length - 1)]",
  "$.length().a",
])("%j is refused", (path) => expect(failure(() => evaluate("jsonpath(.)", path)).code).toBe("syntax"));

describe("in an expression", () =>
  cases([
    ["jsonpath($.least.length())", data, fails("type", "no length")],
    ["jsonpath($[?lenght(@) > 1])", fails("unknown-function", "`length`")],
    ["[9007199254740992, 9007199254740993] | jsonpath($[?@ == 9007199254740993]) | map(text())", ["9007199254740993"]],
    ["jsonpath($.*)", JSON.parse('{"__proto__": 1, "$": 2, "^": null, "*": 0}'), [1, 2, null, 0]],
  ]));

test("an error points into the path", () => {
  expect(failure(() => compile("1 + jsonpath('$.a[?@.b = 1]')"))).toMatchObject({ line: 1, column: 24 });
});
