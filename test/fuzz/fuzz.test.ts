// The short, seeded run. `npm run fuzz` is the long one.
import fc from "fast-check";
import { expect, test } from "vitest";
import { TARGETS, tryInput } from "./targets.js";

test.each(Object.keys(TARGETS))("%s: any input gives a result, or a KwhenError with a place", (name) => {
  const target = TARGETS[name];
  const numRuns = target.runs ?? 1000;
  let taken = 0;
  fc.assert(
    fc.property(target.inputs, (input) => void (taken += Number(tryInput(target, input)))),
    { numRuns },
  );
  // A generator that has drifted from its grammar would test only the refusals, and one without edits none of them.
  expect(taken / numRuns).toBeGreaterThan(0.05);
  expect(taken / numRuns).toBeLessThan(0.9);
});
