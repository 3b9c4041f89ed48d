import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { Budget } from "../../../src/base/values/budget.js";
import { toNativePattern } from "../../../src/base/values/native-pattern.js";
import { compilePattern } from "../../../src/base/values/pattern.js";
import { failure } from "../../support/errors.js";

const joined = (piece, maxLength) => fc.array(piece, { maxLength }).map((pieces) => pieces.join(""));

test("the fast path finds what RE2 finds", () => {
  const member = fc.constantFrom(..."aks.-/ _", "a-z", "A-Z", "0-9", "\\d", "\\w", "\\n", "\\.", "\\]", "\\\\", "\\-");
  const set = fc.tuple(fc.constantFrom("[", "[^"), joined(member, 3)).map(([open, members]) => `${open}${members}]`);
  const atom = fc.oneof(fc.constantFrom(..."abkS1.- /", "\\d", "\\w", "\\s", "\\n", "\\.", "\\$", "\\\\"), set);
  const repeated = fc
    .tuple(atom, fc.constantFrom("", "", "*", "+", "?", "*?", "+?", "??"))
    .map((parts) => parts.join(""));
  const run = joined(fc.oneof({ weight: 4, arbitrary: repeated }, fc.constantFrom(..."|^$")), 3);
  const group = fc.tuple(fc.constantFrom("(", "(?:", "(?P<n>"), run).map(([open, inner]) => `${open}${inner})`);
  const sources = fc
    .tuple(fc.constantFrom("", "(?i)"), joined(fc.oneof(run, group), 3))
    .map((parts) => parts.join(""))
    .filter((source) => !(attempt(() => compilePattern(source)) instanceof KwhenError) && toNativePattern(source));
  // With the characters on which the two engines are known to differ: line ends, blanks and odd cases of letters.
  const texts = joined(fc.constantFrom(..."aabkKsS1.-/ _]\\$\n\r\v\u00a0\u2028\u212a\u017fé😀"), 6);

  const property = fc.property(sources, fc.array(texts, { minLength: 8 }), (source, samples) => {
    const { expression } = toNativePattern(source);
    const program = RE2JS.compile(source);
    for (const text of samples) {
      const matcher = program.matcher(text);
      const want = matcher.find()
        ? Array.from({ length: program.groupCount() + 1 }, (_, at) => matcher.group(at) ?? undefined)
        : undefined;
      expect(expression.exec(text)?.slice(), JSON.stringify(text)).toEqual(want);
    }
  });
  fc.assert(property, { numRuns: 2000 });
});

test.each(["(a+)+", "(ab)*", "a{2,}", "\\bx", "(?s).", "a?".repeat(6), "a".repeat(201)])(
  "no fast path for pattern %#",
  (source) => expect(toNativePattern(source)).toBeUndefined(),
);

test("the more loops, the shorter the text that the fast path takes", () => {
  const longest = ["ab", "a*b", "a*b*", "a*b*c*"].map((source) => Math.floor(toNativePattern(source).longestText));
  expect(longest).toEqual([Infinity, 1023, 31, 9]);
});

test.each([10, 500, 5000])("a match is the same in text of %i characters", (length) => {
  const find = (end) =>
    compilePattern("=(b+)")
      .match("a".repeat(length) + end, new Budget())
      ?.slice();
  expect([find("=bb"), find("=")]).toEqual([["=bb", "bb"], undefined]);
});

test("all matches, as Go finds them", () => {
  const found = [...compilePattern("(a)*").matchAll("😀aab", new Budget())];
  expect(found.map(({ start, groups }) => [start, ...groups])).toEqual([
    [0, "", undefined],
    [2, "aa", "a"],
    [5, "", undefined],
  ]);
});

test("bad patterns", () => {
  expect(failure(() => compilePattern("(a)\\1"))).toMatchObject({
    code: "bad-pattern",
    hint: expect.stringContaining("backreferences"),
  });
  expect(failure(() => compilePattern("(a{1000}){1000}")).code).toBe("bad-pattern");
  expect(failure(() => compilePattern("a".repeat(70_000))).code).toBe("limit");
});
