import { expect, test } from "vitest";
import { compile } from "../../../src/eval/program.js";

// A loop is charged as it starts, so it takes many to meet many checks.
const MANY = Array.from({ length: 1000 }, () => Array(1000).fill(1));

function signalAfter(checks) {
  return {
    throwIfAborted() {
      if (checks-- === 0) throw new Error("stopped");
    },
  };
}

test.each([0, 3])("a signal that throws at check %d ends an evaluation", (checks) => {
  const signal = { throwIfAborted() {} };
  const rule = compile("count(all(. * 2 > 1))", { limits: { signal } });
  Object.assign(signal, signalAfter(checks));
  expect(() => rule.evaluate(MANY)).toThrow("stopped");
  expect(rule.evaluate(MANY)).toBe(MANY.length);
});

test("with a signal, the limit on steps holds as it does without", () => {
  const rule = compile("count(all(. * 2 > 1))", { limits: { signal: signalAfter(Infinity), steps: 250_000 } });
  expect(() => rule.evaluate(MANY)).toThrow("too much work");
});
