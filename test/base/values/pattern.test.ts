import fc from "fast-check";
import { RE2JS } from "re2js";
import { describe, expect, test } from "vitest";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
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

test("the fast path counts what one starting place may compare", () => {
  const count = (source) => [toNativePattern(source).comparisons, toNativePattern(source).loops];
  expect(["abc", "a|b|c", "a?b?c", "(a|b)cd", "a*b+"].map(count)).toEqual([
    [3, 0],
    [5, 0],
    [7, 0],
    [9, 0],
    [2, 2],
  ]);
});

describe("metered searches", () => {
  const spentBy = ({ limits, stepsLeft }) => limits.steps - stepsLeft;
  /** It has made as many searches as go unmetered. */
  const meteredBudget = (steps = DEFAULT_LIMITS.steps) =>
    Object.assign(new Budget({ ...DEFAULT_LIMITS, steps }), { unmeteredSteps: Infinity });
  const words = "ab cd ".repeat(5000);
  const coinFlips = fc.sample(fc.constantFrom("a", "b"), { numRuns: 3000, seed: 1 }).join("");

  // One for each of the library's engines, so that a release in which one of them gets past the meter is noticed.
  const SLOW = [
    ["the NFA", String.raw`^(\w+\s?)*(\d)?$`, words, 1],
    ["the backtracker", "(a|aa)*(a|aa)*$", `${"a".repeat(2000)}b`, 1],
    ["one pass", "^(?:(a)|(b))*$", coinFlips, 1],
    ["new states of the DFA", "a[ab]{30}[cd]", coinFlips, 10],
    ["RegExp", `a?a?a?a?a?${"[ab]".repeat(40)}c`, coinFlips, 4],
  ];

  test.each(SLOW)("%s is charged for its work", (_, source, text, stepsPerCharacter) => {
    const budget = Object.assign(meteredBudget(), { builtCharacters: Infinity });
    expect(compilePattern(source).match(text, budget)).toEqual(compilePattern(source).match(text, new Budget()));
    expect(spentBy(budget)).toBeGreaterThan(text.length * stepsPerCharacter);
  });

  test.each(SLOW)("%s costs the same after other evaluations", (_, source, text) => {
    const spent = [0, 1, 2].map((shift) => {
      compilePattern(source).match(text.slice(shift * 100), meteredBudget());
      const budget = meteredBudget();
      for (const part of [text, text.slice(7), text]) compilePattern(source).match(part, budget);
      return spentBy(budget);
    });
    expect(new Set(spent).size).toBe(1);
  });

  test("the costliest search is free, wherever it comes", () => {
    const [pattern, budget] = [compilePattern(SLOW[0][1]), meteredBudget(5000)];
    for (const text of ["a b", words, "c d"]) expect(pattern.match(text, budget)[0]).toBe(text);
    expect(failure(() => pattern.match(words, budget)).code).toBe("limit");
    expect(pattern.match(words, meteredBudget(5000))[1]).toBe("cd ");
  });

  test("but not one of a text that the rule has built", () => {
    const budget = meteredBudget(words.length);
    budget.buildText(words.length);
    expect(failure(() => compilePattern(SLOW[0][1]).match(words, budget)).code).toBe("limit");
  });

  test("a pattern that could be slow is cheap on text where it is not", () => {
    const [budget, line] = [meteredBudget(), "level=info error count is zero, and the request took 5 ms in all"];
    for (let index = 0; index < 2000; index++) compilePattern("error.{0,100}timeout").test(line, budget);
    expect(spentBy(budget) / 2000).toBeLessThan(line.length / 3);
  });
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
  for (const repeated of ["a".repeat(300), `[)]${"a".repeat(300)}`, `\\Q)${"a".repeat(300)}\\E`]) {
    expect(failure(() => compilePattern(`(?:${repeated}){2,1000}`)).code).toBe("limit");
  }
  expect(compilePattern(`${"a".repeat(300)}b{1000}`).groupCount).toBe(0);
});
