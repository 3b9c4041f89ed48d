// The grammars: the language, those inside it and beside it, and YAML with its fixes.
import assert from "node:assert/strict";
import fc from "fast-check";
import { ANALYZERS } from "../../../src/tools/troubleshoot/analyzers/index.js";
import { decode, record } from "../../../src/rules/fields.js";
import { COMMON_FIELDS } from "../../../src/tools/troubleshoot/fields.js";
import { conditionOptions, subjectType } from "../../../src/tools/troubleshoot/condition.js";
import { lowerShorthand } from "../../../src/tools/troubleshoot/shorthands/shorthand.js";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { compile, Program } from "../../../src/eval/program.js";
import { T } from "../../../src/eval/types.js";
import { print } from "../../../src/parser/print.js";
import { compileTemplate, HELM_DIALECT } from "../../../src/dialects/template/index.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { writeJson } from "../../../src/base/values/json.js";
import { parseYaml } from "../../../src/base/yaml/parse.js";
import { readYaml } from "../../../src/base/yaml/read.js";
import { assertSoundFix, flawedSpec } from "../../authoring/lint/flawed-specs.js";
import { data, scraps, tree } from "../../parser/arbitraries.js";
import { body, DATA } from "../../dialects/template/arbitraries.js";
import { numbered, withSpec } from "../../tools/crd/cases/build.js";
import { EXPRESSIONS } from "../../tools/crd/cases/expressions.js";
import { FIXTURE, FIXTURE_SCHEMA } from "../../tools/crd/cases/fixture.js";
import { source } from "../../tools/crd/support.js";
import { inForm, jsonPath, range, selector, valueOf, version, yamlText } from "../grammars.js";
import { mutated } from "../mutate.js";
import { assertInside, limits } from "../target.js";

function evaluate(program, input, variables) {
  program.explain(input, variables);
  const value = program.evaluate(input, variables);
  assert.notEqual(value, undefined);
  writeJson(value);
}

/** The text as data, and as a literal, which is parsed at compile time. */
function callWith(name, text, input) {
  attempt(() => compile(`${name}('${text.replaceAll("'", "''")}')`, { limits }).evaluate(input));
  evaluate(compile(`.input | ${name}(.text)`, { limits }), { input, text });
}

const shorthandRules = ANALYZERS.flatMap((analyzer) => {
  const settings = parseYaml(source("example", analyzer.example ?? ""));
  const { value } = decode(record({ ...analyzer.fields, ...COMMON_FIELDS }), settings);
  const rules = typeof analyzer.rules === "function" ? analyzer.rules(value) : analyzer.rules;
  return rules?.shorthand ? [rules] : [];
});

const celRules = EXPRESSIONS.flatMap(({ spec }) =>
  spec.versions[0].schema.openAPIV3Schema.properties.spec["x-kubernetes-validations"].map(({ message }) => message),
);

export const LANGUAGE_TARGETS = {
  language: {
    inputs: fc.tuple(
      mutated(
        fc.oneof({ weight: 6, arbitrary: tree.map(print) }, scraps, fc.string({ unit: "binary" })),
        `( ) [ ] { } . $ | - ! + * / ?? , ' " \\ # [*] .a |map( |toJson -1 <1 1.2 e9 let if`,
      ),
      data,
    ),
    run: (text, input) => evaluate(compile(text, { limits }), input),
  },
  jsonpath: {
    inputs: fc.tuple(mutated(jsonPath, `$ @ . .. * ..* [ ] [? [?@ ( ) ! , *, : ' " \\u && == - length(`), data),
    run(text, input) {
      attempt(() => compile(`jsonpath(${text})`, { limits }).evaluate(input));
      callWith("jsonpath", text, input);
    },
  },
  templates: {
    inputs: fc.tuple(
      mutated(
        body,
        "{{ }} ( ) | \" ` ' \\ := , . $ - /* 0x 1e 9 % .a |toJson |quote {{end}} {{else}} {{break}} {{define {{template {{block",
      ),
    ),
    run(text) {
      const template = compileTemplate(`{{$x := .pod}}${text}`, { dialect: HELM_DIALECT, limits });
      assert.ok(template.render(DATA).isWellFormed());
    },
  },
  shorthands: {
    inputs: fc.oneof(
      ...shorthandRules.map((rules, index) =>
        fc.tuple(
          mutated(fc.oneof(...rules.shorthand.forms.map(inForm)), "( ) ! && || , = < - . x 0 1. % ' / in a"),
          fc.constant(index),
          valueOf(subjectType(rules), data),
          valueOf(T.map(rules.names ?? {}), data),
        ),
      ),
    ),
    run(text, index, subject, names) {
      const rules = shorthandRules[index];
      const lowered = lowerShorthand(rules.shorthand, source("when", text));
      if (lowered) evaluate(new Program(lowered, conditionOptions(rules, limits)), subject, names);
      return lowered !== undefined;
    },
  },
  selectors: {
    inputs: fc.tuple(
      mutated(selector, "! , ( ) = < in notin a - 9 / a,"),
      fc.dictionary(fc.constantFrom("a", "b"), data),
    ),
    run: (text, labels) => callWith("matchesLabels", text, { metadata: { labels } }),
  },
  ranges: {
    inputs: fc.tuple(mutated(range, "|| , && - + . .x * ^ ~ < = v 0 9 .1 -a -1"), mutated(version, ". - + x 0 .1")),
    run(text, tested) {
      attempt(() => compile(`. ${text}`, { limits }).evaluate(tested));
      attempt(() => compileTemplate("{{ semverCompare .text .tested }}", { limits }).render({ text, tested }));
      callWith("semverCompare", text, tested);
    },
  },
  cel: {
    inputs: fc.tuple(
      mutated(
        fc.constantFrom(...celRules),
        `( ) [ ] { } . .? ? : , ! - + * / % == && || ' " \\ r b u 9 self .map(x, .size() dyn( null`,
      ),
    ),
    run(text) {
      const rules = [{ rule: `size([${text}]) == 0`, messageExpression: `'%s'.format([dyn(${text})])` }];
      const [{ crd, creates }] = numbered("fuzz", [
        withSpec("", { ...FIXTURE_SCHEMA, "x-kubernetes-validations": rules }, [FIXTURE]),
      ]);
      return validate([source("crd", crd), source("resource", creates[0])], { limits }).objects.length > 0;
    },
  },
  fixes: {
    inputs: fc.tuple(
      mutated(flawedSpec, `\n \n- : - [ ] { } , ' " # | > &x *x or < != 1.27 {{ }}`),
      fc.constantFrom(undefined, "troubleshoot"),
    ),
    runs: 150,
    // The file is linted up to 100 times.
    slowSeconds: 8,
    run: (text, target) => assertSoundFix(text, { target, limits, allowEmpty: true }) !== text,
  },
  yaml: {
    inputs: fc.tuple(mutated(yamlText, `\n \n- \n--- : - ? [ ] { } , ' " \\ # | > &x *x !!int << ... %`)),
    // Each of up to 20 repairs reads the text several times.
    slowSeconds: 3,
    run(text) {
      const visit = (node) => {
        [node.span, node.keySpan].forEach(assertInside);
        const children = [...node.items(), ...node.fields()];
        if (typeof node.value === "string") assertInside({ source: node.asSource(), start: 0, end: node.value.length });
        children.forEach(visit);
      };
      const file = source("file", text);
      const reading = attempt(() => readYaml(file, limits));
      assert.ok(!(reading instanceof KwhenError), "it threw");
      const { documents, problems, gaps } = reading;
      documents.flatMap((node) => [node, ...node.duplicateKeys()]).forEach(visit);
      [...problems.map(({ span }) => span), ...gaps.map((gap) => ({ source: file, ...gap }))].forEach(assertInside);
      return problems.length === 0;
    },
  },
};
