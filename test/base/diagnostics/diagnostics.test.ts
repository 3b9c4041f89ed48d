import { expect, test } from "vitest";
import { attempt, KwhenError, pointAt, toFinding } from "../../../src/base/diagnostics/error.js";
import { DEFAULT_LIMITS, limitsOf, overflowAsLimit } from "../../../src/base/diagnostics/limits.js";
import { lineText, locate } from "../../../src/base/diagnostics/source.js";
import { nearest, suggestChoice } from "../../../src/base/diagnostics/suggest.js";
import { counted, quote, shorten } from "../../../src/base/diagnostics/wording.js";

const source = { name: "file", text: "one\r\ntwo\n\nfour" };

test.each([
  [0, 1, 1],
  [3, 1, 4],
  [5, 2, 1],
  [9, 3, 1],
  [14, 4, 5],
])("offset %i is at %i:%i", (start, line, column) =>
  expect(locate({ source, start, end: start })).toMatchObject({ line, column }),
);

test("lines lose their line break", () => {
  expect([0, 1, 3, 4, 5].map((line) => lineText(source, line))).toEqual(["", "one", "", "four", ""]);
});

test("a finding is placed in the outermost file", () => {
  const piece = (outer, at) => ({
    name: "piece",
    text: "",
    origin: (start, end) => ({ source: outer, start: start + at, end: end + at }),
  });
  const span = { source: piece(piece(source, 10), 1), start: 1, end: 3 };
  expect(toFinding(new KwhenError("code", "message", { span, hint: "hint" }))).toEqual({
    file: "file",
    line: 4,
    column: 3,
    endLine: 4,
    endColumn: 5,
    severity: "error",
    code: "code",
    message: "message",
    hint: "hint",
  });
});

test("the innermost span stays", () => {
  const [inner, outer] = [1, 0].map((start) => ({ source, start, end: 2 }));
  expect(pointAt(pointAt(new KwhenError("", ""), inner), outer).span).toBe(inner);
});

test("a bug is never taken for bad input", () => {
  expect(() => attempt(() => null.field)).toThrow(TypeError);
  const bug = new RangeError("Invalid array length");
  expect(overflowAsLimit(bug, DEFAULT_LIMITS)).toBe(bug);
});

test("limits that are not given keep their default", () => {
  expect(limitsOf({ limits: { steps: 5, nesting: undefined } })).toEqual({ ...DEFAULT_LIMITS, steps: 5 });
});

test.each([
  ["fitler", "filter"],
  ["FIND", "find"],
  ["firs", "first"],
  ["x", undefined],
  ["select", undefined],
])("%s is nearest to %s", (word, want) => expect(nearest(word, ["filter", "find", "first", "y"])).toBe(want));

test("choices are listed when none is near", () => {
  expect(suggestChoice("word", ["a", "b"])).toBe("use one of: a, b");
  expect(suggestChoice("word", [..."abcdefghijklm"])).toMatch(/l, \.\.\.$/);
  expect(suggestChoice("word", [])).toBeUndefined();
});

test("wording", () => {
  expect([counted(1, "key"), counted(1200, "key"), quote("a\nb")]).toEqual(["1 key", "1,200 keys", '"a\\nb"']);
  expect(shorten("😀😀😀😀", 6).isWellFormed()).toBe(true);
});
