import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { attempt, isError, KwhenError } from "../../src/base/diagnostics/error.js";
import { toSource } from "../../src/base/diagnostics/source.js";
import { check } from "../../src/eval/check.js";
import { SHARED_CLOSURES } from "../../src/eval/closures.js";
import { Compiler } from "../../src/eval/compile.js";
import { defineFunction } from "../../src/eval/define.js";
import { Frame } from "../../src/eval/frame.js";
import { withOwnCopies } from "../../src/eval/own-copies.js";
import { P } from "../../src/eval/parameters.js";
import { compile, environmentOf, HOT_RUNS } from "../../src/eval/program.js";
import { parse } from "../../src/parser/parse.js";
import { print } from "../../src/parser/print.js";
import { data, tree } from "../parser/arbitraries.js";
import { ROOT } from "../support/cli.js";
import { failure } from "../support/errors.js";

afterEach(() => vi.restoreAllMocks());

/** Between them, these use every closure. */
const RULES = [
  ".a.b == 'a' and not .b or .a.b.a > 1",
  ".a[0] in ['a', 'b'] or .a == .b",
  "let first = .a ?? 1; if first != null then first + 1 else -first",
  ".a | all(.b | endsWith('a'))",
  ".a | map(.) | length",
  ".a | replace('a', 'b')",
];

function outcomesOf(text, inputs, closures, steps) {
  const environment = environmentOf({ limits: { steps } });
  const written = attempt(() => parse(toSource(text, "rule"), environment.limits));
  const checked = written instanceof KwhenError ? undefined : attempt(() => check(written, environment));
  fc.pre(checked?.tree !== undefined && !checked.diagnostics.some(isError));
  const { run } = closures((chosen) => new Compiler(environment, checked, chosen).value(checked.tree, {}));
  return inputs.map((input) => {
    const frame = new Frame(environment.limits).start(input);
    const value = attempt(() => run(input, frame));
    return [value instanceof KwhenError ? [value.code, value.message, value.hint, value.span] : value, frame.stepsLeft];
  });
}

test("a rule's own copies give the values, errors and steps of the shared closures", () => {
  const rule = fc.oneof({ weight: 3, arbitrary: tree.map(print) }, fc.constantFrom(...RULES));
  const input = fc.oneof(data, fc.record({ a: data, b: data }), fc.constant({ a: { b: "***HIDDEN***" } }));
  const property = fc.property(rule, fc.array(input), fc.constantFrom(5, 1e6), (text, inputs, steps) => {
    const shared = outcomesOf(text, inputs, (build) => build(SHARED_CLOSURES), steps);
    expect(outcomesOf(text, inputs, withOwnCopies, steps)).toEqual(shared);
  });
  fc.assert(property, { numRuns: 2000 });
});

function heat(rule, input) {
  for (let run = 0; run < HOT_RUNS; run++) rule.evaluate(input);
  return rule;
}

test("only a hot rule is copied, and what is compiled is the closures' own text", () => {
  const compiling = vi.spyOn(globalThis, "Function");
  const input = { a: [] };
  const rules = RULES.map((text) => compile(`if .run then (${text}) else .hiddenField == 'hiddenWord'`));
  for (const rule of rules) rule.evaluate(input);
  expect(compiling).not.toHaveBeenCalled();
  for (const rule of rules) heat(rule, input);
  const compiled = compiling.mock.calls.map(([text]) => /^"use strict"; return ([^]*) \/\* \d+ \*\/$/.exec(text)[1]);
  expect(new Set(compiled)).toEqual(new Set(Object.values(SHARED_CLOSURES).map(String)));
});

test("one long loop makes a rule hot", () => {
  const compiling = vi.spyOn(globalThis, "Function");
  compile("count(> 1)").evaluate(Array(10 * HOT_RUNS).fill(2));
  expect(compiling).toHaveBeenCalled();
});

test("a hot rule keeps its limit and its messages, and hides secrets", () => {
  const made = () => compile(".data.password | count(. > 1)", { limits: { steps: 100 } });
  const rule = heat(made(), {});
  for (const password of ["hunter2-is-secret", Array(100).fill(2)]) {
    const input = { kind: "Secret", apiVersion: "v1", data: { password } };
    expect(failure(() => rule.evaluate(input))).toEqual(failure(() => made().evaluate(input)));
    expect(failure(() => rule.evaluate(input)).message).not.toContain("hunter2");
  }
  expect(rule.evaluate({ data: { password: [1, 2, 3] } })).toBe(2);
});

test("a host's function may evaluate the rule that called it", () => {
  const again = defineFunction({ name: "again", doc: "", input: P.any, returns: "any", run: (n) => rule.evaluate(n) });
  const rule = compile("let n = . + 0; if n < 1 then 0 else ((n - 1) | again) + n + $", { functions: [again] });
  expect(rule.evaluate(3)).toBe(12);
  expect(heat(rule, 0).evaluate(3)).toBe(12);
});

test("an evaluation sees nothing of the one before", () => {
  const rule = compile("limit ?? 0", { variables: { limit: { kind: "any", optional: true } } });
  expect([rule.evaluate(null, { limit: 3 }), rule.evaluate(null)]).toEqual([3, 0]);
});

test.each([
  [[], "copied"],
  [["--disallow-code-generation-from-strings"], "refused once"],
])("the built library gives the same answers with %j", (flags, want) => {
  const code = `
    import { compile } from "kwhen";
    let [tries, copies] = [0, 0];
    globalThis.Function = new Proxy(Function, { construct: (made, args) => (tries++, (made = made(...args)), copies++, made) });
    const inputs = [{ a: [{ b: "a" }] }, { a: { b: "a" } }, { a: 2, b: true }, { a: "a" }, { a: ["b"] }, {}];
    const answers = (rule) => JSON.stringify(inputs.map((input) => { try { return rule.evaluate({ ...input, run: true }) } catch (error) { return String(error) } }));
    for (const text of ${JSON.stringify(RULES)}) {
      const rule = compile("if .run then (" + text + ") else 0");
      const [cold, before] = [answers(rule), copies];
      for (let run = 0; run < ${HOT_RUNS}; run++) rule.evaluate({});
      if (answers(rule) !== cold) console.log(text, "differs");
      if (copies > 0 && copies - before < 5) console.log(text, "was not copied");
    }
    console.log(copies > 0 ? "copied" : tries === 1 ? "refused once" : tries);`;
  const args = [...flags, "--input-type=module", "--eval", code];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  expect([stdout, stderr]).toEqual([`${want}\n`, ""]);
});
