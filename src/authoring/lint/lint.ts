import { isError, KwhenError, toFinding, type Diagnostic, type Finding } from "../../base/diagnostics/error.js";
import { limitsOf } from "../../base/diagnostics/limits.js";
import { toSources, type Source } from "../../base/diagnostics/source.js";
import { lazy } from "../../base/values/memo.js";
import { loadFiles, type RuleFile } from "../../rules/load.js";
import { describeFiles } from "../../sources/input-file.js";
import { CUSTOM_RESOURCE_DEFINITION } from "../../tools/crd/crd/kind.js";
import { findSkippedFiles } from "../../tools/crd/skipped-files.js";
import { allTools } from "../tools.js";
import { lintFile, lintSettings, withoutRepeatsForCalls, type LintOptions } from "./lint-file.js";
import { findRelated, type LintedTool } from "./related.js";

export interface LintResult {
  /** By file, and by place in it. */
  readonly diagnostics: readonly Diagnostic[];
  /** The names of the files that were linted. */
  readonly files: readonly string[];
  /** The names of those that hold no rules. */
  readonly skipped: readonly string[];
  toJSON(): { diagnostics: Finding[]; files: readonly string[]; skipped: readonly string[] };
}

/** As `lint`, for the files of these tools. */
export function lintWith(
  tools: readonly LintedTool[],
  sources: readonly Source[],
  options: LintOptions = {},
): LintResult {
  const reasons = lazy(() => findSkippedFiles(sources, limitsOf(options)));
  const patchesCrd = ({ source, documents }: RuleFile): boolean =>
    documents.some((one) => one.is(CUSTOM_RESOURCE_DEFINITION)) && reasons().get(source.name) === "kustomize-patch";
  const files = loadFiles(sources, lintSettings(tools, options));
  const all = [...findRelated(tools, files, limitsOf(options))].map(([file, related]) => {
    if (patchesCrd(file)) return { name: file.source.name, diagnostics: [], isOwn: false };
    const isOwn = file.holdsRules || related.length > 0;
    return { name: file.source.name, diagnostics: lintFile(file, options, related), isOwn };
  });
  // Somebody else's broken YAML is not for lint to report, unless it is all that was given.
  const hasOwn = all.some(({ isOwn }) => isOwn) || options.allowEmpty;
  const isLinted = (file: (typeof all)[number]): boolean => (hasOwn ? file.isOwn : file.diagnostics.some(isError));
  const linted = all.filter(isLinted);
  if (linted.length === 0 && !options.allowEmpty) {
    const hint = "name Troubleshoot specs, RuleLibraries, CRDs, ClusterClasses, PatchSets or HelmChartProxies";
    throw new KwhenError("nothing-to-check", `there is nothing to lint in ${describeFiles(all)}`, { hint });
  }
  const diagnostics = withoutRepeatsForCalls(linted.flatMap((file) => file.diagnostics));
  const names = {
    files: linted.map(({ name }) => name),
    skipped: all.filter((file) => !isLinted(file)).map(({ name }) => name),
  };
  return { diagnostics, ...names, toJSON: () => ({ diagnostics: diagnostics.map(toFinding), ...names }) };
}

/**
 * Finds the mistakes in Troubleshoot specs, CRDs, ClusterClasses, PatchSets, HelmChartProxies and RuleTests, given as YAML
 * text. Other files are skipped. It throws only if there is nothing to lint.
 */
export function lint(files: string | readonly (string | Source)[], options: LintOptions = {}): LintResult {
  return lintWith(allTools(options.analyzers), toSources(files, "(rules)"), options);
}
