import { KwhenError, toFinding } from "../../base/diagnostics/error.js";
import type { Documents } from "../../eval/documents.js";
import * as formats from "../../report/analysis-formats.js";
import { formatAnalysisMarkdown } from "../../report/analysis-markdown.js";
import { formatAnalysis } from "../../report/analysis.js";
import { formatData } from "../../report/values.js";
import { readSources } from "../../sources/node/inputs.js";
import { filesRead, itemsOf, notesOn, renderSpecs, runItems } from "../../tools/troubleshoot/analyze.js";
import { withCollectorsOf } from "../../tools/troubleshoot/collectors/running.js";
import { countsAs, type AnalysisResult, type Status } from "../../tools/troubleshoot/result.js";
import type { ExitStatus } from "../exit.js";
import { exitStatusOf, failingStatuses, type FailingFlags } from "../failing.js";
import type { OutputOptions, SourceOptions, SpecInputOptions } from "../options.js";
import { openSource } from "../source.js";
import { readSpecInputs } from "../spec-inputs.js";
import { paintFor, print, printDiagnostic } from "../terminal.js";

interface Options
  extends
    OutputOptions<"preflight" | "analysis" | "junit" | "markdown" | "html">,
    SourceOptions,
    SpecInputOptions,
    FailingFlags {
  readonly explain?: boolean;
  readonly only?: string[];
  readonly skip?: string[];
}

function format(
  results: readonly AnalysisResult[],
  output: Exclude<Options["output"], "html">,
  failing: readonly Status[],
): string {
  switch (output) {
    case "text":
      return formatAnalysis(results, paintFor(process.stdout));
    case "json":
    case "yaml":
      return formatData(formats.toAnalysisJson(results), output);
    case "preflight":
      return formatData(formats.toPreflightJson(results), "json");
    case "analysis":
      return formatData(formats.toBundleAnalysisJson(results), "json");
    case "junit":
      return formats.formatAnalysisJunit(results, failing);
    case "markdown":
      return formatAnalysisMarkdown(results);
  }
}

async function open(options: Options, expect: readonly string[]): Promise<Documents> {
  const documents = await openSource(options, expect);
  if (documents) return documents;
  throw new KwhenError("usage", "there is nothing to analyze", {
    hint: "name a support bundle or manifests with `--from`, or give `--cluster`",
  });
}

export async function run(specs: string[], options: Options): Promise<ExitStatus> {
  const { output, only, skip } = options;
  const explain = options.explain || output === "html";
  const settings = { explain, only, skip, ...(await readSpecInputs(options)) };
  // The specs say which files to keep of an archive, unless they cannot be read without it.
  let documents: Documents | undefined;
  const sources = await readSources(specs, options.limits);
  const loaded = await renderSpecs(sources, async () => (documents = await open(options, [])), {
    ...settings,
    source: () => documents,
  });
  const items = itemsOf(loaded);
  documents ??= await open(options, filesRead(items));
  const { results } = await runItems(items, withCollectorsOf(loaded, documents), settings);
  const notes = notesOn(loaded);
  if (output === "html") {
    const { formatAnalysisHtml } = await import("../../report/analysis-html.js");
    print(formatAnalysisHtml({ results, notes: notes.map(toFinding) }, documents.name));
  } else print(format(results, output, failingStatuses(options)));
  notes.forEach(printDiagnostic);
  return exitStatusOf(new Set(results.flatMap(countsAs)), options);
}
