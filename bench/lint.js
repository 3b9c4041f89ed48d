// How the time to lint grows with the number of analyzers.
import assert from "node:assert";
import { lint } from "kwhen";
import { measureCalls, printRatios } from "./measure.js";
import { specOf } from "./spec.js";

function linting(count) {
  const spec = specOf(count);
  return () => assert.equal(lint(spec).diagnostics.length, count);
}

printRatios("Linting", measureCalls({ "100 analyzers": linting(100), "1,000 analyzers": linting(1000) }));
