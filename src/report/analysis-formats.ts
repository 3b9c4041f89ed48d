// The results of `analyze`, for other programs.
import { toFinding } from "../base/diagnostics/error.js";
import type { Verdict } from "../tools/troubleshoot/outcome.js";
import { countsAs, type AnalysisResult, type Status } from "../tools/troubleshoot/result.js";
import { fullTitle } from "./analysis.js";
import { formatJunit, type JunitCase } from "./junit.js";

export function toAnalysisJson(results: readonly AnalysisResult[]): object {
  return { results: results.map((result) => ({ ...result, error: result.error && toFinding(result.error) })) };
}

/** Troubleshoot's formats have only three verdicts. It leaves out a check that was not made, which looks like a pass. */
const VERDICT_OF: Readonly<Record<Status, Verdict | undefined>> = {
  pass: "pass",
  warn: "warn",
  fail: "fail",
  error: "fail",
  unchecked: "warn",
  unmatched: undefined,
  excluded: undefined,
};

function verdictsOf(results: readonly AnalysisResult[]): (AnalysisResult & { status: Verdict })[] {
  return results.flatMap(({ status, ...result }) => {
    const verdict = VERDICT_OF[status];
    return verdict ? { ...result, status: verdict } : [];
  });
}

/** As `preflight --format json` writes it. */
export function toPreflightJson(results: readonly AnalysisResult[]): object {
  const verdicts = verdictsOf(results);
  const lists = ["pass", "warn", "fail"].map((wanted) => {
    const entries = verdicts
      .filter(({ status }) => status === wanted)
      .map(({ title, message, uri, strict }) => ({ title, message, uri, strict }));
    return [wanted, entries.length > 0 ? entries : undefined];
  });
  return Object.fromEntries(lists);
}

const SEVERITIES = { pass: "debug", warn: "warn", fail: "error" };

/** As a support bundle's `analysis.json`. */
export function toBundleAnalysisJson(results: readonly AnalysisResult[]): object[] {
  return verdictsOf(results).map(({ status, title, message, involvedObject }) => {
    const name = title.toLowerCase().replaceAll(/[^a-z\d]+/g, ".");
    const [severity, labels] = [SEVERITIES[status], { iconKey: "", iconUri: "" }];
    return {
      name,
      labels: { desiredPosition: "1", ...labels },
      insight: { name, labels, primary: title, detail: message, severity },
      severity,
      analyzerSpec: "",
      error: (status === "fail" && message) || undefined,
      involvedObject,
    };
  });
}

/** JUnit has no warnings, so one passes unless `failing` names it. */
export function formatAnalysisJunit(results: readonly AnalysisResult[], failing: readonly Status[]): string {
  const cases = results.map((result): JunitCase => {
    const { status, file, message, uri } = result;
    const isSkipped = status === "unchecked" || status === "unmatched" || status === "excluded";
    const isFailing = countsAs(result).some((one) => failing.includes(one));
    const inJunit = status === "error" ? "error" : isFailing ? "failure" : isSkipped ? "skipped" : "passed";
    const text = [status === "warn" ? `warning: ${message}` : message, uri].filter(Boolean).join("\n");
    return { suite: file, name: fullTitle(result), status: inJunit, message: text };
  });
  return formatJunit("kwhen analyze", cases);
}
