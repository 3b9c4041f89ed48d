import { attempt, hintOf, KwhenError } from "../../../base/diagnostics/error.js";
import { lazy } from "../../../base/values/memo.js";
import { memoryDocuments } from "../../../sources/memory.js";
import { Context } from "../../../tools/troubleshoot/context.js";
import { stepsOf } from "../../../tools/troubleshoot/declaration.js";
import type { LintRule } from "../rule.js";

const noDocuments = lazy(() => memoryDocuments());

/** Enough to check settings, and too few for an expression among them to take long. */
const STEPS = 10_000;

export const spec: LintRule = {
  code: "spec",
  severity: "error",
  summary: "A spec of an unknown kind or API version, or a setting that is missing or not of the right form.",
  bad: `- event:
    namespace: shop
    outcomes:
      - fail: {when: "true", message: A pod was not scheduled}`,
  good: `- event:
    namespace: shop
    reason: FailedScheduling
    outcomes:
      - fail: {when: "true", message: A pod was not scheduled}`,
  // An analyzer checks its settings before it reads anything, so it is started on no documents.
  checkAnalyzer(check, report) {
    if (!check.isWhole) return;
    const { analyzers, variables, limits } = check.reading.settings;
    const run = { documents: noDocuments(), analyzers, variables, limits: { ...limits, steps: STEPS } };
    const context = new Context(check, { ...run, explain: false, latestFile: new Map() });
    const error = attempt(() => stepsOf(check.analyzer.subjects(check.settings, context)).next());
    if (error instanceof KwhenError && error.code === "spec") {
      report(error.span ?? check.node.keySpan, error.message, hintOf(error));
    }
  },
};
