import { counted } from "../../../src/base/diagnostics/wording.js";
import type { TestResult } from "../../../src/authoring/testing/result.js";
import { runTests } from "../../../src/browser/test.js";
import { noPaint } from "../../../src/report/terminal.js";
import { formatTests } from "../../../src/report/tests.js";
import type { Detail, Result } from "../../protocol.js";
import { manifestsOfData } from "../data.js";
import type { RunTool } from "./tool.js";

function resultOf({ name, passed, file, line, mismatches }: TestResult): Result {
  return {
    status: passed ? "pass" : "fail",
    title: name,
    message: passed ? "" : counted(mismatches.length, "mismatch", "mismatches"),
    place: { file, line, column: 1 },
    details: mismatches.map(({ message, parts = [], ...place }): Detail => ({
      type: "step",
      text: message,
      place,
      parts,
    })),
  };
}

export const run: RunTool = async ({ files }) => {
  const { sources } = await manifestsOfData();
  // The page does not rename files, so a test is known by what it holds.
  const tests = files.filter(({ text }) => text.includes("RuleTest"));
  const outcome = await runTests(tests, { files: [...sources, ...files] });
  const { total, reached, missed } = outcome.coverage;
  return {
    results: outcome.tests.map(resultOf),
    notes: missed.map(({ outcome: goal, ...place }) => ({
      code: "not-reached",
      message: `No test reaches: ${goal}`,
      place,
    })),
    summary: `The tests reach ${reached} of ${counted(total, "outcome")}.`,
    report: () => ({ name: "tests.txt", text: formatTests(outcome, noPaint) }),
  };
};
