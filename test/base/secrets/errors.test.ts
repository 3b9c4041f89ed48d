import { inspect } from "node:util";
import { expect, test } from "vitest";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { compileTemplate, HELM_DIALECT } from "../../../src/dialects/template/index.js";
import { compile, defineFunction, P, T } from "../../../src/language.js";
import { shop } from "../../eval/documents.js";
import { failure } from "../../support/errors.js";
import { everyUse, fillings } from "./calls.js";

const SECRETS = ["hunter2", "(hunter2", "hunter2 {{", "%zz:hunter2", `../hunter2 "${"x".repeat(99)}`];
/** Parsers quote the piece that they stop at. */
const PIECES = [
  "a: *hunter2",
  "a: !hunter2!b",
  "$.a[?hunter2(@)]",
  "a://b:hunter2/",
  "{{ hunter2 }}",
  "{{ .a.hunter2 1 }}",
  "a in hunter2",
  ">1 hunter2",
];
SECRETS.push(
  ...PIECES.map((piece) => piece.replace("hunter2", "$&_and_more").replace(/^\w/, "a".repeat(20))),
  ...PIECES,
);
const errorsOf = (works) => works.map(attempt).filter((result) => result instanceof KwhenError);
const leaking = (errors) =>
  errors.map(({ stack, hint }) => `${hint} ${stack}`).filter((stack) => /hunter2/i.test(stack));

test("no function or operator shows a secret in its error", () => {
  const documents = shop();
  const programs = everyUse(["$.password", "[$.password | upper]", "'1.2.3'", "{a: 1}"])
    .map((expression) => attempt(() => compile(expression)))
    .filter((program) => !(program instanceof KwhenError));
  const errors = errorsOf(
    programs.flatMap((program) => SECRETS.map((password) => () => program.evaluate({ password }, {}, documents))),
  );
  expect(errors.filter(({ message }) => message.includes("***HIDDEN***")).length).toBeGreaterThan(500);
  expect(leaking(errors)).toEqual([]);
});

test("no function of a template does", () => {
  const templates = [...HELM_DIALECT.functions.values()].flatMap(({ name, parameters }) =>
    fillings([".password", '(.password | replace "h" "H" | print " ")', '""'], parameters.length).map((args) =>
      compileTemplate(`{{ ${name} ${args.join(" ")} }}`, { dialect: HELM_DIALECT }),
    ),
  );
  const errors = errorsOf(
    templates.flatMap((template) => SECRETS.map((password) => () => template.render({ password }))),
  );
  expect(errors.filter(({ message }) => message.includes("***HIDDEN***")).length).toBeGreaterThan(50);
  expect(leaking(errors)).toEqual([]);
});

test.each([new Error('"hunter2" is refused'), new KwhenError("refused", "hunter2 is refused")])(
  "nor does a host's function: %s",
  (error) => {
    const run = () => {
      throw error;
    };
    const functions = [defineFunction({ name: "check", doc: "", input: P.text, returns: T.any, run })];
    const thrown = attempt(() => compile(".password | check", { functions }).evaluate({ password: "hunter2" }));
    expect(thrown.message).toMatch(/\*\*\*HIDDEN\*\*\* is refused$/);
    expect(inspect(thrown)).not.toContain("hunter2");
  },
);

test.each([
  ['fail (printf "%q is too short" .password)', "***HIDDEN*** is too short"],
  ['fail (printf "cannot reach %s at all" .url)', "cannot reach a://b:***HIDDEN***@c at all"],
  ['fail (printf "it starts with %s" (trunc 14 .password))', "***HIDDEN***"],
  ['fail "password: it is too short"', "password: it is too short"],
  ["semver (.password | upper | snakecase)", "***HIDDEN*** is not a semantic version"],
  ["semver (.password | sha256sum)", "***HIDDEN*** is not a semantic version"],
  ["fail (toJson . | b64enc)", "***HIDDEN***"],
  ['semver (index . "name" | upper)', '"WEB" is not a semantic version'],
  ["semver .url", '"a://b:***HIDDEN***@c" is not a semantic version'],
])("%s says: %s", (action, message) => {
  const data = { password: "correct horse battery", url: "a://b:hunter2@c", name: "web" };
  expect(failure(() => compileTemplate(`{{ ${action} }}`).render(data)).message).toBe(message);
});

test("a value that is no secret stays, and so do the words around it", () => {
  const input = { password: "text", name: "web" };
  expect(failure(() => compile(".name > 1").evaluate(input)).message).toBe(
    'cannot order the text "web" against the number 1',
  );
});
