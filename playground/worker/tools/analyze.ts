// Explaining takes many times as long as judging, so an analyzer is explained only when one of its results is opened.
import { remembered } from "../../../src/base/values/memo.js";
import type { Documents } from "../../../src/eval/documents.js";
import { titleOf } from "../../../src/report/analysis.js";
import { analyze, itemsOf, notesOn, renderSpecs, resultsByItem } from "../../../src/tools/troubleshoot/analyze.js";
import { withCollectorsOf } from "../../../src/tools/troubleshoot/collectors/running.js";
import type { AnalysisResult, ResultExplanation } from "../../../src/tools/troubleshoot/result.js";
import type { Spec } from "../../../src/tools/troubleshoot/spec.js";
import type { Result, ResultAddress, Rules } from "../../protocol.js";
import { requireData } from "../data.js";
import { placeOf, toProblem } from "../problems.js";
import type { RunTool } from "./tool.js";

interface Loaded {
  readonly text: string;
  readonly documents: Documents;
  readonly specs: readonly Spec[];
  /** By the analyzer's number. */
  readonly explained: Map<number, Promise<(readonly AnalysisResult[])[]>>;
}

let latest: Loaded | undefined;

async function load({ files }: Rules): Promise<Loaded> {
  const { documents } = requireData();
  const text = JSON.stringify(files);
  if (latest?.text === text && latest.documents === documents) return latest;
  const specs = await renderSpecs(files, () => documents, { source: () => documents });
  return (latest = { text, documents, specs, explained: new Map() });
}

function toResult(result: AnalysisResult, address: ResultAddress): Result {
  const { status, subject, message, uri, error, file, line, column } = result;
  return {
    status,
    title: titleOf(result),
    subject,
    message,
    uri,
    hint: error?.hint,
    place: error?.span ? placeOf(error.span) : { file, line, column },
    details: status === "excluded" ? [] : [{ type: "explanation", place: { file, line, column }, address }],
  };
}

export const run: RunTool = async (rules) => {
  const { specs, documents } = await load(rules);
  const byAnalyzer = await resultsByItem(itemsOf(specs), withCollectorsOf(specs, documents));
  return {
    results: byAnalyzer.flatMap((results, analyzer) => results.map((one, index) => toResult(one, { analyzer, index }))),
    notes: notesOn(specs).map(toProblem),
    async report() {
      const { formatAnalysisHtml } = await import("./others.js");
      const analysis = await analyze(rules.files, documents, { explain: true });
      return { name: "report.html", text: formatAnalysisHtml(analysis, requireData().name) };
    },
  };
};

export async function explain(
  rules: Rules,
  { analyzer, index }: ResultAddress,
): Promise<ResultExplanation | undefined> {
  const { specs, documents, explained } = await load(rules);
  const [results] = await remembered(explained, analyzer, () =>
    resultsByItem([itemsOf(specs)[analyzer]!], withCollectorsOf(specs, documents), { explain: true }),
  );
  return results![index]?.explanation;
}
