import { attempt, KwhenError } from "./error.js";

/** For a look at data that no rule asked for. Undefined if it fails, but what is not loaded yet is asked for again. */
export function unlessUnreadable<Result>(work: () => Result): Result | undefined {
  const result = attempt(work);
  if (result instanceof KwhenError && result.code === "not-loaded") throw result;
  return result instanceof KwhenError ? undefined : result;
}
