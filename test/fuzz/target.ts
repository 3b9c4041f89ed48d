// A target has `inputs`, and a `run` that says whether it took one. That may throw a `KwhenError` and nothing else.
import assert from "node:assert/strict";
import { KwhenError } from "../../src/base/diagnostics/error.js";
import { limitsOf } from "../../src/base/diagnostics/limits.js";
import { fileSpan } from "../../src/base/diagnostics/source.js";

/** With so few steps, an input that takes long has found work that nothing charges for. */
export const limits = limitsOf({ limits: { steps: 200_000 } });

export function assertInside(span) {
  const { source, start, end } = fileSpan(span);
  assert.ok(0 <= start && start <= end && end <= source.text.length, `${start} to ${end} is outside the text`);
}

/** Whether the input was taken, and ran to its end, or a promise of that. Throws for a fault. */
export function tryInput({ run, isData }, input) {
  const refused = (error) => {
    if (!(error instanceof KwhenError)) throw error;
    // Data, and a file that is no text, have no lines to point at.
    if (!isData && !error.message.includes("is not text")) assertInside(error.span);
    return false;
  };
  try {
    const result = run(...input);
    return result instanceof Promise ? result.catch(refused) : result !== false;
  } catch (error) {
    return refused(error);
  }
}
