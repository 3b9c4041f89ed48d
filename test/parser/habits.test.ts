// Habits from other tools, and characters from web pages, get our spelling.
import { expect, test } from "vitest";
import { lint } from "../../src/authoring/lint/lint.js";
import { compile } from "../../src/eval/program.js";
import { compileTemplate } from "../../src/language.js";
import { failure } from "../support/errors.js";

const specWith = (analyzer, when) => `apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
spec:
  analyzers:
    - ${analyzer}:${analyzer === "expression" ? '\n        value: "1"' : ""}
        outcomes:
          - fail: { when: ${JSON.stringify(when)}, message: Bad }
          - pass: { message: Good }
`;

function errorsIn(text) {
  return lint([{ name: "spec.yaml", text }]).diagnostics.filter(({ severity }) => severity === "error");
}

function expectFix(analyzer, written, meant) {
  const text = specWith(analyzer, written);
  const [{ span, text: replacement }] = errorsIn(text)[0].fix.edits;
  const fixed = text.slice(0, span.start) + replacement + text.slice(span.end);
  expect(fixed).toBe(specWith(analyzer, meant));
  expect(errorsIn(fixed)).toEqual([]);
}

test.each([
  ["resources('Pod')[].spec | any(.hostPID)", "resources('Pod')[*].spec | any(.hostPID)"],
  ["resources('Pod') | .[] | count > 1", "resources('Pod') | .[*] | count > 1"],
  ["resources('Pod') | select(.spec.hostPID) | count > 1", "resources('Pod') | filter(.spec.hostPID) | count > 1"],
  ["resources('Pod') | any(.spec.priority//0 > 1)", "resources('Pod') | any(.spec.priority??0 > 1)"],
  ["resources('Pod') | any({.spec.hostPID})", "resources('Pod') | any(.spec.hostPID)"],
  ["resources('Pod') | any(.spec?.hostPID)", "resources('Pod') | any(.spec.hostPID)"],
  [`resources('Pod') | any(.metadata.labels."a/b" == 'c')`, `resources('Pod') | any(.metadata.labels.["a/b"] == 'c')`],
  ["if 1 > 2 then true elif 2 > 1 then true else false", "if 1 > 2 then true else if 2 > 1 then true else false"],
  ["resources('Pod') | count\u00a0> 1", "resources('Pod') | count > 1"],
  ["resources('Pod') | count\u200b > 1", "resources('Pod') | count > 1"],
  ["resources('Pod') | count \u2265 1", "resources('Pod') | count >= 1"],
])("%j is fixed", (written, meant) => expectFix("expression", written, meant));

test.each([
  ["clusterVersion", "<\u00a01.27.0", "< 1.27.0"],
  ["containerRuntime", "!= containerd\u200b", "!= containerd"],
  ["distribution", "== docker\u2013desktop", "== docker-desktop"],
])("the shorthand of %s %j is fixed", expectFix);

test("in quotes, such a character is text", () => {
  expect(errorsIn(specWith("containerRuntime", "== 'a\u2013b'"))).toEqual([]);
  expect(compile("'a\u00a0b' | length").evaluate(null)).toBe(3);
});

test.each([
  [".items[?(@.n > 1)].name", "`| filter("],
  [".items | map(select(.n > 1))", "in place of `map(select(...))`"],
  [".items | filter(@.n > 1)", "`@.name` is `.name`"],
  ["{range .items[*]}{.name}{end}", "needs no braces"],
  ["{.a}{.b}", "needs no braces"],
  [".labels.a\\.b", "`.labels['a.b/c']`"],
  ["..name", "`jsonpath($..name)`"],
  [".items[1:3]", "slice"],
  [".a | not", "`not` goes before"],
  [".a as $x | $x", "`let name = value"],
  ["$x + 1", "has no `$`"],
  ["if .a then 1 else 2 end", "has no `end`"],
  [".a ? 1 : 2", "`if a then b else c`"],
])("%s gets a hint, and no fix", (expression, advice) => {
  expect(failure(() => compile(expression)).hint).toContain(advice);
  expect(() => compile(expression)).toThrow(expect.objectContaining({ suggestion: undefined }));
});

test.each([
  ["\u00a0", "a no-break space (U+00A0)"],
  ["\u200b", "a zero-width space (U+200B)"],
  ["\u2013", "an en dash (U+2013)"],
  ["\u201c", "a curly quote (U+201C)"],
])("%j is named in an expression and in a template", (at, name) => {
  const named = { at, message: `${name} has no meaning here` };
  expect(failure(() => compile(`.a ${at}1`))).toMatchObject(named);
  expect(failure(() => compileTemplate(`{{ add .a${at}1 }}`))).toMatchObject(named);
});
