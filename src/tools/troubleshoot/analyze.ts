import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { limitsOf } from "../../base/diagnostics/limits.js";
import { toSources, type Source } from "../../base/diagnostics/source.js";
import { refusingRemoved } from "../../base/secrets/removed.js";
import { compareText } from "../../base/values/data.js";
import type { Documents } from "../../eval/documents.js";
import { globsOfKind } from "../../sources/bundle-files.js";
import { ANALYZERS } from "./analyzers/index.js";
import { findAnalyzer, isExcluded, readCheck } from "./check.js";
import type { RunSettings } from "./context.js";
import type { AnalyzerDeclaration } from "./declaration.js";
import type { Analysis, AnalysisResult } from "./result.js";
import { runItem, type Run } from "./run.js";
import type { SpecItem } from "./spec.js";
import { renderSpecs, type TemplateInputs } from "./templating/render.js";

export interface AnalyzeOptions extends TemplateInputs {
  /** Give each result the outcomes that were tried, with the value of each part. */
  readonly explain?: boolean | undefined;
  /** Analyzers of the host's own, from `defineAnalyzer`. One of a built-in kind takes its place. */
  readonly analyzers?: readonly AnalyzerDeclaration[] | undefined;
}

export function analyzersOf({ analyzers = [] }: AnalyzeOptions): readonly AnalyzerDeclaration[] {
  return [...analyzers, ...ANALYZERS];
}

/** All that an item's verdicts depend on, but for the documents. */
export function ruleOf({ node }: SpecItem, { variables = {} }: TemplateInputs): unknown {
  return [node.value, variables];
}

/**
 * Runs the items side by side, always going on with those that wait for the first file by name. So a file is parsed
 * once, seen by all that want it, and can then be dropped. An item that read what was not loaded gets no results.
 */
function runInStep(
  items: readonly SpecItem[],
  settings: RunSettings,
  results: Map<SpecItem, readonly AnalysisResult[]>,
): void {
  const waiting = new Map<string, { item: SpecItem; run: Run }[]>();
  const vouchedFor = new Set(items.filter((item) => settings.documents.vouchesFor?.(ruleOf(item, settings))));
  let ready = items.map((item) => ({ item, run: runItem(item, settings) }));
  while (ready.length > 0) {
    for (const task of ready) {
      const { misses } = settings.documents;
      const step = refusingRemoved(!vouchedFor.has(task.item), () => task.run.next());
      if (settings.documents.misses > misses) continue;
      if (step.done) results.set(task.item, step.value);
      else if (waiting.has(step.value)) waiting.get(step.value)!.push(task);
      else waiting.set(step.value, [task]);
    }
    const [file = ""] = [...waiting.keys()].sort(compareText);
    ready = waiting.get(file) ?? [];
    waiting.delete(file);
  }
}

/** Globs of the bundle's files that the items will read. */
export function filesRead(items: readonly SpecItem[], options: AnalyzeOptions = {}): string[] {
  const analyzers = analyzersOf(options);
  return items.flatMap((item) => {
    const globs = attempt(() => {
      const analyzer = findAnalyzer(item, analyzers);
      if (isExcluded(item, analyzer)) return [];
      const { settings } = readCheck(item, analyzer);
      const ofKinds = analyzer.kinds?.(settings).flatMap(({ kind, namespace }) => globsOfKind(kind, namespace));
      return [...(analyzer.reads?.(settings) ?? []), ...(ofKinds ?? [])];
    });
    // Running the item will report it.
    return globs instanceof KwhenError ? [] : globs;
  });
}

export async function runItems(
  items: readonly SpecItem[],
  documents: Documents,
  options: AnalyzeOptions = {},
): Promise<Analysis> {
  const results = new Map<SpecItem, readonly AnalysisResult[]>();
  const settings = {
    documents,
    analyzers: analyzersOf(options),
    limits: limitsOf(options),
    explain: options.explain ?? false,
    variables: options.variables ?? {},
  };
  for (let left = items; left.length > 0; left = left.filter((item) => !results.has(item))) {
    if (documents.misses > 0) await documents.load();
    runInStep(left, { ...settings, latestFile: new Map() }, results);
  }
  return { results: items.flatMap((item) => results.get(item)!) };
}

/** Runs the analyzers of Troubleshoot specs, given as YAML text, against a bundle, manifests or objects in memory. */
export async function analyze(
  specs: string | readonly (string | Source)[],
  documents: Documents,
  options: AnalyzeOptions = {},
): Promise<Analysis> {
  const sources = toSources(specs, "(spec)");
  return runItems(await renderSpecs(sources, () => documents, options), documents, options);
}
