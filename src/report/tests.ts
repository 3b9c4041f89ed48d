import type { Coverage, Evidence, TestResult, TestRun } from "../authoring/testing/result.js";
import { counted } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/group-by.js";
import type { AnalysisResult } from "../tools/troubleshoot/result.js";
import { formatResults } from "./analysis.js";
import { formatReleases } from "./chart.js";
import { formatDiagnostic, formatLocation } from "./diagnostics.js";
import { formatParts } from "./explanation.js";
import { formatJunit } from "./junit.js";
import { formatPatches } from "./patch.js";
import { indent, printable, printableLine, type Paint } from "./terminal.js";
import { formatValidation } from "./validation.js";

const MARGIN = " ".repeat(6);

/** Of a long spec, only the results that a mismatch names. */
function relevant(results: readonly AnalysisResult[], { mismatches }: TestResult): readonly AnalysisResult[] {
  const titles = new Set(mismatches.map(({ title }) => title));
  const named = results.filter(({ title }) => title && titles.has(title));
  return named.length > 0 ? named : results;
}

function formatEvidence(
  { analysis, patch, chart, validation, diagnostics = [] }: Evidence,
  test: TestResult,
  paint: Paint,
): string[] {
  return [
    analysis && formatResults(relevant(analysis, test), paint),
    patch && formatPatches(patch, true, paint),
    chart && formatReleases(chart, true, paint),
    validation && formatValidation(validation, paint),
    ...diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, paint)),
  ].filter((text) => text) as string[];
}

function formatTest(test: TestResult, paint: Paint): string {
  const heading = `${test.passed ? paint("green", "PASS") : paint("red", "FAIL")}  ${printableLine(test.name)}`;
  if (!test.evidence) return heading;
  const mismatches = test.mismatches.flatMap((one) => [
    paint("bold", formatLocation(one)),
    indent(printable(one.message), "  "),
    ...formatParts(one.parts ?? [], "    ", paint),
  ]);
  const details = [
    ...mismatches,
    paint("bold", "The rules gave:"),
    ...formatEvidence(test.evidence, test, paint).map((text) => indent(text, "  ")),
  ];
  return `${heading}\n${indent(details.join("\n"), MARGIN)}`;
}

function formatCoverage({ total, reached, percent, missed }: Coverage, paint: Paint): string[] {
  return [
    `${reached} of ${counted(total, "outcome")} reached (${percent}%)`,
    ...missed.map(
      (goal) => `  ${paint("yellow", "not reached")} ${formatLocation(goal)}: ${printableLine(goal.outcome)}`,
    ),
  ];
}

export function formatTests({ tests, coverage }: TestRun, paint: Paint): string {
  const files = [...groupBy(tests, ({ file }) => file)].flatMap(([file, own]) => [
    paint("bold", printableLine(file)),
    ...own.map((test) => formatTest(test, paint)),
    "",
  ]);
  const failed = tests.filter(({ passed }) => !passed).length;
  const counts = [
    failed < tests.length && paint("green", `${tests.length - failed} passed`),
    failed > 0 && paint("red", `${failed} failed`),
  ];
  return [...files, counts.filter(Boolean).join(", "), ...formatCoverage(coverage, paint)].join("\n");
}

export function toTestsJson({ tests, coverage }: TestRun): object {
  return {
    tests: tests.map(({ file, line, name, passed, message }) => ({ file, line, name, passed, message })),
    coverage,
  };
}

export function formatTestsJunit({ tests }: TestRun): string {
  const cases = tests.map(
    ({ file, name, passed, message }) =>
      ({ suite: file, name, status: passed ? "passed" : "failure", message }) as const,
  );
  return formatJunit("kwhen test", cases);
}
