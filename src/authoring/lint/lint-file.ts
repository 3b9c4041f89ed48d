// What lint finds in one file. It is given the tools, so that a page can load each when a file needs it.
import { diagnostic, type Diagnostic } from "../../base/diagnostics/error.js";
import { limitsOf } from "../../base/diagnostics/limits.js";
import { fileSpan, locate, startOf, type Source, type Span } from "../../base/diagnostics/source.js";
import type { Documents } from "../../eval/documents.js";
import type { LoadSettings, RuleFile } from "../../rules/load.js";
import { NO_MASKS, type Masks } from "../../rules/masks.js";
import type { PlaceholderOptions } from "../../rules/placeholders/syntax.js";
import type { Tool } from "../../rules/tool.js";
import type { AnalyzeOptions } from "../../tools/troubleshoot/analyze.js";
import { findIgnored } from "./ignore.js";
import { choicesIn, lintedSpec } from "./model.js";
import type { LintRule, Report } from "./rule.js";
import { RULES } from "./rules/index.js";

export interface LintOptions
  extends PlaceholderOptions, Pick<AnalyzeOptions, "limits" | "analyzers" | "variables" | "libraries"> {
  /** Also report what this tool would reject, or answer differently. */
  readonly target?: "troubleshoot" | undefined;
  /**
   * A source whose CRDs give custom kinds their types, and whose objects excuse fields that the built-in schemas lack.
   * Lint inside `withDocuments` if it is an archive or a cluster.
   */
  readonly documents?: Documents | undefined;
  /** Files without anything to lint are no error. */
  readonly allowEmpty?: boolean | undefined;
}

function applyRules(file: RuleFile, rules: readonly LintRule[]): Diagnostic[] {
  const found: Diagnostic[] = [];
  const reporter =
    (rule: LintRule, masks: Masks): Report =>
    (span, message, hint, severity = rule.severity) => {
      if (!masks.overlaps(span)) found.push(diagnostic(severity, rule.code, message, { span, hint }));
    };
  for (const rule of rules) for (const site of file.templates) rule.checkTemplate?.(site, reporter(rule, NO_MASKS));
  for (const rule of rules) rule.checkFile?.(file, reporter(rule, NO_MASKS));
  for (const document of file.documents.filter(({ kind }) => !kind.holdsNoRules)) {
    const spec = lintedSpec(document);
    const analyzers = spec?.analyzers ?? [];
    const choices = spec ? analyzers.flatMap(({ choice }) => choice ?? []) : choicesIn(document);
    const templates = (document.isUncertain ? [] : document.sites).filter((site) => site.kind === "template");
    for (const rule of rules) {
      const report = reporter(rule, document.masks);
      rule.checkDocument?.(document, report);
      if (spec) rule.checkSpec?.(spec, report);
      if (rule.checkAnalyzer) for (const analyzer of analyzers) rule.checkAnalyzer(analyzer, report);
      if (rule.checkChoice) for (const choice of choices) rule.checkChoice(choice, report);
      if (rule.checkTemplate) for (const site of templates) rule.checkTemplate(site, report);
    }
  }
  return found;
}

/** In order, without those that are ignored, and each once: an alias or a template's branches show a line again. */
function withoutIgnoredOrRepeated(diagnostics: readonly Diagnostic[], source: Source): Diagnostic[] {
  const ignored = findIgnored(source);
  const distinct = new Map<string, Diagnostic & { span: Span }>();
  for (const found of diagnostics) {
    const { code, severity, message, hint, fix, call } = found;
    const span = found.span ? { ...fileSpan(found.span), inner: found.span } : startOf(source);
    if (span.source.name === source.name && ignored.get(locate(span).line)?.has(code)) continue;
    distinct.set(`${span.source.name} ${span.start} ${code} ${message}`, {
      code,
      severity,
      message,
      span,
      hint,
      fix,
      ...(call && { call }),
    });
  }
  return [...distinct.values()].sort((a, b) => a.span.start - b.span.start);
}

/** A mistake that a function has by itself is not told again for each call. */
export function withoutRepeatsForCalls(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const placeOf = ({ span, code }: Diagnostic): string => `${span!.start} ${code} ${span!.source.name}`;
  const told = new Set(diagnostics.filter(({ call }) => !call).map(placeOf));
  return diagnostics.filter((one) => !one.call || !told.has(placeOf(one)));
}

/** How lint reads files. */
export function lintSettings(tools: readonly Tool[], options: LintOptions): LoadSettings {
  return {
    tools,
    limits: limitsOf(options),
    variables: options.variables,
    libraries: options.libraries,
    placeholders: options.placeholders ?? {},
    masksTemplates: true,
    source: () => options.documents,
  };
}

/** All that lint finds in a file that was read so. `related` is its part of `findRelated`. */
export function lintFile(
  file: RuleFile,
  options: Pick<LintOptions, "target">,
  related: readonly Diagnostic[] = [],
): Diagnostic[] {
  const rules = RULES.filter(({ target }) => target === undefined || target === options.target);
  return withoutIgnoredOrRepeated([...file.diagnostics(), ...applyRules(file, rules), ...related], file.source);
}
