import fc from "fast-check";
import { expect } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";

/** Texts with up to three edits at any offset. Each cuts the text off, or puts a piece or nothing for a stretch. */
export function garbled(texts, pieces) {
  const edit = fc.tuple(fc.noBias(fc.nat(1000)), fc.constantFrom(0, 0, 1, 3, Infinity), fc.constantFrom("", ...pieces));
  const apply = (text, [thousandths, length, piece]) => {
    const at = Math.round((text.length * thousandths) / 1000);
    return text.slice(0, at) + piece + text.slice(at + length);
  };
  return fc.tuple(texts, fc.array(edit, { maxLength: 3 })).map(([text, edits]) => edits.reduce(apply, text));
}

export function expectSpansIn(text, spanned) {
  const isOutside = ({ span: { start, end } }) => !(0 <= start && start <= end && end <= text.length);
  expect(spanned.filter(isOutside)).toEqual([]);
}

/** There is a diagnostic exactly when the strict call throws, and the first is what it throws. */
export function expectFirstIsThrown(diagnostics, strictCall) {
  const facts = (error) => error && [error.code, error.message, error.hint, error.span];
  const result = attempt(strictCall);
  expect(facts(diagnostics[0])).toEqual(facts(result instanceof KwhenError ? result : undefined));
}
