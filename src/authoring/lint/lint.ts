import {
  diagnostic,
  isError,
  KwhenError,
  toFinding,
  type Diagnostic,
  type Finding,
} from "../../base/diagnostics/error.js";
import { limitsOf } from "../../base/diagnostics/limits.js";
import { fileSpan, locate, startOf, toSources, type Source } from "../../base/diagnostics/source.js";
import { analyzersOf, type AnalyzeOptions } from "../../tools/troubleshoot/analyze.js";
import { findIgnored } from "./ignore.js";
import type { Reading } from "./model.js";
import { looksLintable, readFile } from "./read-file.js";
import type { LintRule, Report } from "./rule.js";
import { RULES } from "./rules/index.js";

export interface LintOptions extends Pick<AnalyzeOptions, "limits" | "analyzers" | "variables"> {
  /** Also report what this tool would reject, or answer differently. */
  readonly target?: "troubleshoot" | undefined;
  /** Files without anything to lint are no error. */
  readonly allowEmpty?: boolean | undefined;
}

export interface LintResult {
  /** By file, and by place in it. */
  readonly diagnostics: readonly Diagnostic[];
  /** The names of the files that were linted. */
  readonly files: readonly string[];
  /** The names of those that hold no spec, class or proxy. */
  readonly skipped: readonly string[];
  toJSON(): { diagnostics: Finding[]; files: readonly string[]; skipped: readonly string[] };
}

function applyRules(reading: Reading, rules: readonly LintRule[]): readonly Diagnostic[] {
  const analyzers = reading.specs.flatMap((spec) => spec.analyzers);
  for (const rule of rules) {
    const report: Report = (span, message, hint, severity = rule.severity) =>
      reading.report(diagnostic(severity, rule.code, message, { span, hint }));
    for (const spec of reading.specs) rule.checkSpec?.(spec, report);
    for (const analyzer of analyzers) rule.checkAnalyzer?.(analyzer, report);
    for (const choice of reading.choices) rule.checkChoice?.(choice, report);
    for (const template of reading.templates) rule.checkTemplate?.(template, report);
  }
  return reading.diagnostics;
}

/** In order, without those that are ignored, and each once: an alias or a template's branches show a line again. */
function tidy(diagnostics: readonly Diagnostic[], source: Source): Diagnostic[] {
  const ignored = findIgnored(source);
  const distinct = new Map<string, { diagnostic: Diagnostic; start: number }>();
  for (const found of diagnostics) {
    const { code, severity, message, hint, fix } = found;
    const span = found.span ? fileSpan(found.span) : startOf(source);
    if (ignored.get(locate(span).line)?.has(code)) continue;
    distinct.set(`${span.start} ${code} ${message}`, {
      diagnostic: { code, severity, message, span, hint, fix },
      start: span.start,
    });
  }
  return [...distinct.values()].sort((a, b) => a.start - b.start).map(({ diagnostic }) => diagnostic);
}

/**
 * Finds the mistakes in Troubleshoot specs, ClusterClasses, PatchSets and HelmChartProxies, given as YAML text. Other
 * files are skipped. It throws only if there is nothing to lint.
 */
export function lint(files: string | readonly (string | Source)[], options: LintOptions = {}): LintResult {
  const settings = { limits: limitsOf(options), analyzers: analyzersOf(options), variables: options.variables ?? {} };
  const rules = RULES.filter(({ target }) => target === undefined || target === options.target);
  const all = toSources(files, "(rules)").map((source) => {
    const readings = readFile(source, settings);
    const diagnostics = tidy(
      readings.flatMap((reading) => applyRules(reading, rules)),
      source,
    );
    const hasDocuments = readings.some(({ documentCount }) => documentCount > 0);
    return { name: source.name, diagnostics, isOwn: hasDocuments || (diagnostics.length > 0 && looksLintable(source)) };
  });

  // Somebody else's broken YAML is not for lint to report, unless it is all that was given.
  const hasOwn = all.some(({ isOwn }) => isOwn) || options.allowEmpty;
  const isLinted = (file: (typeof all)[number]): boolean => (hasOwn ? file.isOwn : file.diagnostics.some(isError));
  const linted = all.filter(isLinted);
  if (linted.length === 0 && !options.allowEmpty) {
    throw new KwhenError(
      "nothing-to-check",
      `there is nothing to lint in ${all.length === 1 ? all[0]!.name : `the ${all.length} files`}`,
      {
        hint: "name Troubleshoot specs, ClusterClasses, PatchSets or HelmChartProxies",
      },
    );
  }
  const diagnostics = linted.flatMap((file) => file.diagnostics);
  const names = {
    files: linted.map(({ name }) => name),
    skipped: all.filter((file) => !isLinted(file)).map(({ name }) => name),
  };
  return { diagnostics, ...names, toJSON: () => ({ diagnostics: diagnostics.map(toFinding), ...names }) };
}
