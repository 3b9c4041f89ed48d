import { expect, test } from "vitest";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { Removed } from "../../../src/base/values/data.js";
import { compileTemplate } from "../../../src/dialects/template/index.js";
import { compile } from "../../../src/eval/program.js";
import { failure } from "../../support/errors.js";
import { everyUse } from "../secrets/calls.js";

const MARK = "***HIDDEN***";
const removed = (standIn = MARK) => new Removed(standIn, () => new KwhenError("removed-value", "it was removed"));
const inputWith = (v) => ({
  v,
  list: ["True", v],
  pod: { metadata: { labels: { app: v } }, status: { conditions: [{ type: "Ready", status: v }] } },
});

const EXPRESSIONS = [
  ...everyUse(["$.v", "$.list", "$.pod", "'True'", "1", "true", "."]),
  ".pod | condition('Ready')",
  ".pod | matchesLabels('app=True')",
  ".pod | matchesLabels({matchLabels: {app: $.v}})",
  ".v in ['True', 'False']",
  ".list == ['True', 'True']",
  ".v == 1.2.3",
  ".v 1.2 - 1.3",
  "[.list, ['True', 'True']] | unique | count",
  ...["@ == 'True'", "'True' == @", "@ > 0", "length(@) == 4", "match(@, 'T.*')", "search('True', @)"].map(
    (filter) => `.list | jsonpath($[?${filter}]) | count`,
  ),
];

test("an answer is the same whatever the value was, or it is refused", () => {
  const answers = { given: 0, refused: 0 };
  for (const expression of EXPRESSIONS) {
    const program = attempt(() => compile(expression));
    if (program instanceof KwhenError) continue;
    const answer = attempt(() => program.evaluate(inputWith(removed())));
    if (answer?.code === "removed-value") answers.refused++;
    if (answer instanceof KwhenError) continue;
    answers.given++;
    for (const value of ["True", "1.2.3", 1, true]) {
      const filledIn = JSON.stringify(answer).replaceAll(`"${MARK}"`, JSON.stringify(value));
      expect(filledIn, expression).toBe(JSON.stringify(program.evaluate(inputWith(value))));
    }
  }
  expect(Math.min(answers.given, answers.refused)).toBeGreaterThan(200);
});

test.each([
  [".v", MARK],
  [".v != null", true],
  [".v ?? 'none'", MARK],
  [`.v == '${MARK}'`, true],
  [`'${MARK}' != .v`, false],
])("it may be shown and asked for: %s", (expression, want) => {
  expect(JSON.stringify(compile(expression).evaluate(inputWith(removed())))).toBe(JSON.stringify(want));
});

test.each([".v == '***HIDDEN***'", ".v.refusal", ".list | sort", ".list | toJson", ".v | text", "not .v"])(
  "%s is refused for a text that lost its password",
  (expression) => {
    const input = inputWith(removed(`a://b:${MARK}@c`));
    expect(failure(() => compile(expression).evaluate(input)).code).toBe("removed-value");
  },
);

test("an explanation shows what stands in its place", () => {
  const { parts } = compile(".").explain({ kind: removed(), password: removed() });
  expect(parts[0].value).toBe(`{kind: "${MARK}", password: ${MARK}}`);
});

test.each(['eq .v "True"', "if .v }}{{ end", "toJson .pod", "toYaml .pod", 'has "x" .list'])(
  "a template cannot test it: %s",
  (action) => {
    expect(failure(() => compileTemplate(`{{ ${action} }}`).render(inputWith(removed()))).code).toBe("removed-value");
  },
);
