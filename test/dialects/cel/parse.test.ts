// What the API server answers to rules is in test/tools/crd. This is about text that no one would send it.
import fc from "fast-check";
import { expect, test } from "vitest";
import { meaningOf, parse } from "../../../src/dialects/cel/parse.js";
import { CompileError } from "../../../src/dialects/cel/syntax.js";

function refusalOf(text) {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
}

test.each([
  ["(", "max recursion depth"],
  ["[{1:", "max recursion depth"],
  ["a?a:", "max recursion depth"],
  ["a+", "max recursion depth"],
  ["net.IP.", "max recursion depth"],
  ["!", undefined],
  ["a||", undefined],
  ["'''\\", "Syntax error"],
])("%s, repeated up to the size limit", (piece, complaint) => {
  const refusal = refusalOf(`${piece.repeat(Math.floor(99_999 / piece.length))}a`);
  expect(refusal?.message).toEqual(complaint && expect.stringContaining(complaint));
});

test("the size limit counts characters", () => {
  expect(refusalOf(`'${"😀".repeat(99_998)}'`)).toBeUndefined();
  expect(refusalOf(`'${"a".repeat(99_999)}'`).message).toContain("size: 100001, limit 100000");
});

test("a syntax error says what was found, and where", () => {
  expect(refusalOf("size(self,) > 0")).toMatchObject({ message: expect.stringContaining("found `)`"), at: 10 });
});

const WORDS = "a a.b a.?b has( a.all(x, ( ) [ ] { } , : ? . - ! + == && 1 1u .5 'a' b'\\x' ''' \\ // if".split(" ");
const soup = fc.array(fc.constantFrom(...WORDS), { maxLength: 8 }).map((words) => words.join(" "));

test("any text gives a tree, or a refusal that points into it", () => {
  fc.assert(fc.property(soup, (text) => (refusalOf(text)?.at ?? 0) <= text.length));
});

test("deep brackets, which are parsed ahead, change no tree", () => {
  const rule = "has((a).b) ? [?(a).?b[?(1)], -(1)] : {?(a): f((1), !(b) || (c))}";
  for (let levels = 12; levels <= 17; levels++) {
    expect(meaningOf(`${"(".repeat(levels)}${rule}${")".repeat(levels)}`)).toBe(meaningOf(rule));
  }
});

test("a rule that is only laid out anew means the same", () => {
  expect(meaningOf("has(self.a) && self.b > 1")).toBe(meaningOf("  (has(self.a))\n  && self.b>1 // why"));
  expect(meaningOf("self.b > 1")).not.toBe(meaningOf("self.c > 1"));
});
