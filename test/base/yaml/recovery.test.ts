import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { fileSpan, locate, spanText, wholeSpan } from "../../../src/base/diagnostics/source.js";
import { parseYaml } from "../../../src/base/yaml/parse.js";
import { readYaml } from "../../../src/base/yaml/read.js";
import { suspectGaps } from "../../../src/base/yaml/repairs.js";
import { failure } from "../../support/errors.js";

const source = (text) => ({ name: "a.yaml", text });
const read = (text, limits) => readYaml(source(text), { ...DEFAULT_LIMITS, ...limits });
const linesOf = ({ problems }) => problems.map(({ span }) => locate(span).line);
const valuesOf = ({ documents }) => documents.map(({ value }) => value);

describe.each([
  ["LF", (text) => text],
  ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("with %s", (_, save) => {
  const around = (slip) =>
    save(`first: 1\n---\nlist:\n  - above: x\n${slip}\n    below: "z"\n  - last: 'z'\n---\nother: "z"\n`);

  test.each([
    ["an open quote", '    slip: "a < 1', "value", '"a < 1', { slip: "a < 1" }],
    ["an open single quote", "    slip: 'a # note", "value", "'a", { slip: "a" }],
    ["a quote alone", '    slip: "', "value", '"', { slip: "" }],
    ["quotes in quotes", '    slip: "a "b" c"', "value", '"a "b" c"', { slip: 'a "b" c' }],
    ["a colon", "    slip: a: b", "value", "a: b", { slip: "a: b" }],
    ["a bad escape", '    slip: "\\d+"', "value", '"\\d+"', { slip: "\\d+" }],
    ["an operator", "    slip: >= 3", "value", ">= 3", { slip: ">= 3" }],
    ["a template", "    slip: {{ .a }}", "value", "{{ .a }}", { slip: "{{ .a }}" }],
    ["a word in brackets", "    slip: [note] a", "value", "[note] a", { slip: "[note] a" }],
    ["an open bracket", "    slip: [a, b", "lines", "slip: [a, b", {}],
    ["an open quote in brackets", '    slip: {a: "b}', "lines", 'slip: {a: "b}', {}],
    ["infinity", "    slip: .inf", "lines", "slip: .inf", {}],
    ["a space too many", "     slip: a", "lines", "slip: a", {}],
    ["a space too few", "   slip: a", "lines", "slip: a", {}],
    ["a tab", "\tslip: a", "lines", "slip: a", {}],
    ["a half-typed key", "    sli", "lines", "sli", {}],
    ["a key without its colon", "    slip\n    - a\n    - b", "lines", "slip\n    - a\n    - b", {}],
  ])("%s is one problem, and the rest is read", (__, slip, kind, given, guess) => {
    const text = around(slip);
    const reading = read(text);
    const { message, hint } = failure(() => parseYaml(source(text)));
    expect(reading.problems).toMatchObject([{ code: "yaml", message, hint }]);
    expect(linesOf(reading)).toEqual([5]);
    expect(reading.gaps.map((gap) => [gap.kind, text.slice(gap.start, gap.end).replaceAll("\r", "")])).toEqual([
      [kind, given],
    ]);
    expect(valuesOf(reading)).toEqual([
      { first: 1 },
      { list: [{ above: "x", ...guess, below: "z" }, { last: "z" }] },
      { other: "z" },
    ]);
    const { span } = reading.documents[1].get("list", 1, "last");
    expect([span.source.text, span.start, spanText(span)]).toEqual([text, text.indexOf("'z'"), "'z'"]);
  });
});

test.each([
  ["an open quote on the last line", 'a: 1\nb: "x', [2], { a: 1, b: "x" }],
  ["a half-typed first key", "a:\n  whe\n  b: 1", [2], { a: { b: 1 } }],
  ["a half-typed first key of an item", "- whe\n  b: 1\n- c", [1], [{ b: 1 }, "c"]],
  ["an item without its colon", "- fail\n    b: 1\n- c", [1], ["c"]],
  ["a first key that is off by one", "a:\n   b: 1\n  c: 2\n  d: 3", [2], { a: { c: 2, d: 3 } }],
  ["a slip in JSON", '{\n  "a": 1,\n  "b": "x,\n  "c": "z"\n}', [3], { a: 1, c: "z" }],
  ["a lost anchor", "a: {b: &b 1\nc: *b\nd: 1", [1], { c: "*b", d: 1 }],
  ["several slips", 'a: "x\nb: c: d\ne: {{ .f }}\ng: "z"', [1, 2, 3], { a: "x", b: "c: d", e: "{{ .f }}", g: "z" }],
])("%s", (_, text, lines, value) => {
  const reading = read(text);
  expect([linesOf(reading), valuesOf(reading)]).toEqual([lines, [value]]);
});

test("after 20 slips, the rest is left out", () => {
  const text = Array.from({ length: 50 }, (_, index) => `k${index}: a: b`).join("\n");
  const { problems, documents, gaps } = read(text);
  expect([problems.length, documents[0].fields().length]).toEqual([20, 19]);
  expect(gaps.at(-1)).toEqual({ start: text.indexOf("k19"), end: text.length, kind: "lines" });
});

test.each([
  ["a large file", `a: b: c\n# ${"x".repeat(2 ** 20)}`, {}, "yaml"],
  ["a file past a limit", "a: 12", { documentSize: 4 }, "limit"],
  ["a file that is not text", "a\0:\0 \0", {}, "yaml"],
])("%s is not repaired", (_, text, limits, code) => {
  expect(read(text, limits)).toMatchObject({
    documents: [],
    problems: [{ code, span: { source: { text } } }],
    gaps: [{ start: 0, end: text.length, kind: "lines" }],
  });
});

test("no gap ends before it starts, where a dash has only blanks behind it", () => {
  const text = "a:\n  -      \n    b: 1\n";
  expect(suspectGaps(text, text.indexOf("b")).near.filter(({ start, end }) => start > end)).toEqual([]);
});

test("no gap lies outside the text, where a line holds just a Unicode separator", () => {
  const text = "a:\n3 \n \u2028x";
  expect(read(text).gaps).toEqual([{ start: 3, end: text.length, kind: "lines" }]);
});

test("what only the parser of places takes for deep does not overflow its stack", () => {
  const [document] = read(`first: 1\n${"a: &y : 1\n".repeat(5000)}---\nb: 1`).documents;
  expect(spanText(document.get("first").span)).toBe("1");
});

test("a list has no place for a name that JavaScript gives it", () => {
  const [list] = read("- a").documents;
  for (const name of ["length", "__proto__"]) expect(spanText(list.get(name).span)).toBe("- a");
  expect(list.get("length").span.start).toBe(0);
});

test("cut or garbled anywhere, a file is read, and every span lies in it", () => {
  const examples = fs
    .readdirSync("examples", { recursive: true })
    .filter((name) => name.endsWith(".yaml"))
    .toSorted()
    .map((name) => fs.readFileSync(`examples/${name}`, "utf8"));
  const scrap = fc.string({ unit: fc.constantFrom(..."\"'\\:-#[]{},&*!|>?%\t\r\n  a", "\n---\n"), maxLength: 3 });
  const damage = fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 5, 50, Infinity), scrap);
  const spansOf = (node) => [
    node.span,
    node.keySpan,
    fileSpan(wholeSpan(node.asSource())),
    ...[...node.items(), ...node.fields()].flatMap(spansOf),
  ];
  const property = fc.property(
    fc.constantFrom(...examples),
    fc.array(damage, { minLength: 1, maxLength: 4 }),
    (text, damages) => {
      for (const [offset, length, put] of damages) {
        const at = offset % (text.length + 1);
        text = text.slice(0, at) + put + text.slice(at + length);
      }
      const file = source(text);
      const { documents, problems, gaps } = readYaml(file, DEFAULT_LIMITS);
      const spans = [
        ...documents.flatMap(spansOf),
        ...problems.map(({ span }) => span),
        ...gaps.map((gap) => ({ source: file, ...gap })),
      ];
      const isInside = (span) =>
        span.source === file && 0 <= span.start && span.start <= span.end && span.end <= text.length;
      expect(spans.filter((span) => !isInside(span))).toEqual([]);
      expect(gaps.filter(({ start }, index) => start < gaps[index - 1]?.end)).toEqual([]);
      expect(gaps.length > 0).toBe(problems.length > 0);
    },
  );
  fc.assert(property, { seed: 12, numRuns: 400 });
});
