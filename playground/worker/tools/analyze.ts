import { analyze, formatAnalysisHtml } from "../../../src/browser/analyze.js";
import { titleOf } from "../../../src/report/analysis.js";
import type { AnalysisResult } from "../../../src/tools/troubleshoot/result.js";
import type { Result } from "../../protocol.js";
import { requireData } from "../data.js";
import { placeOf, problemOfFinding } from "../problems.js";
import type { RunTool } from "./tool.js";

function toResult(result: AnalysisResult): Result {
  const { status, subject, message, uri, error, explanation, file, line, column } = result;
  return {
    status,
    title: titleOf(result),
    subject,
    message,
    uri,
    hint: error?.hint,
    place: error?.span ? placeOf(error.span) : { file, line, column },
    details: explanation ? [{ type: "analysis", file, ...explanation }] : [],
  };
}

export const run: RunTool = async ({ files }) => {
  const { name, documents } = requireData();
  const analysis = await analyze(files, documents, { explain: true });
  return {
    results: analysis.results.map(toResult),
    notes: analysis.notes.map(problemOfFinding),
    report: () => ({ name: "report.html", text: formatAnalysisHtml(analysis, name) }),
  };
};
