import { KwhenError } from "../../src/base/diagnostics/error.js";
import { locate, spanText } from "../../src/base/diagnostics/source.js";

/** The `KwhenError` that `work` must throw, as plain data: `at` is the text that it points at. */
export function failure(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof KwhenError)) throw error;
    const { code, message, hint, span } = error;
    return { code, message, hint, ...(span && { at: spanText(span), ...locate(span) }) };
  }
  throw new Error("no error was thrown");
}

/** The `KwhenError` with which a promise must be rejected. */
export async function thrownBy(promise) {
  const error = await promise.then(
    () => new Error("no error was thrown"),
    (thrown) => thrown,
  );
  if (!(error instanceof KwhenError)) throw error;
  return error;
}

/** The same, as "code: message". */
export async function rejection(promise) {
  const { code, message } = await thrownBy(promise);
  return `${code}: ${message}`;
}
