import { KwhenError } from "../diagnostics/error.js";
import type { Budget } from "./budget.js";
import { Scalar } from "./scalar.js";

/**
 * A value that a source does not have, or text that is made of one. It may be shown and passed on, but a verdict must
 * not rest on what it was.
 */
export class Removed extends Scalar {
  readonly standIn: string;
  readonly refusal: () => KwhenError;

  constructor(standIn: string, refusal: () => KwhenError) {
    super();
    this.standIn = standIn;
    this.refusal = refusal;
  }

  get kind(): "text" {
    return "text";
  }

  toJSON(): string {
    return this.standIn;
  }

  toString(): string {
    return this.standIn;
  }
}

/** What Troubleshoot's redactors leave in the place of a value. With `--tokenize` it has a type and a hash. */
export const MARK_PATTERN = String.raw`\*\*\*(?:HIDDEN|TOKEN_\w{1,100})\*\*\*`;
const MARK = new RegExp(`^${MARK_PATTERN}$`);
const SHORTEST_MARK = "***HIDDEN***".length;
const STAR = 42;

/** Whether it is text that is just a mark. Most texts are asked this, so their length or first character decides. */
export function isMark(value: unknown): boolean {
  return typeof value === "string" && value.length >= SHORTEST_MARK && value.charCodeAt(0) === STAR && MARK.test(value);
}

export function markRefusal(): KwhenError {
  return new KwhenError("removed-value", "this tests a value that a redactor has hidden", {
    hint: "leave such values out with `!= '***HIDDEN***'`, or run the rule with --cluster or on data that is not redacted",
  });
}

/** A mark stays text in the data, so that no source has to look for one. It is a removed value to work that says so. */
export function asRemoved(value: unknown, budget?: Budget): Removed | undefined {
  if (typeof value !== "string") return value instanceof Removed ? value : undefined;
  return isMark(value) && budget?.refusesMarks ? new Removed(value, markRefusal) : undefined;
}

/** Text that was made of a removed value is one too. */
export function madeOf(text: string, removed: Removed | undefined): string | Removed {
  return removed ? new Removed(text, removed.refusal) : text;
}

/** For code that would answer "no" or "none" to a value that it does not know. */
export function refuseRemoved(value: unknown, budget?: Budget): void {
  const removed = asRemoved(value, budget);
  if (removed) throw removed.refusal();
}
