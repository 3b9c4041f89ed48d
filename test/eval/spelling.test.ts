import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { Literal } from "../../src/base/values/literal.js";
import { compile } from "../../src/eval/program.js";
import { everyUse } from "../base/secrets/calls.js";
import { COMPARISONS } from "../base/values/arbitraries.js";
import { cases, fails } from "./support.js";

const K = "v1.30.6";

cases([
  ["[1.29, 1.30] | any($ == .)", K, true],
  ["[1.29, 1.3] | any($ == .)", K, false],
  ["[v1.29, v1.30] | count($ <= .)", K, 1],
  ["[1.29, 1.30] | filter($ == .)", K, [1.3]],
  ["[{name: 'a', least: 1.30}] | all($ >= least)", K, true],
  ["[1.30] | map(version(.).minor)", K, [30]],
  ["[v1.30] | map(.minor)", K, [30]],
  ["[1.30] | map(.spelling)", K, fails("type", "no field")],
  ["[1.30] | map(spelling)", K, fails("unknown-name")],
  ["[0, 1] | map($[.])", ["a", "b"], ["a", "b"]],
  [". >= ([1.30, 1.29] | max)", K, true],
  [". >= ([1.9, 1.10] | max)", K, fails("type", "cannot order")],
  [". >= ([{v: 1.9}, {v: 1.10}] | sort(.v) | last).v", K, fails("type", "cannot order")],
  [". >= ([1.3, 1.30] | unique | first)", K, fails("type", "cannot order")],
  ["[[1.5, 1.25] | sort, [1, 1.0, 1.30] | unique, [5m, 1] | sum]", [[1.25, 1.5], [1, 1.3], 1.005]],
]);

/** Each gives what `X` is. */
const DETOURS = [
  "[X][0]",
  "{a: X}.a",
  "[{a: X}][*].a | first",
  "X | (.)",
  "let x = [X]; x | last",
  "[null] | map(. ?? X) | first",
  "[X] | map({a: [.]}) | map(a) | flatten | find(true)",
  "([] + [X]) | filter(true) | unique | first",
  "null | concat([X]) | groupBy('a') | .a[0]",
  "{a: X} | entries | map(.value) | first",
  "{a: X} | values | sort(1) | first",
  "if false then [] else X",
];

const outcome = (text, input) => {
  const result = attempt(() => compile(text).evaluate(input));
  return result instanceof KwhenError ? "error" : result;
};

test("a literal means the same after any detour, and is a plain value in a result", () => {
  const property = fc.property(
    fc.constantFrom("1.30", "1", "v1.30", "1.30.6-gke.9", "5m", "25%", "'1.30'", "'a'"),
    fc.array(fc.constantFrom(...DETOURS), { minLength: 1, maxLength: 3 }),
    fc.constantFrom(...COMPARISONS),
    fc.constantFrom(K, "v1.30.6-gke.10", "1.30", "1.4", 1.3, "300s", "5m", "25%", "a", null),
    (literal, detours, operator, input) => {
      const carried = detours.reduce((inner, detour) => `(${detour.replace("X", inner)})`, literal);
      const want = outcome(`. ${operator} ${literal}`, input);
      expect(outcome(`. ${operator} ${carried}`, input)).toBe(want);
      expect(outcome(`[${carried}] | all($ ${operator} .)`, input)).toBe(want);
      expect(outcome(`[${carried}]`)).toStrictEqual([outcome(literal)]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("no function or operator lets a literal out, or takes one for a map", () => {
  const holdsLiteral = (value) =>
    value instanceof Literal || (typeof value === "object" && Object.values(value ?? {}).some(holdsLiteral));
  const written = { a: "2.5", b: "[2.5, 3]", c: "{a: [2.5]}", d: "[[2.5], {a: 3}]" };
  const variables = { a: 2.5, b: [2.5, 3], c: { a: [2.5] }, d: [[2.5], { a: 3 }] };
  const lets = Object.entries(written).map(([name, text]) => `let ${name} = if $ then ${text} else null;`);
  const fields = Object.keys(written).map((name) => `let ${name} = .${name};`);
  let answers = 0;
  for (const use of everyUse(["a", "b", "c", "d", "true"]).filter(
    (text) => !/\| (?:version|semverCompare)\(/.test(text),
  )) {
    const [spelled, want] = [
      outcome(`${lets.join(" ")} [${use}] | map(.)`, true),
      outcome(`${fields.join(" ")} [${use}]`, variables),
    ];
    // The checker knows the kinds of written values, and refuses a comparison that can never hold.
    if (
      spelled === "error" &&
      (want === "error" || attempt(() => compile(`${lets.join(" ")} ${use}`)).message?.includes("never equals"))
    )
      continue;
    answers++;
    expect(holdsLiteral(spelled), use).toBe(false);
    expect(spelled, use).toEqual(want);
  }
  expect(answers).toBeGreaterThan(100);
});

test("a result is the caller's own to change", () => {
  const program = compile("let ports = [80, 443]; {ports: ports}");
  program.evaluate().ports.pop();
  expect(program.evaluate()).toEqual({ ports: [80, 443] });
});
