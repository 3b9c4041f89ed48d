// What the rules look at: a file's contents, read as far as they can be.
import { attempt, KwhenError, type Diagnostic } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Span } from "../../base/diagnostics/source.js";
import type { DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { Template } from "../../dialects/template/index.js";
import type { Type } from "../../eval/types.js";
import type { Masks } from "../../rules/masks.js";
import type { Check } from "../../tools/troubleshoot/check.js";
import type { Condition } from "../../tools/troubleshoot/condition.js";
import type { AnalyzerDeclaration } from "../../tools/troubleshoot/declaration.js";
import type { Outcome } from "../../tools/troubleshoot/outcome.js";
import type { Choice } from "./choice.js";

export interface LintedOutcome extends Outcome {
  readonly node: YamlNode;
  /** Of its `when`, or else of its verdict. */
  readonly span: Span;
  /** Undefined if it has an error, or a template of the file's writes it. */
  readonly condition: Condition | undefined;
}

export interface LintedAnalyzer extends Check {
  readonly outcomes: readonly LintedOutcome[];
  /** It is not excluded, all its settings and outcomes could be read, and no template may add or drop one. */
  readonly isWhole: boolean;
  /** Undefined if it ignores its outcomes, or a bad setting leaves open how they are read. */
  readonly choice: Choice | undefined;
  readonly reading: Reading;
}

export interface LintedSpec {
  readonly node: YamlNode;
  readonly analyzers: readonly LintedAnalyzer[];
  readonly reading: Reading;
}

export interface LintedTemplate {
  readonly template: Template;
  /** Of its data. */
  readonly shape: Type;
  /** A name that the data lacks gives nothing, and is no error. */
  readonly isLenient?: boolean;
}

export interface ReadingSettings {
  readonly limits: Limits;
  readonly analyzers: readonly AnalyzerDeclaration[];
  /** The names that the caller will give values. */
  readonly variables: DataMap;
}

/** Gathers what is read from one file, and what is wrong with it. */
export class Reading {
  readonly diagnostics: Diagnostic[] = [];
  readonly specs: LintedSpec[] = [];
  readonly choices: Choice[] = [];
  readonly templates: LintedTemplate[] = [];
  /** Specs, classes and proxies. */
  documentCount = 0;
  readonly settings: ReadingSettings;
  readonly masks: Masks;

  constructor(settings: ReadingSettings, masks: Masks) {
    this.settings = settings;
    this.masks = masks;
  }

  /** What is wrong with a template's stand-in says nothing of the user's file. */
  report(diagnostic: Diagnostic): void {
    if (!diagnostic.span || !this.masks.overlaps(diagnostic.span)) this.diagnostics.push(diagnostic);
  }

  /** Reports what `work` throws, at `place` if the error has none of its own. */
  attempt<Result>(place: { readonly span: Span }, work: () => Result): Result | undefined {
    const result = attempt(work);
    if (!(result instanceof KwhenError)) return result;
    result.span ??= place.span;
    this.report(result);
    return undefined;
  }
}
