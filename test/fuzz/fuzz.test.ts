// The short, seeded run. `npm run fuzz` is the long one.
import fc from "fast-check";
import { expect, test } from "vitest";
import { tryInput } from "./target.js";
import { TARGETS } from "./targets/index.js";

test.each(Object.keys(TARGETS))("%s: any input gives a result, or a KwhenError with a place", async (name) => {
  const target = TARGETS[name];
  const numRuns = target.runs ?? 1000;
  let taken = 0;
  await fc.assert(
    fc.asyncProperty(target.inputs, async (input) => void (taken += Number(await tryInput(target, input)))),
    { numRuns },
  );
  // A generator that has drifted from its grammar would test only the refusals, and one without edits none of them.
  expect(taken / numRuns).toBeGreaterThan(0.05);
  expect(taken / numRuns).toBeLessThan(0.9);
});
