import type { Severity } from "../../base/diagnostics/error.js";
import type { Span } from "../../base/diagnostics/source.js";
import type { Hint } from "../../base/diagnostics/suggest.js";
import type { RuleDocument } from "../../rules/document.js";
import type { RuleFile } from "../../rules/load.js";
import type { TemplateSite } from "../../rules/sites.js";
import type { Choice } from "./choice.js";
import type { LintedAnalyzer, LintedSpec } from "./model.js";

/** Without a severity, the finding has the rule's own. */
export type Report = (span: Span, message: string, hint: Hint | undefined, severity?: Severity) => void;

/** A rule with no checks of its own describes what the front end reports under its code. */
export interface LintRule {
  readonly code: string;
  readonly severity: Severity;
  /** One sentence on what it finds. */
  readonly summary: string;
  readonly doc?: string;
  /** Items of a list of analyzers, a whole `spec`, or a whole document. They are the rule's reference and its first test. */
  readonly bad: string;
  readonly good: string;
  /** The examples are host analyzers. */
  readonly isShownOnHost?: boolean;
  /** It runs only for this target. */
  readonly target?: "troubleshoot";
  checkSpec?(spec: LintedSpec, report: Report): void;
  checkAnalyzer?(analyzer: LintedAnalyzer, report: Report): void;
  checkChoice?(choice: Choice, report: Report): void;
  checkTemplate?(site: TemplateSite, report: Report): void;
  /** For what the other files of the run decide. */
  checkFile?(file: RuleFile, report: Report): void;
  /** For a document of any tool. */
  checkDocument?(document: RuleDocument, report: Report): void;
}
