import { attempt, hintOf, KwhenError } from "../../../base/diagnostics/error.js";
import { lazy } from "../../../base/values/memo.js";
import { memoryDocuments } from "../../../sources/memory.js";
import { Context } from "../../../tools/troubleshoot/context.js";
import { streamOf } from "../../../tools/troubleshoot/subjects.js";
import type { LintRule } from "../rule.js";

const noDocuments = lazy(() => memoryDocuments());

/** Enough to check settings. */
const STEPS = 10_000;

export const spec: LintRule = {
  code: "spec",
  severity: "error",
  summary: "A document that would be passed over, or a setting that is missing or not of the right form.",
  doc: "That is a kind or an API version that is a slip away from a known one, and a spec in a Secret or a ConfigMap whose key or label is not the expected one.",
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
    const { variables = {}, limits } = check.readWith;
    const run = { documents: noDocuments(), variables, limits: { ...limits, steps: STEPS } };
    const context = new Context(check, { ...run, explain: false, latestFile: new Map() });
    // An expression among the settings could take long.
    context.evaluate = () => null;
    const error = attempt(() => streamOf(check.analyzer.subjects(check.settings, context)).next());
    if (error instanceof KwhenError && error.code === "spec") {
      report(error.span ?? check.node.keySpan, error.message, hintOf(error));
    }
  },
};
