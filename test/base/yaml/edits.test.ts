import fc from "fast-check";
import { expect, test } from "vitest";
import { fixOf } from "../../../src/base/diagnostics/fix.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { readYaml } from "../../../src/base/yaml/read.js";

function read(source) {
  const { documents, problems } = readYaml(source, DEFAULT_LIMITS, { textKeys: new Set(["each"]) });
  expect(problems).toEqual([]);
  return documents[0];
}

const file = (text) => read({ name: "a.yaml", text });
const wrapped = (text) => read(file(text).get("spec").asSource());

function edited(text, source, start, end, put) {
  const [edit] = fixOf("title", [{ span: { source, start, end }, text: put }]).edits;
  return text.slice(0, edit.span.start) + edit.text + text.slice(edit.span.end);
}

function replaced(text, node, old, put) {
  const source = node.asSource();
  const start = old ? source.text.indexOf(old) : source.text.length;
  return edited(text, source, start, start + old.length, put);
}

test.each([
  ["a: x old z # note", "old", "new", "a: x new z # note"],
  ["a: x old", "old", "b: c", "a: 'x b: c'"],
  ["a: old", "old", "yes", 'a: "yes"'],
  ["a: old", "old", "1.30", 'a: "1.30"'],
  ["a: 1.30", "30", "31", "a: 1.31"],
  ["{a: old, b: c}", "old", "x, z", '{a: "x, z", b: c}'],
  ["{a: old}", "old", "x?", '{a: "x?"}'],
  ["a: 'it''s old'", "'s old", "'s 'new'", "a: 'it''s ''new'''"],
  ["a: 'old'", "old", "x\nz", 'a: "x\\nz"'],
  ['a: "\\t\\"old\\" \\u00e9"', '"old"', '"\\d"', 'a: "\\t\\"\\\\d\\" \\u00e9"'],
  ["a: x\n  old\n  z", "old", "new", "a: x\n  new\n  z"],
  ["a: x\n  old\n  z", " old", "", "a: x\n  z"],
  ["a: |\r\n  x\r\n    old\r\nb: 1", "old", "c\nd: #", "a: |\r\n  x\r\n    c\r\n  d: #\r\nb: 1"],
  ["a: |\n  x\nb: 1", "", "z\n", "a: |\n  x\n  z\nb: 1"],
  ["a: |\n  x\n  old\n  z\n", "old\n", "", "a: |\n  x\n  z\n"],
  ["a: >- # note\n  x\n  old\n", "old", "c\nd", "a: >- # note\n  x\n  c\n\n  d\n"],
  ["a: 1 ≤ 2", "≤", "<=", "a: 1 <= 2"],
  ["a: '1 ‘old’ z'", "‘old’", "'new'", "a: '1 ''new'' z'"],
  ["a: x old", "x", "&x", "a: '&x old'"],
  ["a: 1x", "x", "0", 'a: "10"'],
  ["each: {{ .old }}", "old", "new", "each: {{ .new }}"],
])("in %j, %j becomes %j", (text, old, put, wanted) => {
  expect(replaced(text, file(text).fields()[0], old, put)).toBe(wanted);
});

test("an edit reaches through quotes in a block", () => {
  const text = "spec: |\n  list:\n    - when: \"a == 'old'\" # note\n";
  expect(replaced(text, wrapped(text).get("list", 0, "when"), "'old'", '"new"')).toBe(
    'spec: |\n  list:\n    - when: "a == \\"new\\"" # note\n',
  );
});

test("after any edit, the value is the edited one, and nothing else has changed", () => {
  const scalars = ["a b.c", "a\n    b\n\n    c", "'a ''b''\n    c '", '"a\\t\\"b\\" \\\n    \\u00e9\\n"', "''"];
  const blocks = [
    "|\n    a\n      b\n\n    c",
    "|2-\n     a\n    b",
    "|+\n    a\n",
    "> # note\n    a\n    b\n\n      c\n    d",
  ];
  const entries = fc.oneof(
    fc.constantFrom(...scalars, ...blocks).map((scalar) => `map:\n  above: 1\n  key: ${scalar}\n  below: x\n`),
    fc.constantFrom(...scalars).map((scalar) => `map: {above: 1, key: ${scalar}, below: x}\n`),
  );
  const wrap = fc.constantFrom(
    undefined,
    (text) => `spec: |\n${text.replace(/^(?=.)/gm, "  ")}below: x\n`,
    (text) => `{"spec": ${JSON.stringify(text)}, "below": "x"}`,
  );
  const put = fc.string({ unit: fc.constantFrom(..."ay1 \t\n'\"\\:#,[]{}-|&*é", ": ", " #"), maxLength: 4 });
  const property = fc.property(
    entries,
    wrap,
    fc.boolean(),
    fc.nat(),
    fc.nat(4),
    put,
    (entry, wrapIn, isCrlf, offset, length, text) => {
      const written = (wrapIn?.(entry) ?? entry).replaceAll("\n", isCrlf ? "\r\n" : "\n");
      const open = wrapIn ? wrapped : file;
      const source = open(written).get("map", "key").asSource();
      const start = offset % (source.text.length + 1);
      const end = Math.min(start + length, source.text.length);
      const after = edited(written, source, start, end, text);
      const key = source.text.slice(0, start) + text + source.text.slice(end);
      expect(open(after).value).toEqual({ map: { above: 1, key, below: "x" } });
      if (wrapIn) expect(file(after).value).toEqual({ spec: expect.any(String), below: "x" });
    },
  );
  fc.assert(property, { seed: 12, numRuns: 1000 });
});
