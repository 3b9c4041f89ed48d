// Each generated file gives the objects that kubectl reads from it, or both refuse it.
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { writeJson } from "../../src/base/values/json.js";
import { parseDocuments } from "../../src/base/yaml/parse.js";
import { decodeSource } from "../../src/sources/decode.js";
import { folderWith } from "../support/cli.js";
import { printWithKubectl } from "./support/kubectl.js";

const REFUSED = "refused";

/** Each `NAME` becomes the name of the file, by which its objects are found in what kubectl prints. */
const HEAD = "apiVersion: example.com/v1\nkind: Note\nmetadata:\n  name: NAME\n";
const JSON_NOTE = '{"apiVersion": "example.com/v1", "kind": "Note", "metadata": {"name": "NAME"}, "a": "}\\"\\/"}';

/** The texts that kwhen and kubectl do not read alike, with both readings. */
function differences(texts, encode = (text) => Buffer.from(text)) {
  const files = Object.fromEntries(
    texts.map((text, at) => [`${at}.yaml`, encode(text.replaceAll("NAME", `${at}.yaml`))]),
  );
  const { stdout, stderr } = printWithKubectl(folderWith(files), 'jsonpath={@}{"\\n"}');
  const objects = new Map(Object.keys(files).map((name) => [name, []]));
  for (const object of stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line)))
    objects.get(object.metadata.name).push(object);
  const refused = new Set(stderr.match(/(?<=\/)\d+\.yaml/g));
  expect(refused.size).toBeLessThan(texts.length);
  return Object.entries(files).flatMap(([name, bytes], at) => {
    const read = attempt(() => parseDocuments(decodeSource(name, bytes)).documents);
    const kwhen = read instanceof KwhenError ? REFUSED : JSON.parse(writeJson(read));
    const kubectl = refused.has(name) ? REFUSED : objects.get(name);
    return isDeepStrictEqual(kwhen, kubectl) ? [] : { text: texts[at].replaceAll(HEAD, "<head>"), kwhen, kubectl };
  });
}

/** Each frame with each filling in place of its `_`. */
const filled = (frames, fillings) =>
  frames.flatMap((frame) => fillings.map((filling) => frame.split("_").join(filling)));
const bodies = (texts) => texts.map((text) => `${HEAD}${text}\n`);

const PLACES = [
  "a: _",
  "a:\n  - _",
  "a: [_]",
  "a: [b, _, c]",
  "a: {b: _}",
  "a:\n  _: b",
  "a: {_: b}",
  "a: |\n  _",
  "a: b # _",
  "a: b\n  _",
];

test("scalars", () => {
  const words = String.raw`
    y Yes ON n Off yEs ~ null NULL nULL = << 0644 0o10 0xff 0b11 -0b1 1_0 +1 -010 09 1e2 2. .5 1.50 10:30 2025-01-01
    1.2.3 0x - -- -b b- b? b?c http://b/?c=d :8080 ::1 b:c b: b#c b&c b*c b'c b"c \/ \' @b %b '\/' '\' 'b''c' 'b?' "b?"
    "\/" "\\/" "\\\/" "\'" "\\'" "b\'\'" "\d" "\e\0\N\_" "\x41\u00e9\U0001F600" "\ud83d\ude00" "\U00110000" "\x4" [] {}
    [-] [b:] {b:} {b:[c]} {"b":[c]} {"b":} [[-],-]`;
  const others = ["b c", "b\tc", "b ? c", "b\x7f", "'b\x7f'", "b\x1b", "b \u2013 c", "!!str 1", "!own b", "!own "];
  const lineEnds = filled(["a: b_c", "a: |\n  b_c", "a: b # _c"], ["\x85", "\u2028", "\u2029"]);
  expect(differences(bodies([...filled(PLACES, [...words.trim().split(/\s+/), ...others]), ...lineEnds]))).toEqual([]);
});

test("tabs", () => {
  const frames = [
    ...["c", "'c'", "[c]", "c # note", "", "|\n    c", "*x"].flatMap((value) => [
      `x: &x 1\na:\n  b: ${value}\n_\n  d: e`,
      `x: &x 1\na:\n- ${value}\n_# note\n- e`,
      `x: &x 1\na:\n  - b: ${value}\n_`,
    ]),

    "a:\n_b: c",
    "a:\n_- b",
    "a:\n_b",
    "a:\n_[b]",
    "a:\n-_b",
    "a:\n- -_b",
    "a:_b",
    "a_: b",
    "a: b_",
    "a: b_# note",
    "?_a\n:_b",

    "a:\n  b: c\n   _d",
    'a:\n  b: "c\n_d"',
    "a:\n  b: [\n_c,\n_d]",
    "a:\n  b: [c\n_]",
    "a:\n  b: ['c'\n_]",
    "a:\n- {b: c\n_}",

    "a: |\n  _b\n  c",
    "a: |\n  b\n_c",
    "a: >2\n_b",
    "a:\n- |-\n\n_\n  b",
    "a: |_# note\n  b\n_\n  c",
  ];
  expect(differences(bodies(filled(frames, ["\t", " \t", "\t ", "  \t", "   \t", "    \t", "     \t"])))).toEqual([]);
});

test("anchors", () => {
  const frames = [
    "a: &_ b\nc: *_",
    "a: [&_ b, *_]",
    "a: &_\n  b: c",
    "a:\n- &_ {b: c}\n- <<: *_",
    "a: b &_ *_ # &_",
    'a: &_ "\\\'"\nb: *_',
  ];
  expect(differences(bodies(filled(frames, ["x", "X-1", "x_y", "x.y", "x/y", "é", "x$", "x*"])))).toEqual([]);
});

test("merges", () => {
  const entries = fc.subarray(["b: 0", "80: 0", "'81': 0", "c: 0"]);
  const merges = fc.array(fc.constantFrom("*x", "*z", "[*x, *z]", "[*z, *x]", "{b: 3, <<: *z}", "[]", "b", "[[*x]]"), {
    maxLength: 2,
  });
  const lines = fc
    .tuple(entries, merges, fc.constantFrom("<<", "<<", "<< ", "!!merge <<", "'<<'"))
    .map(([own, merged, key]) => [...own, ...merged.map((value) => `${key}: ${value}`)])
    .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));
  const anchors = "x: &x {b: 1, 80: 1, d: {e: 1}}\nz: &z {b: 2, c: 2, '81': 2, d: {f: 2}}";
  const maps = fc
    .sample(lines, { seed: 1, numRuns: 200 })
    .flatMap((all) => [`{${all.join(", ")}}`, `\n  ${all.join("\n  ")}`]);
  expect(differences(bodies(maps.map((map) => `${anchors}\na: ${map}`)))).toEqual([]);
});

const SEPARATORS = [
  "---\n",
  "--- \t\n",
  "---#\n",
  "---# note\n",
  "--- # note\n",
  "---\u00a0\n",
  "---\n\ufeff",
  "---# note\n\ufeff# note\n",
  "---\n\ufeff---\n",
  "\ufeff---\n",
  "---\n---\n",
  "...\n---\n",
  "----\n",
  "--- !!map\n",
  "---\n%YAML 1.1\n---\n",
];

test("documents", () => {
  const texts = [
    ...filled([`${HEAD}_${HEAD}`, `${HEAD}a: |\n  b\n_${HEAD}`], SEPARATORS),
    ...filled(
      [`${JSON_NOTE}_${JSON_NOTE}`, `${JSON_NOTE}_${JSON_NOTE}_${JSON_NOTE}_`],
      ["", " ", "\n\n", "\t", ",", "\n---\n"],
    ),
    ...filled(
      [`${JSON_NOTE}_`, `${JSON_NOTE}\n${JSON_NOTE}_`],
      [" # note", `\n${HEAD}`, `\n---\n${HEAD}`, '\n{"a": ', "}"],
    ),
    ...filled(
      [`_${HEAD}`, `_${JSON_NOTE}`],
      ["\ufeff", "\n", "---\n", "\ufeff---\n", "---# note\n", "# note\n", "%YAML 1.1\n---\n"],
    ),
  ];
  expect(differences([...texts, ...texts.map((text) => text.replaceAll("\n", "\r\n"))])).toEqual([]);
});

test.each([
  ["little", (bytes) => bytes],
  ["big", (bytes) => bytes.swap16()],
])("UTF-16, %s-endian", (_, order) => {
  const encode = (text) => order(Buffer.from(`\ufeff${text}`, "utf16le"));
  expect(differences([`${HEAD}a: Tromsø 😀\r\n---\r\n${HEAD}`, JSON_NOTE], encode)).toEqual([]);
});

test("the differences that the docs list", () => {
  const onlyKubectlTakes = [
    "kind: Note",
    "a:\n\u00a0\u00a0b: c",
    "a:\n  \u2013 b",
    "a:\n- -\n- b",
    "a: [?b]",
    "a: &x b\n*x: c",
    "a: |# note\n  b",
    "a:\n|\n  b",
  ];
  const onlyKwhenTakes = ["a: &x b: c", "a: !| b"];
  const readOtherwise = ["1.23456789: a", 'a: "b \u2028 c"', `...\n${HEAD}`];
  const verdictOf = ({ kwhen, kubectl }) => (kwhen === REFUSED ? "kubectl" : kubectl === REFUSED ? "kwhen" : "both");
  expect(differences(bodies([...onlyKubectlTakes, ...onlyKwhenTakes, ...readOtherwise])).map(verdictOf)).toEqual([
    ...onlyKubectlTakes.map(() => "kubectl"),
    ...onlyKwhenTakes.map(() => "kwhen"),
    ...readOtherwise.map(() => "both"),
  ]);
});
