import { expect, test } from "vitest";
import { compile } from "../../src/eval/program.js";
import { writeJson } from "../../src/base/values/json.js";
import { failure } from "../support/errors.js";

export const asJson = (value) => JSON.parse(writeJson(value));

export const evaluate = (expression, input, options) => asJson(compile(expression, options).evaluate(input));

class Fails {
  constructor(expected) {
    this.expected = expected;
  }
}

/** An expected error: its code, a part of its message or hint, and the text that it points at. */
export const fails = (code, says = "", at) => new Fails({ code, says, at });

export function expectOutcome(work, want) {
  if (!(want instanceof Fails)) return expect(asJson(work())).toEqual(want);
  const { code, message, hint, at } = failure(work);
  expect({ code, says: `${message}\n${hint}`, at }).toEqual({
    code: want.expected.code,
    says: expect.stringContaining(want.expected.says),
    at: want.expected.at ?? expect.any(String),
  });
}

/** A test for each `[expression, want]` or `[expression, input, want]`. */
export function cases(rows, options) {
  for (const [expression, ...rest] of rows) {
    const [want, input] = rest.toReversed();
    test(input === undefined ? expression : `${expression} on ${JSON.stringify(input)}`, () =>
      expectOutcome(() => compile(expression, options).evaluate(input), want),
    );
  }
}
