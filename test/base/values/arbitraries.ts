import fc from "fast-check";

export const words = (text) => fc.constantFrom(...text.split(" "));
export const joined = (parts, separator, maxLength) =>
  fc.array(parts, { maxLength }).map((list) => list.join(separator));

export const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];

/** What JavaScript's own operator says. */
export const holds = (operator, a, b) =>
  ({ "==": a === b, "!=": a !== b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b })[operator];
