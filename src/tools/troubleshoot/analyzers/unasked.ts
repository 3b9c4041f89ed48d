import type { WrittenOutcome } from "../outcome.js";
import { unchecked, type Report } from "../subjects.js";

/**
 * For a file in which the collector says that it got no answer. Outcomes that test only for a bad answer would go on to
 * their pass, so that stands only if a condition has one of the `words` that ask about the lack.
 */
export function unlessUnasked(
  result: Report,
  outcomes: readonly WrittenOutcome[],
  words: RegExp,
  lack: string,
): Report {
  const isAsked = outcomes.some(({ when }) => words.test(when));
  return result.status === "pass" && !isAsked ? unchecked(`${lack}, and no outcome asks about that`) : result;
}
