// Where kubectl and the YAML library part. `test/cluster/yaml.test.ts` has kubectl itself confirm the verdicts.
import { describe, expect, test } from "vitest";
import { fixOf } from "../../../src/base/diagnostics/fix.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { locate, spanText } from "../../../src/base/diagnostics/source.js";
import { parseDocuments, parseYaml } from "../../../src/base/yaml/parse.js";
import { readYaml } from "../../../src/base/yaml/read.js";
import { lint } from "../../../src/index.js";
import { failure } from "../../support/errors.js";

const source = (text) => ({ name: "a.yaml", text });
const read = (text) => readYaml(source(text), DEFAULT_LIMITS);
const edited = (text, { edits: [{ span, text: put }] }) => text.slice(0, span.start) + put + text.slice(span.end);

describe.each([
  ["LF", (text) => text],
  ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("with %s", (_, save) => {
  // The last document's `z` is `old`, wherever it is written.
  test.each([
    ["a: &a \"it\\'s \\\\'\"\nb: *a\nc: \\'\nz: old", [{ a: "it's \\'", b: "it's \\'", c: "\\'" }]],
    ['"it\\\'s": 1\nz: "\\\'\\\' old"', [{ "it's": 1, z: "'' old" }]],
    ["{a: [-, b:, -], c: -, z: old}", [{ a: ["-", "b:", "-"], c: "-" }]],
    ["a: 1\n---# note\nz: old", [{ a: 1 }, {}]],
    ["a: |\n  b\n--- # note\n\ufeffz: old", [{ a: "b\n" }, {}]],
    ['{"a": "}\\/"}{"b": 1}\n{\n\t"z": "old"\n}\n', [{ a: "}/" }, { b: 1 }, {}]],
    ['{"a": "\\/"}\n---\nz: old', [{ a: "/" }, {}]],
    ['{"a": 1}\nz: old', [{ a: 1 }, {}]],
    ["z: new\n1: a\n<<: [{z: old, 1: b, 2: b}, {z: other}]\n2: a", [{ 1: "b", 2: "a" }]],
    ["<<: {z: new}\n!!merge <<: {z: old}\n'<<': 1", [{ "<<": 1 }]],
    ["a: b\n \t\nc:\t|\n  d\n  \te\nf: [\n\t'?']\nz: old", [{ a: "b", c: "d\n\te\n", f: ["?"] }]],
    [
      "a: b \u2013 c:\u00a0d\n  \u2013 e:\u00a0f\n':\u00a0': |\n  \u00a0g\nz: old",
      [{ a: "b \u2013 c:\u00a0d \u2013 e:\u00a0f", ":\u00a0": "\u00a0g\n" }],
    ],
    ["a:\n:b: !own\nkind: c\nd: {kind: e}\nz: old", [{ a: null, ":b": "", kind: "c", d: { kind: "e" } }]],
  ])("%j is taken, with its places", (written, values) => {
    const text = save(written);
    const { documents, problems, refusals } = read(text);
    expect([problems, refusals]).toEqual([[], []]);
    expect(documents.map(({ value }) => value)).toEqual(values.with(-1, { z: "old", ...values.at(-1) }));
    for (const field of documents.at(-1).fields()) {
      if (field.key.length > 1) expect(spanText(field.keySpan)).toContain(field.key.slice(0, 2));
    }
    const z = documents.at(-1).get("z").asSource();
    const start = z.text.indexOf("old");
    const fix = fixOf("title", [{ span: { source: z, start, end: start + 3 }, text: "young" }]);
    expect(edited(text, fix)).toBe(text.replace("old", "young"));
  });

  // `^` is before the character that is blamed.
  test.each([
    ["a: 1\n^\t\nb: 2", "tab"],
    ["a:\n^\tb: 1", "tab"],
    ["a:\n  b: 1\n^\tc: 2", "tab"],
    ["a:\n-^\tb", "tab"],
    ["a: |\n  ^\tb\n  c", "tab"],
    ["a: |\n  b\n^\tc", "tab"],
    ["a: [b\n^\t]", "tab"],
    ['a: "\\\\^\\/"', "`\\/`"],
    ['a: "^\\ud83d"', "Unicode"],
    ["a: [http://b/^?c]", "`?`"],
    ["a: {b: ^:80}", "start with `:`"],
    ["a: {b^:[c]}", "needs a space"],
    ["a: ^&b.c d", "anchor"],
    ["a: b # ^\x1b", "control character"],
    ["a: b^\u2028c", "U+2028"],
    ["a: 1\n^null: b", "no JSON form"],
    ["a: 1\n^<<: b", "merge only a map"],
    ["- a:\n  ^-\n  # note\n- b", "empty"],
    ["a: 1\n^--- b", "after `---`"],
    ["^%YAML 1.1\n---\na: 1", "directive"],
    ['{"a": 1}{"a": 2}\n^---\na: 3', "JSON objects"],
    ["apiVersion: v1\nkind: A\n^apiVersion: v1\nkind: B", "`apiVersion` twice"],
    ["kind: A\n---\nkind: A\n^'kind': B", "`kind` twice"],
    ["a:\n^\u00a0\u00a0b: 1", "no-break space"],
    ["a:^\u00a01\n\nb: 2", "no-break space"],
    ["a:\n  b:^\u00a01", "no-break space"],
    ["a: {b: 1, c:^\u00a02}", "no-break space"],
    ["a:\n-^\u00a0b: 1", "no-break space"],
    ['{\n^\u00a0"a": 1}', "no-break space"],
    ["kind^\u200b: A", "zero-width space"],
    ["a: 1\n^\ufeff---\nb: 1", "U+FEFF"],
    ["a:\n  ^\u2013 b: 1", "en dash"],
    ["a:\n  - b\n  ^\u2014 c", "em dash"],
  ])("%j is refused", (marked, message) => {
    const text = save(marked.replace("^", ""));
    const { line, column } = locate({ source: source(text), start: save(marked).indexOf("^"), end: 0 });
    const error = { code: "yaml", line, column, message: expect.stringContaining(message) };
    expect(failure(() => parseDocuments(source(text)))).toMatchObject(error);
    const { problems, refusals } = read(text);
    expect([...problems, ...refusals].map((found) => found.message)).toEqual([error.message]);
  });
});

test("a refused spelling keeps nothing from being read, and each is reported", () => {
  const { documents, refusals, gaps } = read('a: "\\/"\n\t\nb: [c?]');
  expect([documents[0].value, refusals.map(({ span }) => locate(span).line), gaps]).toEqual([
    { a: "/", b: ["c?"] },
    [1, 2, 3],
    [],
  ]);
});

test("a pasted character has a fix", () => {
  const text = "a:\n  \u2013 b: 1";
  expect(edited(text, read(text).refusals[0].fix)).toBe("a:\n  - b: 1");
});

test("a mistake in JSON is not put down to its tabs", () => {
  expect(failure(() => parseDocuments(source('{\n\t"a": "\\/"\n\t"b": 1\n}'))).message).toContain("comma");
});

test("what is only kubectl's rule for files does not hold for a text that a template reads", () => {
  expect(parseYaml(source("--- {kind: a}"))).toEqual({ kind: "a" });
  expect(parseYaml(source("kind: a\nkind: b"))).toEqual({ kind: "b" });
  expect(failure(() => parseYaml(source("[a?]"))).code).toBe("yaml");
});

test("lint reports two specs that were joined, but not what is left of a chart's templates", () => {
  const head = "apiVersion: troubleshoot.sh/v1beta2\n";
  const body = "spec:\n  analyzers:\n    - clusterVersion: {outcomes: [{pass: {message: Fine}}]}\n";
  const errorsOf = (text) => lint(text).diagnostics.filter(({ severity }) => severity === "error");
  const kind = (name) => `\t{{- if .Values.${name} }}\nkind: ${name}\n{{- end }}\n`;
  expect(errorsOf(`${head}kind: Preflight\n${body}`.repeat(2))).toMatchObject([{ code: "yaml" }]);
  expect(errorsOf(head + kind("Preflight") + kind("SupportBundle") + body)).toEqual([]);
});
