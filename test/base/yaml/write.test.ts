import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { Budget } from "../../../src/base/values/budget.js";
import { Duration } from "../../../src/base/values/duration.js";
import { fromFraction } from "../../../src/base/values/number.js";
import { parseYaml } from "../../../src/base/yaml/parse.js";
import { writeYaml } from "../../../src/base/yaml/write.js";
import { failure } from "../../support/errors.js";

const WORDS = "word ".repeat(20).trim();

test.each([
  [{ b: [1, [2, 3], { c: {}, d: [] }], a: { e: null } }, "b:\n- 1\n- - 2\n  - 3\n- c: {}\n  d: []\na:\n  e: null"],
  [{ gone: undefined, only: { gone: undefined } }, "only: {}"],
  [[2e6, 2000000.5, 1e-7, 1e30, NaN, -Infinity], "- 2000000\n- 2.0000005e+06\n- 1e-07\n- 1e+30\n- .nan\n- -.inf"],
  [[fromFraction(2n ** 63n - 1n), fromFraction(1n, 3n)], "- 9223372036854775807\n- 0.3333333333333333"],
  [new Duration(90_000_000_000n), "1m30s"],
  [
    ["off", "1.30", "", "2031-2-3", "2031-02-30", "4:20"],
    '- "off"\n- "1.30"\n- ""\n- "2031-2-3"\n- 2031-02-30\n- "4:20"',
  ],
  [["2031-02-03 04:05:06", "2031-02-03T04:05:06"], '- "2031-02-03 04:05:06"\n- 2031-02-03T04:05:06'],
  [["*x", "k: v", "x #", "'", "-x", "x "], "- '*x'\n- 'k: v'\n- 'x #'\n- ''''\n- -x\n- 'x '"],
  ["\t\x01\u2028\ufeff😀é\\", String.raw`"\t\x01\L\uFEFF\U0001F600é\\"`],
  [{ a: "x\n\ny", b: "x\n", c: "\n", d: "x \ny" }, 'a: |-\n  x\n\n  y\nb: |\n  x\nc: |2+\n\nd: "x \\ny"'],
  [" x\ny", '" x\\ny"'],
  [{ "x\ny": [1, 2], "<<": 1 }, '? |-\n  x\n  y\n: - 1\n  - 2\n"<<": 1'],
  [{ ["é".repeat(65)]: 1 }, `? ${"é".repeat(65)}\n: 1`],
  [{ text: WORDS }, `text: ${WORDS}`],
])("writes %j", (value, want) => expect(writeYaml(value)).toBe(`${want}\n`));

test("sorts keys as Go does", () => {
  const keys = ["-", "9", "10", "Z", "n", "n01", "n2", "n19", "n100", "nA"];
  const written = writeYaml(Object.fromEntries(keys.toReversed().map((key) => [key, 0])), { sortKeys: true });
  expect(written.replaceAll(/["']|: 0/g, "")).toBe(`${keys.join("\n")}\n`);
});

test("folds at the first single space past column 80", () => {
  expect(writeYaml({ text: WORDS }, { fold: true })).toBe(`text: ${WORDS.slice(0, 79)}\n  ${WORDS.slice(80)}\n`);
  const long = "x".repeat(90);
  expect(writeYaml([`${long}  y`, `\t${long}  y`], { fold: true })).toBe(`- ${long}  y\n- "\\t${long}\n  \\ y"\n`);
});

test("charges the budget", () => {
  const budget = new Budget({ ...DEFAULT_LIMITS, steps: 100 });
  expect(failure(() => writeYaml(Array(100).fill("x"), { budget })).code).toBe("limit");
});

test("what it writes reads back as the same data", () => {
  const pieces = [...` \n\t\r:#-?'"\\|>&*!,[{~.01eé😀\x85\xa0\u2028`, "  ", "no", "<<", "---", "__proto__", WORDS];
  const text = fc.oneof(fc.string({ unit: fc.constantFrom(...pieces) }), fc.string({ unit: "binary" }));
  const number = fc.oneof(fc.maxSafeInteger(), fc.double({ min: 1e-9, max: 1e15, noNaN: true }));
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 4 },
      text,
      number,
      fc.constantFrom(true, false, null),
      fc.array(tie("data"), { maxLength: 4 }),
      fc.dictionary(text, tie("data"), { maxKeys: 4, noNullPrototype: true }),
    ),
  }));
  const readBack = (value, options) => parseYaml({ name: "written", text: writeYaml(value, options) });
  const property = fc.property(data, (value) => {
    expect(readBack(value, {})).toEqual(value);
    expect(readBack([value], { sortKeys: true, fold: true })).toEqual([value]);
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});
