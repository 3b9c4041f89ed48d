import { expect, test } from "vitest";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { Removed } from "../../../src/base/values/removed.js";
import { DEFAULT_DIALECT } from "../../../src/dialects/template/index.js";
import { compile, compileTemplate, defineFunction, P, T } from "../../../src/language.js";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { cases, fails } from "../../eval/support.js";
import { failure } from "../../support/errors.js";
import { everyUse, fillings } from "../secrets/calls.js";

const MARK = "***HIDDEN***";
const TOKEN = "***TOKEN_IP_3FA2C1***";
const removed = (standIn = MARK) => new Removed(standIn, () => new KwhenError("removed-value", "it was removed"));
const FORMS = [[MARK], [TOKEN], [removed()]];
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
  ".v == .list[1]",
  ".v in {True: 1}",
  "{True: 1}[$.v]",
  "{a: .v} == {a: 'True'}",
  "('a' + .v) | endsWith('True')",
  ".list | join(',') | split(',') | count",
  ".pod | toJson | contains('True')",
  ".pod | jsonpath($.metadata.labels.app.a)",
  "{metadata: {labels: .v}} | matchesLabels('!app')",
  "[.list, ['True', 'True']] | unique | count",
  ...["@ == 'True'", "'True' == @", "@ > 0", "length(@) == 4", "match(@, 'T.*')", "search('True', @)"].map(
    (filter) => `.list | jsonpath($[?${filter}]) | count`,
  ),
];
const PROGRAMS = EXPRESSIONS.map((text) => [text, attempt(() => compile(text))]).filter(
  ([, made]) => !(made instanceof KwhenError),
);

test.each(FORMS)("an answer is the same whatever the value was, or it is refused: %j", (hidden) => {
  const answers = { given: 0, refused: 0 };
  for (const [expression, program] of PROGRAMS) {
    const answer = attempt(() => program.evaluate(inputWith(hidden)));
    if (answer?.code === "removed-value") answers.refused++;
    if (answer instanceof KwhenError) continue;
    answers.given++;
    // Text that was made of it is hidden in turn.
    if (answer instanceof Removed && String(answer).includes(hidden)) continue;
    for (const value of ["True", "1.2.3", 1, true]) {
      const filledIn = JSON.stringify(answer).replaceAll(`"${hidden}"`, JSON.stringify(value));
      expect(filledIn, expression).toBe(JSON.stringify(program.evaluate(inputWith(value))));
    }
  }
  expect(Math.min(answers.given, answers.refused)).toBeGreaterThan(200);
});

test.each([
  [".v", MARK],
  [".v != null", true],
  [".v ?? 'none'", MARK],
  ["'at ' + text(.v)", `at ${MARK}`],
  [".list | join(' ')", `True ${MARK}`],
  [".list | toJson", `["True","${MARK}"]`],
  [`.v == '${MARK}'`, true],
  [`'${MARK}' != .v`, false],
  [`.v in ['a', '${MARK}']`, true],
  [`.list | contains('${MARK}')`, true],
  [`.list == ['True', '${MARK}']`, true],
  [`['${MARK}'] | any($.v == .)`, true],
  [`.list | filter(. != '${MARK}') | sort`, ["True"]],
  [`.list | jsonpath($[?@ != '${MARK}' && @ == 'True'])`, ["True"]],
  [".list | jsonpath($[?@ != null]) | count", 2],
  [".pod | matchesLabels('app')", true],
])("it may be shown and asked for: %s", (expression, want) => {
  for (const [hidden] of FORMS) {
    const answer = JSON.stringify(compile(expression).evaluate(inputWith(hidden)));
    expect(answer.replace(TOKEN, MARK)).toBe(JSON.stringify(want));
  }
});

test.each([".v == '***HIDDEN***'", ".v.refusal", ".list | sort", ".list | toJson | length", "not .v"])(
  "%s is refused for a text that lost its password",
  (expression) => {
    const input = inputWith(removed(`a://b:${MARK}@c`));
    expect(failure(() => compile(expression).evaluate(input)).code).toBe("removed-value");
  },
);

const REFUSED = fails("removed-value", `!= '${MARK}'`);
const LOG = `dial ${MARK}: refused`;

cases([
  [
    `[contains('refused'), contains('${MARK}'), . == '${MARK}', replace('${MARK}', 'x')]`,
    LOG,
    [true, true, false, "dial x: refused"],
  ],
  [`(. + '${MARK}') | length`, "a", 13],
  ["regex('dial (.*):') == '10.0.0.1'", LOG, REFUSED],
  ["fromYaml().ip == '10.0.0.1'", `ip: ${MARK}`, REFUSED],
  ["fromJson().ip | number", `{"ip": "${MARK}"}`, REFUSED],
  ["'10.0.0.1' in .", { [MARK]: 1 }, REFUSED],
  ["sum()", ["1s", MARK], REFUSED],
]);

test("nor is a verdict of a host's function, a typed variable or a lookup by name", () => {
  const isSet = defineFunction({ name: "isSet", doc: "", input: P.any, returns: T.boolean, run: () => true });
  const documents = memoryDocuments({ objects: [{ apiVersion: "v1", kind: "Node", metadata: { name: MARK } }] });
  const options = { functions: [isSet], variables: { k: "version" } };
  for (const expression of [".v | isSet", ".list | isSet", "k == 'latest'", "resource('Node', 'a') == null"]) {
    const { code } = failure(() => compile(expression, options).evaluate(inputWith(MARK), { k: MARK }, documents));
    expect(code, expression).toBe("removed-value");
  }
});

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

const renderVerdict = (template, v) => attempt(() => template.render(inputWith(v), { refusesMarks: true }));

test("a template that gives a verdict gives the same whatever the value was, or is refused", () => {
  const answers = { given: 0, refused: 0 };
  for (const { name, parameters } of DEFAULT_DIALECT.functions.values()) {
    for (const args of fillings([".v", ".list", ".pod.metadata.labels", '"True"'], Math.min(parameters.length, 3))) {
      const template = compileTemplate(`{{ ${name} ${args.join(" ")} }}`);
      const answer = renderVerdict(template, MARK);
      if (answer.code === "removed-value") answers.refused++;
      if (answer instanceof KwhenError) continue;
      answers.given++;
      for (const value of ["True", "1"]) expect(renderVerdict(template, value), `${name} ${args}`).toBe(answer);
    }
  }
  expect(Math.min(answers.given, answers.refused)).toBeGreaterThan(100);
});

test.each([
  "if and .v .pod }}true{{ end",
  "ne .v nil",
  `eq .v "${MARK}"`,
  `.v | eq "${MARK}"`,
  'eq (index .list 0) "True"',
  "eq (len .list) 2",
  `contains "${MARK}" "${LOG}"`,
])("such a template may ask %s", (action) => {
  for (const hidden of [MARK, TOKEN]) expect(renderVerdict(compileTemplate(`{{ ${action} }}`), hidden)).toBe("true");
});
