import type { Finding, KwhenError } from "../../base/diagnostics/error.js";
import type { ExplainedPart } from "../../eval/explanation.js";
import type { Verdict } from "./outcome.js";

export type Status = Verdict | "error" | "unchecked" | "unmatched" | "excluded";

export const WORST_FIRST: readonly Status[] = ["fail", "error", "warn", "unchecked", "unmatched", "pass", "excluded"];

/** An outcome that was tried. */
export interface ExplainedOutcome {
  readonly verdict: Verdict;
  /** As it was written; empty if there is none. */
  readonly when: string;
  readonly line?: number | undefined;
  /** The analyzer's own condition, where `when` is absent or not read. */
  readonly implied?: string | undefined;
  /** What the `when` gave, if it is a template. */
  readonly rendered?: string | undefined;
  /** Absent if the condition could not be evaluated. */
  readonly holds?: boolean | undefined;
  readonly parts: readonly ExplainedPart[];
}

export interface ResultExplanation {
  /** The files that the data came from. */
  readonly origins: readonly string[];
  /** Of the analyzer's own expression, and of the values that its names were worked out from. */
  readonly parts: readonly ExplainedPart[];
  readonly outcomes: readonly ExplainedOutcome[];
}

export interface ObjectReference {
  readonly kind?: string | undefined;
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
  readonly apiVersion?: string | undefined;
}

export interface AnalysisResult {
  readonly status: Status;
  readonly title: string;
  /** Where the status is no verdict, the reason. */
  readonly message: string;
  readonly uri?: string | undefined;
  readonly strict?: true | undefined;
  /** A warning that is the analyzer's own answer to data that was not collected. */
  readonly lacksData?: true | undefined;
  /** The analyzer's key in the spec. */
  readonly analyzer: string;
  /** A name that no other analyzer of the run has, and that stays when this one is moved or its outcomes are edited. */
  readonly check: string;
  /** Which object or file it is about, where the analyzer judges several. */
  readonly subject?: string | undefined;
  /** The Kubernetes object that it is about, if there is one. */
  readonly involvedObject?: ObjectReference | undefined;
  /** Where the outcome that gave it is, or else the analyzer. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** Why the analyzer could not run, with the exact place and a hint. */
  readonly error?: KwhenError | undefined;
  readonly explanation?: ResultExplanation | undefined;
}

/** What a result counts as, for whether a run has passed. */
export const countsAs = ({ status, lacksData }: Pick<AnalysisResult, "status" | "lacksData">): Status[] =>
  lacksData ? [status, "unchecked"] : [status];

export interface Analysis {
  /** In the order of the specs. */
  readonly results: readonly AnalysisResult[];
  /** Where the run did not check what the specs seem to say: a key that is never read, or a `uri`. */
  readonly notes: readonly Finding[];
}
