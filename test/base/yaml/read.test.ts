import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { writeJson } from "../../../src/base/values/json.js";
import { expandLists } from "../../../src/base/yaml/objects.js";
import { parseDocuments, parseJson, parseYaml } from "../../../src/base/yaml/parse.js";
import { readYaml } from "../../../src/base/yaml/read.js";
import { failure } from "../../support/errors.js";

const source = (text) => ({ name: "a.yaml", text });
const read = (text, limits) => parseYaml(source(text), { ...DEFAULT_LIMITS, ...limits });

test.each([
  ["[y, Yes, ON, n, No, OFF, yEs, 'yes']", '[true,true,true,false,false,false,"yEs","yes"]'],
  ["[~, null, NULL, nULL]", '[null,null,null,"nULL"]'],
  ["[0644, 0o10, 0xff, 0b11, 1_0, +1, -010]", "[420,8,255,3,10,1,-8]"],
  ["[1e2, 2., .5, 09, 3.0]", "[100,2,0.5,9,3]"],
  ["[10:30, 2025-01-01, 1.2.3, 1e999, 0x, -x]", '["10:30","2025-01-01","1.2.3","1e999","0x","-x"]'],
  ["[9223372036854775807, -9223372036854775808]", "[9223372036854775807,-9223372036854775808]"],
  ["a: 18446744073709551617", '{"a":18446744073709552000}'],
  ["{on: a, 010: b, 9007199254740993: c}", '{"8":"b","true":"a","9007199254740993":"c"}'],
  ["[!!str 1, !!int '2', !!binary aGk=, !own x, !own {a: 1}]", '["1",2,"hi","x",{"a":1}]'],
  ["a: 1\na: 2", '{"a":2}'],
  ["__proto__: {a: 1}", '{"__proto__":{"a":1}}'],
  ["a: &a {x: 1, z: 1}\nb: {z: 2, <<: *a}", '{"a":{"x":1,"z":1},"b":{"z":1,"x":1}}'],
  [
    "a: ***HIDDEN***\n***HIDDEN***: [***HIDDEN***:80, '***HIDDEN***']",
    '{"a":"***HIDDEN***","***HIDDEN***":["***HIDDEN***:80","***HIDDEN***"]}',
  ],
  ["\ufeffa: |\r\n  x\r\n  z\r\n", '{"a":"x\\nz\\n"}'],
  ['\ufeff{"a": 1}', '{"a":1}'],
  ["# nothing", "null"],
])("%j", (text, json) => expect(writeJson(read(text))).toBe(json));

test("empty documents are left out", () => {
  expect(parseDocuments(source("---\n---\na: 1\n---\n# x\n---\nfalse\n")).documents).toEqual([{ a: 1 }, false]);
});

test("an alias is a copy", () => {
  const { a, b } = read("a: &a [1]\nb: *a");
  expect(b).toEqual(a);
  expect(b).not.toBe(a);
});

test("a list stands for its items", () => {
  const text =
    "kind: List\nitems: [{kind: PodList, items: [1]}, 2]\n---\n[3]\n---\nkind: List\nitems:\n---\n{kind: AllowList, metadata: {name: a}, items: [4]}";
  expect(expandLists(readYaml(source(text), DEFAULT_LIMITS).documents).map(({ value }) => value.kind ?? value)).toEqual(
    [1, 2, 3, "AllowList"],
  );
});

test.each([
  ["a:\n\tb: 1", 2, "tabs"],
  ['a: "say "x""', 1, "single quotes"],
  ['a: "\\d"', 1, "backslash"],
  ["a: 1\nwhen: >= 3", 2, "put quotes"],
  ["a: {{ .x }} b", 1, "template"],
  ['{"a": [1,\n2', 2, "cut off"],
  ["a:\n  b: 1\n c: 2", 3, "indentation"],
  ['// nodes\n{"a": 1,\n"b": 2}', 2, "no comments"],
  ["```yaml\na: 1\n```", 1, "backticks"],
  ["a: x.inf\nb: .inf", 2, "quotes"],
  ["a\0:\0 \0", undefined, "UTF-8"],
])("%j is refused", (text, line, hint) => {
  const error = failure(() => read(text));
  expect([error.code, error.line, error.hint]).toEqual(["yaml", line, expect.stringContaining(hint)]);
});

test.each(["", "word", "{a: 1}", "[1,]"])("%j is no JSON", (text) =>
  expect(failure(() => parseJson(source(text))).code).toBe("json"),
);

describe("limits", () => {
  const expectLimit = (name, text, limits) =>
    expect(failure(() => read(text, limits))).toMatchObject({ code: "limit", message: expect.stringContaining(name) });

  test.each([
    ["JSON", (depth) => "[".repeat(depth) + "1" + "]".repeat(depth)],
    ["flow YAML", (depth) => "{a: ".repeat(depth) + "b" + "}".repeat(depth)],
    ["block YAML", (depth) => "- ".repeat(depth) + "b"],
  ])("depth of %s", (_, nested) => {
    expect(JSON.stringify(read(nested(1000))).match(/[[{]/g)).toHaveLength(1000);
    expectLimit("documentDepth", nested(1001));
    expectLimit("documentDepth", nested(200_000));
  });

  const tenfold = (levels, wrap) =>
    Array.from(
      { length: levels },
      (_, level) => `k${level + 1}: &k${level + 1} ${wrap(Array(10).fill(`*k${level}`))}`,
    ).join("\n");

  test("aliases", () => {
    const lists = (levels) => `k0: &k0 [x]\n${tenfold(levels, (aliases) => `[${aliases}]`)}`;
    expect(read(lists(5)).k5.flat(5)).toHaveLength(100_000);
    expectLimit("aliasNodes", lists(30));
    expectLimit("documentDepth", "&a [*a]");
  });

  test("merges", () => {
    const keys = Array.from({ length: 100 }, (_, index) => `k${index}: 1`);
    expectLimit("aliasNodes", `- &a {${keys}}\n${"- <<: *a\n".repeat(100)}`, { aliasNodes: 5000 });
  });

  test("size", () => {
    expect(read("a: 1", { documentSize: 4 })).toEqual({ a: 1 });
    expectLimit("documentSize", "a: 12", { documentSize: 4 });
  });
});

test("an unrendered template is no map", () => {
  expect(failure(() => read("a: '{{ .text }}'\nb: {{ .name }}"))).toMatchObject({ code: "yaml", line: 2, column: 4 });
  expect(read("'[object Object]': 1")).toEqual({ "[object Object]": 1 });
});

test.each([
  ["a: |\n  b: {{ .text }}\nc: {{ .name }}", 3, 4],
  ["a: '[object Object]'\nb: {{ .name }}", 2, 4],
  ["a: 1\n[{b: c}, d]: 1", 2, 2],
  ["a: 1\nwith_items: {{ .list }}", 2, 13],
])("a map as a key is refused where it is: %j", (text, line, column) => {
  expect(failure(() => read(text))).toMatchObject({ code: "yaml", line, column });
});

test.each([
  ["each: {{ .list }} # note", "{{ .list }}"],
  ["{'each': {{ index .a \"b\" }}, c: {d: {e: f}}}", '{{ index .a "b" }}'],
  ["each:\n  {{ $a := .b }}", "{{ $a := .b }}"],
  ["each: |\n  each: {{ .list }}\n", "each: {{ .list }}\n"],
])("under a text key, a template is text: %j", (text, value) => {
  const { documents, problems } = readYaml(source(text), DEFAULT_LIMITS, { textKeys: new Set(["each"]) });
  const written = documents[0].get("each").asSource();
  const start = value.indexOf(".");
  expect([problems, written.text, written.origin(start, start).start]).toEqual([[], value, text.indexOf(".")]);
});

test("large numbers in JSON are read as in YAML, and digits in its texts stay as they are", () => {
  const text = String.raw`{"9007199254740993": "\\\" 9007199254740993\\", "__proto__": [-9007199254740993, 1e30, 1e999, 99999999999999999999, 0.9007199254740993]}`;
  expect(parseJson({ name: "json", text })).toStrictEqual(parseYaml({ name: "yaml", text: `---\n${text}` }));
  expect(String(parseJson({ name: "json", text: "9007199254740993" }))).toBe("9007199254740993");
});
