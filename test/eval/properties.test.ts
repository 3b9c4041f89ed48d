import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { compile } from "../../src/eval/program.js";
import { print } from "../../src/parser/print.js";
import { data, tree } from "../parser/arbitraries.js";
import { COMPARISONS, holds } from "../base/values/arbitraries.js";
import { evaluate } from "./support.js";

// Two evaluations of `now()` must agree.
vi.setSystemTime("2025-06-01T00:00:00Z");

const numRuns = 3000;
const expressions = tree.map(print);
const comparison = fc.constantFrom(...COMPARISONS);

test("explain gives what evaluate gives", () => {
  const programs = expressions
    .map((text) => attempt(() => compile(text)))
    .filter((made) => !(made instanceof KwhenError));
  const property = fc.property(programs, data, (program, input) => {
    const { value, error } = program.explain(input);
    const result = attempt(() => program.evaluate(input));
    if (result instanceof KwhenError) expect([error?.code, error?.span]).toEqual([result.code, result.span]);
    else expect(value).toEqual(result);
  });
  fc.assert(property, { numRuns });
});

test("a comparison means the same turned round, and through a name", () => {
  const literal = fc.constantFrom("0", "2", "1.5", "1.30", "5m", "90s", "v1.2", "1.2.3", "'1.9'", "'a'", "'5m'", "50%");
  const outcome = (text, input) => {
    const result = attempt(() => evaluate(text, input));
    return result instanceof KwhenError ? "error" : result;
  };
  const property = fc.property(data, comparison, literal, (input, operator, written) => {
    const turned = operator.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));
    const want = outcome(`. ${operator} ${written}`, input);
    expect(outcome(`${written} ${turned} .`, input)).toBe(want);
    expect(outcome(`let x = null ?? ${written}; . ${operator} x`, input)).toBe(want);
  });
  fc.assert(property, { numRuns: 1000 });
});

const numbers = (minLength) => fc.array(fc.constantFrom(0, 1, 2, 10), { minLength, maxLength: 3 });
const suffix = fc.constantFrom("", "-rc.1", "-eks-1", "+k3s1");

test("ranges agree with comparisons", () => {
  const bound = numbers(2).map((parts) => `v${parts.join(".")}`);
  const property = fc.property(numbers(3), suffix, bound, bound, comparison, (parts, end, low, high, operator) => {
    const [range, ...others] = evaluate(
      `[. ${low} - ${high}, . >= ${low} <= ${high}, semverCompare('${low} - ${high}'), not semverCompare('< ${low} || > ${high}')]`,
      parts.join(".") + end,
    );
    expect(others).toEqual([range, range, range]);
    expect(evaluate(`(. ${operator} ${low}) == semverCompare('${operator} ${low}')`, parts.join(".") + end)).toBe(true);
  });
  fc.assert(property);
});

test("a partial version is compared with as many numbers of the value", () => {
  const key = (parts) => parts.map((part) => String(part).padStart(3, "0")).join();
  const property = fc.property(numbers(3), numbers(1), comparison, (parts, bound, operator) => {
    const want = holds(operator, key(parts.slice(0, bound.length)), key(bound));
    expect(evaluate(`. ${operator} ${bound.join(".")}`, `v${parts.join(".")}-gke.7`)).toBe(want);
  });
  fc.assert(property);
});

test("arithmetic on quantities is exact", () => {
  const MILLIS = { m: 1n, "": 1000n, k: 10n ** 6n, Gi: 1000n * 2n ** 30n, Ei: 1000n * 2n ** 60n };
  const quantity = fc
    .tuple(fc.bigInt(1n, 10n ** 17n), fc.constantFrom(...Object.keys(MILLIS)))
    .map(([amount, unit]) => ({ text: amount + unit, millis: amount * MILLIS[unit] }));
  const property = fc.property(quantity, quantity, comparison, (a, b, operator) => {
    const input = { a: a.text, b: b.text };
    expect(evaluate(`[.a, .b] | sum == ${a.millis + b.millis}m`, input)).toBe(true);
    expect(evaluate(`.a - .b == ${a.millis - b.millis}m`, input)).toBe(true);
    expect(evaluate(".a / .b * .b == .a", input)).toBe(true);
    expect(evaluate(`.a ${operator} ${b.text}`, input)).toBe(holds(operator, a.millis, b.millis));
  });
  fc.assert(property);
});
