import { describe, expect, test } from "vitest";
import { fileSpan, locate, spanText } from "../../../src/base/diagnostics/source.js";
import { YamlNode } from "../../../src/base/yaml/node.js";

const read = (text) => YamlNode.read({ name: "a.yaml", text });

describe.each([
  ["LF", (text) => text],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\ufeff${text}`],
])("with %s", (_, save) => {
  test.each([
    ["plain", "when: a and HERE # HERE"],
    ["plain over lines", "when: a\n  and\n\n  HERE"],
    ["single quotes", "when: 'a == ''b'' or HERE'"],
    ["double quotes", 'when: "a\\t\\"\\u00e9\\x41\\U0001F600\\\\ \\n HERE"'],
    ["double quotes over lines", 'when: "a \\\n  b\n  HERE"'],
    ["folded", "when: >- # note\n  a\n  b\n\n    HERE\nnext: 1"],
    ["block", "when: |2\n    a # b\n  😀 HERE\n"],
    ["an anchor and a tag", "when: &a !!str\n  a HERE"],
    ["a redaction mark", "when: ***HIDDEN*** HERE"],
    ["an alias", "a: &a b HERE\nwhen: *a"],
    ["a merge", "a: &a {when: b HERE}\n<<: [*a]"],
    ["a repeated key", "when: a\nwhen: b HERE"],
    ["JSON", '{\n  "when": "a\\/b HERE"\n}'],
  ])("inside a scalar: %s", (__, written) => {
    const text = save(written);
    const source = read(text)[0].get("when").asSource();
    const start = source.text.indexOf("HERE");
    const span = fileSpan({ source, start, end: start + 4 });
    expect([span.start, spanText(span)]).toEqual([text.indexOf("HERE"), "HERE"]);
  });

  test.each([
    [["list", 0], "a", 4],
    [["list", 2, "b"], "[1, 'x']", 6],
    [["list", 2, "b", 1], "'x'", 6],
    [["list", 3], "c: 1", 7],
    [["list", 1], "list", 3],
    [["empty"], "empty", 8],
    [["list", 2, "absent", "deeper"], "{b: [1, 'x']}", 6],
    [["true"], "1.30", 9],
  ])("the place of %j", (path, written, line) => {
    const text = "---\n---\nlist:\n  - a\n  -\n  - {b: [1, 'x']}\n  - c: 1 # note\nempty:\non: 1.30\n";
    const node = read(save(text))[0].get(...path);
    expect([spanText(node.span), locate(node.span).line, node.path]).toEqual([written, line, path]);
  });
});

test("a scalar keeps its spelling", () => {
  const [document] = read("a: 1.30\nb: yes\nc: 010\nd:\ne: &e 1.10\nf: *e\n1.30: x\n1.3: z");
  expect([..."abcdef"].map((key) => document.get(key).spelling)).toEqual(["1.30", "yes", "010", "", "1.10", "1.10"]);
  expect(
    document
      .writtenEntries()
      .slice(-2)
      .map(({ key, value }) => spanText(key) + spanText(value)),
  ).toEqual(["1.30x", "1.3z"]);
});

test.each([
  ["a: 1\nb:\n  - {c: 1, c: 2}\na: 3", ["a", "b.0.c"]],
  ['{"a": {"b": 1, "b": 2}}', ["a.b"]],
  ["y: 1\ntrue: 2", ["true"]],
  ["a: &a {b: 1}\nc: {<<: *a, b: 2}", []],
])("duplicate keys of %j", (text, paths) => {
  expect(
    read(text)[0]
      .duplicateKeys()
      .map(({ path }) => path.join(".")),
  ).toEqual(paths);
});

test("an error points at its node", () => {
  const [, second] = read("a: 1\n---\nb: [x]");
  const error = second.fields()[0].items()[0].error("bad", "no");
  expect(locate(error.span)).toEqual({ file: "a.yaml", line: 3, column: 5, endLine: 3, endColumn: 6 });
});

test("a pair in a flow list has its place, and so has what follows it", () => {
  const [list] = read("[a: b, c: , d: {e: f}, g]");
  const nodes = [list.get(0, "a"), list.get(2, "d", "e"), list.get(3)];
  expect(nodes.map(({ span }) => spanText(span))).toEqual(["b", "f", "g"]);
});

test("a block that ends in an alias ends there, and not at the anchor", () => {
  const text = "a: &x {k: 1}\nb:\n  c: 1\n  d:\n    - *x\ne: 2\n";
  const [document] = YamlNode.read({ name: "file", text });
  expect(spanText(document.get("b").span)).toBe("c: 1\n  d:\n    - *x");
});
