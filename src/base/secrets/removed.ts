// Values that `collect` left out of a bundle. People see what stands in their place, but a verdict must not rest on it.
import type { KwhenError } from "../diagnostics/error.js";

let isRefusing = false;

/** Runs synchronous work, in which reading a removed value is an error or else gives what stands in its place. */
export function refusingRemoved<Result>(refuses: boolean, work: () => Result): Result {
  const before = isRefusing;
  isRefusing = refuses;
  try {
    return work();
  } finally {
    isRefusing = before;
  }
}

/** A getter catches every way to the value, and costs other data nothing. */
export function markRemoved(container: object, key: string, standIn: string, refusal: () => KwhenError): void {
  const get = (): string => {
    if (isRefusing) throw refusal();
    return standIn;
  };
  Object.defineProperty(container, key, { get, enumerable: true, configurable: true });
}
