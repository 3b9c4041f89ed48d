import fc from "fast-check";
import { expect, test } from "vitest";
import { spanText } from "../../src/base/diagnostics/source.js";
import { groupBy } from "../../src/base/values/group-by.js";
import { CelParser } from "../../src/dialects/cel/grammar.js";
import { children } from "../../src/parser/ast.js";
import { ExpressionParser } from "../../src/parser/grammar.js";
import { JsonPathParser } from "../../src/parser/jsonpath-grammar.js";
import { parse } from "../../src/parser/parse.js";
import { print } from "../../src/parser/print.js";
import { failure } from "../support/errors.js";
import { tree } from "./arbitraries.js";

const read = (text) => parse({ name: "rule", text });
const withoutSpans = (node) =>
  JSON.parse(JSON.stringify(node, (key, value) => (/span$/i.test(key) ? undefined : value)));

// Only the check of a grammar needs this, which Node 20 lacks.
Object.groupBy ??= (items, keyOf) => Object.fromEntries(groupBy(items, keyOf));

test.each([ExpressionParser, JsonPathParser, CelParser])("Chevrotain finds no fault in grammar %#", (Parser) => {
  expect(() => new Parser(true)).not.toThrow();
});

test("print then parse gives the same tree", () => {
  const property = fc.property(tree, (node) => {
    expect(withoutSpans(read(print(node)))).toEqual(withoutSpans(node));
  });
  fc.assert(property, { numRuns: 3000 });
});

test.each([
  ["a or b and not c == d ?? e + f * -g | h", "a or (b and (not (c == (d ?? (e + (f * (-(g | h))))))))"],
  ["a - b - c / d / e", "(a - b) - ((c / d) / e)"],
  ["!a || b && c = d", "not a or b and c == d"],
  [".a.f(x).b", "(.a | f(x)).b"],
  [".a | f()", ".a | f"],
  [".a.[0]['b']", ".a[0].b"],
  ["a > 1 < 5", "a > 1 and a < 5"],
  ["a < 1 or > 5", "a < 1 or a > 5"],
  ["f(< 3)", "f(. < 3)"],
  ["if a then b else c or d", "if a then b else (c or d)"],
  ["jsonpath($.a[?(@.b == ')')] )", `jsonpath("$.a[?(@.b == ')')]")`],
  ["'a''b\\n' # why", '"a\'b\\\\n"'],
  ['"\\u00e9\\"\\/"', `'é"/'`],
  ["{if: 1, 'b': 2}", "{'if': 1, b: 2}"],
])("%s is %s", (text, same) => expect(withoutSpans(read(text))).toEqual(withoutSpans(read(same))));

test("spans cover what was written", () => {
  const spans = (node) => [spanText(node.span), ...children(node).flatMap(spans)];
  expect(spans(read(" (a + 1) * b | f(2) "))).toEqual(["(a + 1) * b | f(2)", "a + 1", "a", "1", "b | f(2)", "b", "2"]);
});

test.each([
  ["", 1, "write an expression"],
  ["a +  # more", 4, "not complete"],
  ["f(a", 4, "not complete"],
  ["a)", 2, "no partner"],
  ["[1,]", 4, "missing value"],
  ["a b", 3, "missing operator"],
  ["a AND b", 3, "`and`"],
  ["a => 1", 3, "`>=`"],
  ["a & b", 3, "&&"],
  ["a ? b : c", 3, "if a then"],
  ["a == “x”", 6, "straight quotes"],
  ["^1.2", 1, "follows the version"],
  ["a @ b", 3, "quotes"],
  [". a", 3, "touches its dot"],
  ["1 + if a then b else c", 5, "parentheses"],
  ["a | 1", 5, "a function, a path"],
  ["{{ .a }}", 2, "template"],
  ["a == 'b", 6, "closing quote"],
  ['"\\d"', 2, "single quotes"],
  ["a > 8GB", 5, "8Gi"],
  ["a > 3x", 5, "put it in quotes"],
  ["1 < a < 5", 7, "`and`"],
])("%j is refused at column %i", (text, column, says) => {
  const error = failure(() => read(text));
  expect(error).toMatchObject({ code: "syntax", column });
  expect(`${error.message} ${error.hint}`).toContain(says);
});
