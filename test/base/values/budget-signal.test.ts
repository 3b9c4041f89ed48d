import { expect, test } from "vitest";
import { compile } from "../../../src/eval/program.js";

const MANY = Array.from({ length: 500_000 }, (_, index) => index);

function signalAfter(checks) {
  return {
    throwIfAborted() {
      if (checks-- === 0) throw new Error("stopped");
    },
  };
}

test.each([0, 3])("a signal that throws at check %d ends an evaluation", (checks) => {
  const signal = { throwIfAborted() {} };
  const rule = compile("count(. * 2 > 1)", { limits: { signal } });
  Object.assign(signal, signalAfter(checks));
  expect(() => rule.evaluate(MANY)).toThrow("stopped");
  expect(rule.evaluate(MANY)).toBe(MANY.length - 1);
});

test("with a signal, the limit on steps holds as it does without", () => {
  const rule = compile("count(. * 2 > 1)", { limits: { signal: signalAfter(Infinity), steps: 250_000 } });
  expect(() => rule.evaluate(MANY)).toThrow("too much work");
});
