import { describe, expect, test, vi } from "vitest";
import { fileSpan, locate, spanText } from "../../../src/base/diagnostics/source.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { findComments } from "../../../src/base/yaml/lexemes.js";
import { YamlNode } from "../../../src/base/yaml/node.js";
import { findPlaces } from "../../../src/base/yaml/places.js";
import { readYaml } from "../../../src/base/yaml/read.js";

vi.mock("../../../src/base/yaml/places.js", { spy: true });

const read = (text) => readYaml({ name: "a.yaml", text }, DEFAULT_LIMITS).documents;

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
    ["quotes whose later lines are not indented", "a:\n  b: \"x\nz\"\n  c: |\n    d\nwhen: 'a\nb HERE'"],
    ["brackets whose later lines are not indented", "a:\n  b: [x,\n'z\nz', # note\n{c: d}]\n  e: f\nwhen: a HERE"],
    ["a quoted key", '"wh\\x65n": |\n  a HERE'],
    ["an explicit key", "? when\n: a HERE"],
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
  const [document] = read(text);
  expect(spanText(document.get("b").span)).toBe("c: 1\n  d:\n    - *x");
});

test("positions are worked out when an offset is first read, and once", () => {
  vi.mocked(findPlaces).mockClear();
  const [document] = read("a: x\nb: 3\nc: true\nd: 1.30");
  const { span, keySpan } = document.get("a");
  expect([..."abc"].map((key) => document.get(key).asSource().text)).toEqual(["x", "3", "true"]);
  expect(read('{"a": {"b": 1}}')[0].duplicateKeys()).toEqual([]);
  expect(findPlaces).toHaveBeenCalledTimes(0);
  expect([{ ...span }, keySpan.end]).toEqual([{ source: document.source, start: 3, end: 4 }, 1]);
  expect(document.get("d").spelling).toBe("1.30");
  expect(findPlaces).toHaveBeenCalledTimes(1);
});

test.each([
  ["block", (count) => `first: &x {k: v}\nlist:\n${"  - a: [1, *x]\n    # note\n".repeat(count)}  - *x`],
  ["flow", (count) => `{first: &x {k: v}, list: [${"{a: [1, *x]}, ".repeat(count)}*x]}`],
])("every item of a long %s list has its place", (_, write) => {
  const list = read(write(500))[0].get("list");
  const items = list.items().slice(0, -1);
  expect(new Set(items.map((item) => spanText(item.get("a").span)))).toEqual(new Set(["[1, *x]"]));
  expect(new Set(items.map(({ span }) => span.start)).size).toBe(500);
  expect(spanText(list.get(500, "k").span)).toBe("v");
});

test.each([
  ["block", `${"- ".repeat(1000)}deep\n- next`],
  ["flow", `${"[".repeat(1000)}deep${"]".repeat(1000)}`],
])("the deepest %s value has its place", (_, text) => {
  expect(spanText(read(text)[0].get(...Array(1000).fill(0)).span)).toBe("deep");
});

test("data without a file has nodes too", () => {
  const node = YamlNode.of({ a: [1.5, { b: true }] }).get("a", 1, "b");
  expect([node.spelling, node.path, { ...node.span }]).toEqual([
    "true",
    ["a", 1, "b"],
    { source: { name: "", text: "" }, start: 0, end: 0 },
  ]);
});

test.each([
  ["# a\nk: v # b\r\nl: [x, # c\n  z]", ["# a", "# b", "# c"]],
  ["k: 'x # a'\nl: \"x\n  # b\"\nm: x#c", []],
  ["spec: |\n  # a\n  k: 'x # b' # c\n", ["# a", "# c"]],
  ["{{- if .a }} # a\nk: {{ .b }}'s # b\n{{- end }}\n# c", ["# a", "# b", "# c"]],
])("the comments of %j", (text, comments) => {
  const found = findComments(text);
  expect(found.map(({ start, text: { length } }) => text.slice(start, start + length))).toEqual(comments);
});
