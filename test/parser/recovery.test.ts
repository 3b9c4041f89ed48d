import fc from "fast-check";
import { expect, test } from "vitest";
import { Lowering } from "../../src/authoring/lint/proof/lower.js";
import { spanText } from "../../src/base/diagnostics/source.js";
import { check } from "../../src/eval/check.js";
import { environmentOf, Program } from "../../src/eval/program.js";
import { T } from "../../src/eval/types.js";
import { children } from "../../src/parser/ast.js";
import { parse, parseLeniently } from "../../src/parser/parse.js";
import { print } from "../../src/parser/print.js";
import { failure } from "../support/errors.js";
import { expectFirstIsThrown, expectSpansIn, garbled } from "../support/garble.js";
import { scraps, tree as trees } from "./arbitraries.js";

const node = T.map({ name: T.text, cpu: T.count, state: T.word(["Ready", "Down"]) });
const options = {
  subject: T.map({ nodes: T.list(node), wait: T.duration }),
  variables: { kubernetes: T.version, total: T.count },
};

const read = (text) => parseLeniently({ name: "rule", text });
const placesOf = (diagnostics) => diagnostics.map(({ span }) => spanText(span));
const findings = (tree) => check(tree, environmentOf(options), true).diagnostics;

// `x | (…)` is `x` and then something missing.
test.each([
  ["", "…"],
  ["a < 8Gi and count() <", "a < 8Gi and count() < …"],
  ["a and and b", "a and … and b"],
  ["@ and b", "… and b"],
  [".spec.", ".spec | (…)"],
  ["a == .spec.", "a == .spec | (…)"],
  ["1 + (a + b).", "1 + (a + b) | (…)"],
  [".items | ", ".items | (…)"],
  [".items | first.", ".items | first | (…)"],
  [".items[", ".items[…]"],
  [".items[*", ".items[…]"],
  ["f(", "f(…)"],
  ["f(a, ", "f(a, …)"],
  ["f(a, , b)", "f(a, …, b)"],
  ["f(g(a", "f(g(a | (…)))"],
  ["[f(a] or b", "[f(a | (…))] or b"],
  ["a | split ','", "a | split(…)"],
  ["if a then", "if a then … else …"],
  ["if a b else c", "if a | (…) then … else c"],
  ["let x = ", "let x = …; …"],
  ["{a: 1, ", "{a: 1, '': …}"],
  ["{a 1, b: 2}", "{a: …, b: 2}"],
  ["a == 'b and c", "a == …"],
  ["a == 'x and b == 'y'", "a == 'x and b == ' | (…)"],
  ["a == “x” and b", "a == … and b"],
  ["a ? f(b, c) : d", "a | (…)"],
  ["a > 8GB or b", "a > … or b"],
  ['{"\\d": 1}', "{'': …}"],
  ["1 < a < 5", "(1 < a) | (…)"],
  ["1 < a and < 5", "1 < a and … < 5"],
  ["1 + if a > 1 then b else c", "1 + …"],
  ["g(f a, b), c)", "g(f | (…), b) | (…)"],
])("%j has one error, and is read as %s", (text, want) => {
  const { tree, diagnostics } = read(text);
  expect([print(tree), diagnostics.length]).toEqual([want, 1]);
});

test.each([
  ["a and and b or c <", ["and", ""]],
  ["f(1 2) and g(3 4)", ["2", "4"]],
  ["a > 8GB and b < 9GB", ["8GB", "9GB"]],
  ["a @ b and c ? d", ["@", "?"]],
  ["a < and f(b", ["and", ""]],
])("each slip in %j has its error", (text, places) => expect(placesOf(read(text).diagnostics)).toEqual(places));

test.each([
  ["totl < 8Gi and total <", ["totl"]],
  ["['a'] | all(lenght() > 0", ["lenght"]],
  ["nodes | all(cpus > 1 and ", ["cpus"]],
  ["total and and totl", ["total", "totl"]],
  ["nodes > 1 or total == 'a", ["nodes"]],
  ["nodes | replace('a' 'b') or | f", []],
  ["nodes | all cpu > 1", []],
  ["total @ 3 or > 5", []],
  ["let x = 1 x > 0 and x < 2", []],
  ["1 + let x = 1; x > 0 and x < 2", []],
  ["nodes | all(cpu > 1 and count() > 2", []],
])("in %j the checker finds %j", (text, places) => expect(placesOf(findings(read(text).tree))).toEqual(places));

const GOOD = [
  "nodes | all( cpu > 1 and state == 'Ready' ) and total < 3 or > 5",
  "let n = nodes | count ; let m = 2 ; if n > m then total in [ 1 , 2 ] else not ( wait > 5s )",
  "{ a : 1 , 'b' : [ total , 2 ] } .a == - total * ( 2 + 1 ) and kubernetes ^1.2",
  "nodes [ 0 ] .name | replace( 'a' , 'b' ) == 'x' and nodes [ * ] .cpu | sum > 1 < 9",
  "( 'a' in 'a,b' | split( ',' ) and 3 < nodes | count( name | matches( 'x' ) ) )",
];

test.each(GOOD)("%s, cut off after any token, has at most one error and then no finding", (text) => {
  expect(findings(parse({ name: "rule", text }))).toEqual([]);
  for (const { index } of text.matchAll(/ /g)) {
    const cut = text.slice(0, index);
    const { tree, diagnostics } = read(cut);
    if (diagnostics.length > 0) expect([cut, diagnostics.length, findings(tree)]).toEqual([cut, 1, []]);
  }
});

test("a limit is the last diagnostic, and leaves only a placeholder", () => {
  for (const [text, count] of [
    ["(".repeat(201), 1],
    ["if ".repeat(300) + "@", 2],
    ["a < and ".repeat(200), 101],
  ]) {
    const { tree, diagnostics } = read(text);
    expect([tree.type, diagnostics.length, diagnostics.at(-1).code]).toEqual(["missing", count, "limit"]);
  }
});

test.each(["(", "f(1, ", "{a: [", "if "])("%s left open 99 times is one error", (opening) => {
  expect(read(`${opening.repeat(99)}1`).diagnostics).toHaveLength(1);
});

test("the prover takes no two unfinished conditions for the same", () => {
  const lowering = new Lowering({ options });
  const [first, second] = ["total <", "total <"].map((text) => lowering.lower(read(text).tree));
  expect(first.subject).not.toBe(second.subject);
});

test("any text gives a tree, which compiles only if nothing is missing", () => {
  const pieces = [..."()[]{},:;|.'\"@<=-😀", " and ", " not ", " if ", " then ", " let ", "8GB", "(".repeat(15)];
  const texts = garbled(fc.oneof(trees.map(print), fc.constantFrom(...GOOD), scraps), pieces);
  const nodesOf = (root) => [root, ...children(root).flatMap(nodesOf)];
  const property = fc.property(texts, (text) => {
    const { tree, diagnostics } = read(text);
    expectFirstIsThrown(diagnostics, () => parse({ name: "rule", text }));
    expectSpansIn(text, [...diagnostics, ...nodesOf(tree), ...findings(tree)]);
    expect(nodesOf(tree).some(({ type }) => type === "missing")).toBe(diagnostics.length > 0);
    if (diagnostics.length > 0) failure(() => new Program(tree));
  });
  fc.assert(property, { numRuns: 2000 });
});
