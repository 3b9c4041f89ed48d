import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { watchHeap } from "../../../src/base/diagnostics/heap.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { JsonPieces } from "../../../src/base/yaml/json-pieces.js";
import { parseDocuments, parseJson } from "../../../src/base/yaml/parse.js";
import { readYaml } from "../../../src/base/yaml/read.js";
import { writeYaml } from "../../../src/base/yaml/write.js";
import { readInPieces } from "../../../src/base/yaml/yaml-pieces.js";
import { failure } from "../../support/errors.js";

afterEach(() => watchHeap(undefined));

function tryParse(json) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

test("JSON in pieces is what JSON.parse gives, and what it refuses is refused", () => {
  const damage = fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom("", "", ...'[]{},:"\\ 1'));
  const property = fc.property(fc.jsonValue(), fc.nat(1), damage, fc.nat(30), (value, indent, damaged, length) => {
    const json = JSON.stringify({ ["__proto__"]: [value], a: value }, null, indent);
    const [at, removed, inserted] = [damaged[0] % json.length, damaged[1], damaged[2]];
    const text = json.slice(0, at) + inserted + json.slice(at + removed);
    expect(JSON.stringify(new JsonPieces("", text, tryParse, length).read())).toBe(JSON.stringify(tryParse(text)));
  });
  fc.assert(property, { numRuns: 2000, seed: 1 });
});

test("with little room, JSON keeps its digits and its limit on depth", () => {
  watchHeap({ hasRoom: (bytes) => bytes < 2 ** 20, makeRoom: () => true, beforeLargeParse() {}, hint: "" });
  const source = { name: "a", text: `{"a": [${"1,".repeat(50_000)} [9007199254740993]]}` };
  expect(String(parseJson(source).a.at(-1))).toBe("9007199254740993");
  expect(failure(() => parseJson(source, { ...DEFAULT_LIMITS, documentDepth: 2 })).code).toBe("limit");
  expect(parseJson(source, { ...DEFAULT_LIMITS, documentDepth: 3 }).a).toHaveLength(50_001);
});

function documentsOf(text) {
  const loaded = attempt(() => parseDocuments({ name: "a", text }));
  return loaded instanceof KwhenError ? undefined : loaded.documents;
}

test("YAML in pieces is what the whole text gives, or is left to that", () => {
  const usual = [
    "items:",
    "items:",
    "- a",
    "- a",
    "- b: 1",
    "  - c",
    "  - c",
    "  d: 2",
    "kind: List",
    "---",
    "",
    "# e",
    "-",
  ];
  const odd = [
    '- "f',
    'g"',
    "- [h,",
    "i]",
    "- |+",
    "- |",
    "  j",
    "k: '",
    "'",
    "...",
    "  -",
    "- &l m",
    "- *l",
    " n: 1",
    "\to",
  ];
  const lines = fc.array(fc.constantFrom(...usual, ...odd), { maxLength: 5 });
  let cut = 0;
  const property = fc.property(lines, lines, fc.constantFrom("\n", "\r\n"), fc.nat(8), (before, after, end, length) => {
    const text = [...before.slice(3), "items:", "- a", ...after, ""].join(end);
    const documents = readInPieces(text, documentsOf, length);
    if (documents) expect(documents).toEqual(documentsOf(text));
    if (documents) cut++;
  });
  fc.assert(property, { numRuns: 3000, seed: 1 });
  expect(cut).toBeGreaterThan(500);
});

const items = Array.from({ length: 2500 }, (_, index) => ({ name: `a-${index}`, text: `${"x".repeat(1000)}\n- y\n` }));
const list = writeYaml({ apiVersion: "v1", items, kind: "List" });

test.each([
  ["as kubectl writes it", list],
  ["with indented items", list.replaceAll(/^(?=[- ])/gm, "  ")],
  ["with CRLF", list.replaceAll("\n", "\r\n")],
  ["among other documents", `a: 1\n---\n${list}---\nb: 2\n`],
])("no piece of a large List is large: %s", (_, text) => {
  let longest = 0;
  const documents = readInPieces(text, (piece) => ((longest = Math.max(longest, piece.length)), documentsOf(piece)));
  expect(documents.find(({ kind }) => kind).items).toEqual(items);
  expect(longest).toBeLessThan(text.length / 10);
});

test("a large List keeps digits, marks, aliases and the places of its mistakes", () => {
  watchHeap({ hasRoom: () => false, makeRoom: () => true, beforeLargeParse() {}, hint: "" });
  const ending = (item) => ({ name: "a", text: list.replace("kind: List", `${item}\nkind: List`) });
  const last = (source) => parseDocuments(source).documents[0].items.at(-1);
  expect(last(ending("- [9007199254740993, ***HIDDEN***]")).map(String)).toEqual(["9007199254740993", "***HIDDEN***"]);
  expect(readYaml(ending("- ***HIDDEN***"), DEFAULT_LIMITS).documents[0].value.items.at(-1)).toBe("***HIDDEN***");
  expect(last({ name: "a", text: ending("- *v").text.replace("v1", "&v v1") })).toBe("v1");
  expect(failure(() => last(ending("- a: b: c"))).line).toBe(list.split("\n").length - 1);
});
