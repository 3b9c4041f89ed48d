import { describe, expect, test, vi } from "vitest";
import { attempt } from "../../src/base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../../src/base/diagnostics/limits.js";
import { memoryDocuments } from "../../src/sources/memory.js";
import { compile } from "../../src/eval/program.js";
import { parse } from "../../src/parser/parse.js";
import { print } from "../../src/parser/print.js";
import { failure } from "../support/errors.js";
import { shop } from "./documents.js";
import { evaluate } from "./support.js";

function expectLimit(name, work) {
  expect(failure(work)).toMatchObject({ code: "limit", message: expect.stringContaining(`\`${name}\``), line: 1 });
}

const nest = (levels, before, middle, after) => before.repeat(levels) + middle + after.repeat(levels);

/** Runs `work` with about a third of the stack in use, as under a host's own calls. */
const deepInHost = (work, frames = 3000) => (frames === 0 ? work() : deepInHost(work, frames - 1));

describe("nesting", () => {
  const shapes = [
    // Before, middle, after, levels in each, the value.
    ["(", ".n", ")", 1, 1],
    ["abs(", ".n", ")", 1, 1],
    ["[0, ", ".n", "][1]", 1, 1],
    ["{a: 0, b: ", ".n", "}.b", 1, 1],
    [".list[", ".n", "]", 1, 1],
    [". | (", ".n", ")", 1, 1],
    ["[$] | all(.n == 1 and ", "true", ")", 1, true],
    ["true and (1 == .n + ([.] | count(not ", "true", ")))", 3, true],
    ["if false then 0 else ", ".n", "", 1, 1],
    ["let a = ", ".n", "; a", 1, 1],
  ];
  const input = { n: 1, list: [0, 1] };

  test.each(shapes)("%s%s%s works up to the limit", (before, middle, after, each, want) => {
    const text = nest(Math.floor(200 / each), before, middle, after);
    deepInHost(() => {
      const program = compile(text);
      expect([program.evaluate(input), program.explain(input).value]).toEqual([want, want]);
    });
  });

  test.each(shapes)("%s%s%s is refused above it", (before, middle, after, each) => {
    for (const levels of [Math.floor(200 / each) + 1, 1500]) {
      expectLimit("nesting", () => compile(nest(levels, before, middle, after)));
    }
  });

  test("JSONPath filters", () => {
    const data = JSON.parse(nest(201, "[", "", "]"));
    const found = deepInHost(() => evaluate(`jsonpath($${nest(200, "[?@", "", "]")}) | count`, data));
    expect(found).toBe(1);
    expect(evaluate(`jsonpath($[?${nest(199, "(@ == 0 || ", "@ == 1", ")")}])`, [1, 2])).toEqual([1]);
    expect(evaluate(`jsonpath($[?${nest(199, "length(", "@", ")")} == 1])`, ["a"])).toEqual([]);
    for (const levels of [201, 9000])
      expectLimit("nesting", () => compile(`jsonpath($${nest(levels, "[?@", "", "]")})`));
  });

  test("a comparison is continued through any depth", () => {
    expect(evaluate(`.n > 0 and ${nest(100, "(", "< 2", ")")}`, input)).toBe(true);
    expect(evaluate(`${nest(100, "(", ".n > 0", ")")} and < 2`, input)).toBe(true);
  });

  test("a deep tree is the one that a shallow parse would give", () => {
    const text = nest(40, "f(1, {a: [", ".x[*] | g", "]}, 2)");
    expect(print(parse({ name: "", text }))).toBe(text);
  });

  test("a deep mistake is a syntax error at its place", () => {
    expect(failure(() => compile(nest(190, "(", "1 2", ")")))).toMatchObject({ code: "syntax", at: "2" });
    expect(failure(() => compile(nest(190, "(", "1", "")))).toMatchObject({ code: "syntax", column: 192 });
  });

  test("data that a host hands over", () => {
    let data = [];
    for (let level = 0; level < 100_000; level++) data = [data];
    for (const text of ["toJson()", ". == .", "jsonpath($..a)", "unique()"]) {
      expectLimit("documentDepth", () => compile(text).evaluate(data));
    }
  });
});

describe("size", () => {
  test("64 KiB", () => {
    expect(evaluate(`'${"a".repeat(65_536 - 11)}' | length`)).toBe(65_525);
    expectLimit("expressionSize", () => compile(" ".repeat(65_536) + "1"));
  });

  test("long flat expressions work", () => {
    expect(evaluate(`${". == 1 or ".repeat(6000)}. == 2`, 2)).toBe(true);
    expect(evaluate(`[${"1,".repeat(30_000)}1] | sum`)).toBe(30_001);
    expect(evaluate(".a".repeat(30_000), {})).toBe(null);
  });

  test.each([
    [". + ", ".", "", 901],
    ["", ".", " | abs", 1],
    ["- ", ".", "", 1],
    ["let a = .; ", "a", "", 1],
  ])("a chain of %s%s%s", (before, middle, after, want) => {
    const program = compile(nest(900, before, middle, after));
    expect([program.evaluate(1), program.explain(1).value]).toEqual([want, want]);
    expectLimit("nesting", () => compile(nest(5000, before, middle, after)));
  });

  test("continued comparisons that double their left side", () => {
    expectLimit("expressionSize", () => compile(nest(60, "(", ".", " == true or == false)")));
  });
});

describe("work", () => {
  const doubled = (times, start, double, end) => `let a = ${start}; ${`let a = ${double}; `.repeat(times)}${end}`;
  const numbers = Array.from({ length: 1000 }, (_, index) => index);

  test("text that doubles", () => {
    expect(evaluate(doubled(24, "'x'", "a + a", "a | length"))).toBe(2 ** 24);
    expectLimit("steps", () => evaluate(doubled(60, "'x'", "a + a", "a")));
    expectLimit("outputSize", () => evaluate(doubled(4, "'xxxxxxxx'", "a | replace('x', a)", "a")));
    expectLimit("outputSize", () => evaluate(".list | join(.text)", { list: numbers, text: "x".repeat(1e6) }));
  });

  test("lists that double", () => {
    expect(evaluate(doubled(20, "[1]", "a + a", "a | count"))).toBe(2 ** 20);
    expectLimit("steps", () => evaluate(doubled(60, "[1]", "a + a", "a")));
  });

  // A lower limit keeps these quick. They would run for years without one.
  const options = { limits: { steps: 200_000 } };

  test.each([
    "a | toJson",
    "a == a",
    "a | unique",
    "a | jsonpath($..x)",
    "a in [a]",
    `a${"[*]".repeat(50)}`,
    `a${" | flatten".repeat(50)}`,
  ])("a list that shares its parts: %s", (end) =>
    expectLimit("steps", () => evaluate(doubled(60, "[1]", "[a, a]", end), null, options)),
  );

  test("nested loops", () => {
    expect(evaluate("sum($ | count(true))", numbers)).toBe(1e6);
    const cubed = "all(let a = .; $ | all(let b = .; $ | all(let c = .; $ | all(a >= 0 or b > c or . > 0))))";
    expectLimit("steps", () => evaluate(cubed, numbers));
    expectLimit("steps", () => evaluate("jsonpath($[?$[?$[?$[?@]]]])", numbers, options));
  });

  /** The test is made to depend on the element, or it would be evaluated just once. */
  const forEachNumber = (test) => `.numbers | all(let data = if . < 0 then . else $; ${test.replaceAll("$", "data")})`;

  test.each([
    "$.map[$.long] == null",
    "$.long not in $.map",
    "[1] | groupBy($.long) | exists",
    "$.long | regex('(a|b)+') | exists",
    "not 'a' | matches('b{1000}' + text(.))",
    "$.amount > 1 and $.amount >= $.amount and $.amount > 2",
  ])("work that is more than it looks is charged: %s", (test) => {
    const input = { numbers, map: {}, long: "a".repeat(5000), amount: "9".repeat(90) };
    expectLimit("steps", () => evaluate(forEachNumber(test), input, options));
  });

  // Each would fit, were it charged only for its nodes and the length of its text.
  test.each([
    "$.tiny + $.huge",
    "$.tiny | round",
    "[$.tiny, $.huge] | sum",
    "$.time | time",
    "$.duration | duration",
    "-$.exact",
    "[$.whole, $.whole, $.whole] | sum",
    "[$.version, $.version] | sort",
    "$.word | fromYaml",
    "$.aliases | fromYaml",
    "$.short | contains($.part)",
    "[{}, {}, {}, {}, {a: .}]",
    "'a' | matches('b' + text(.))",
  ])("so is work on small values: %s", (value) => {
    const input = {
      numbers,
      word: "a",
      whole: "1.0Ki",
      version: "1.2.3-rc.1",
      tiny: 5e-324,
      huge: 1e300,
      time: "2025-01-01T00:00:00Z",
      duration: "1h30m5s1ms1us",
      exact: "1234567890123456789.123m",
      aliases: "a: &a [1, 1]\nb: [*a, *a]",
      short: "a".repeat(300),
      part: `b${"a".repeat(200)}`,
    };
    expectLimit("steps", () => evaluate(forEachNumber(`(${value}) | exists`), input, { limits: { steps: 40_000 } }));
  });

  test("computing with a duration costs by the length of its text", () => {
    const subtract = (duration) => evaluate(". - .", duration, { limits: { steps: 200 } });
    expect(String(subtract("1h"))).toBe("0s");
    expectLimit("steps", () => subtract("1.1h".repeat(24)));
  });

  test("a pattern that is slow to compile", () => {
    const { code, message } = failure(() => evaluate("'a' | matches($)", `(?i)${"[B-\u{1e941}]".repeat(201)}`));
    expect([code, message]).toEqual(["limit", expect.stringContaining("limit of 200")]);
  });

  test("what earlier evaluations left in a cache does not move the limit", () => {
    const rule = "map('a' | matches('cached' + text(. - floor(. / 40) * 40))) | count";
    const fits = (steps) => attempt(() => compile(rule, { limits: { steps } }).evaluate(numbers.slice(0, 80))) === 80;
    let [tooFew, enough] = [0, 2 ** 20];
    while (enough - tooFew > 1) {
      const middle = (tooFew + enough) >> 1;
      if (fits(middle)) enough = middle;
      else tooFew = middle;
    }
    for (const others of [0, 30, 300]) {
      evaluate("map('a' | matches('other' + text(.)))", numbers.slice(0, others));
      expect([fits(enough), fits(tooFew), fits(enough)]).toEqual([true, false, true]);
    }
  });

  test("a file of the largest size can be read and searched", () => {
    const limits = { steps: DEFAULT_LIMITS.steps / 1000 };
    const documents = memoryDocuments({ files: { log: "x".repeat(DEFAULT_LIMITS.documentSize / 1000) } });
    expect(compile("file('log') | contains('y')", { limits }).evaluate(null, {}, documents)).toBe(false);
  });

  test.each(["*/a.log", "0/a*.log"])("the glob %s costs by the names that it looks at", (glob) => {
    const find = (others) => {
      const names = numbers.slice(0, others).flatMap((index) => [`${index + 1}/b`, `0/b${index}`]);
      const files = Object.fromEntries(["0/a.log", ...names].map((name) => [name, "x"]));
      const documents = memoryDocuments({ base: memoryDocuments({ files }) });
      return compile("files($)", { limits: { steps: 1000 } }).evaluate(glob, {}, documents);
    };
    expect(find(1)).toEqual(["x"]);
    expectLimit("steps", () => find(500));
  });

  test("discovery costs the same once it has been read", () => {
    const resources = [{ groupVersion: "v1", resources: [{ name: "x".repeat(100_000) }] }];
    const documents = memoryDocuments({ files: { "cluster-resources/resources.json": resources } });
    const serves = (steps) => compile("serves('v1')", { limits: { steps } }).evaluate(null, {}, documents);
    expect(serves(10_000)).toBe(true);
    expectLimit("steps", () => serves(5000));
  });

  test("a loop does not read the same objects again", () => {
    const documents = shop();
    const collection = vi.spyOn(documents, "collection");
    expect(compile("count(resource('Secret', 'db') != null)").evaluate(numbers, {}, documents)).toBe(1000);
    expect(collection).toHaveBeenCalledTimes(1);
  });

  test("numbers that square", () => {
    expect(failure(() => evaluate(doubled(60, "3", "a * a", "a"))).code).toBe("arithmetic");
    expect(evaluate(doubled(60, "1 / 3", "a * a", "a"))).toBe(0);
  });

  test.each(["(a+)+$", "(a|aa)*c", "a*a*a*a*a*a*a*c", "(.*)(.*)(.*)c", `${"a?".repeat(40)}${"a".repeat(40)}c`])(
    "the pattern %s does not backtrack",
    (pattern) =>
      expect(evaluate(`[matches('${pattern}'), regex('${pattern}')]`, `${"a".repeat(20_000)}!`)).toEqual([false, null]),
  );

  test("each evaluation of one rule has its own moment", () => {
    const [program, moments] = [compile("now() | text"), ["2020-01-01T00:00:00Z", "2021-01-01T00:00:00Z"]];
    expect(moments.map((collectedAt) => program.evaluate(null, {}, memoryDocuments({ collectedAt })))).toEqual(moments);
  });

  test("each evaluation has its own budget", () => {
    const program = compile("count(true)", { limits: { steps: 1500 } });
    expect([program.evaluate(numbers), program.evaluate(numbers)]).toEqual([1000, 1000]);
  });
});
