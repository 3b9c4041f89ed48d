import type { Diagnostic } from "../../base/diagnostics/error.js";
import { locate, type Location, type Span } from "../../base/diagnostics/source.js";
import { shorten } from "../../base/diagnostics/wording.js";
import { digText, type DataMap } from "../../base/values/data.js";
import type { ExplainedPart } from "../../eval/explanation.js";
import type { ChartResult } from "../../tools/clusterapi/chart/index.js";
import type { PatchResult } from "../../tools/clusterapi/patch/result.js";
import type { Validation } from "../../tools/crd/result.js";
import type { AnalysisResult } from "../../tools/troubleshoot/result.js";

export type FilePosition = Pick<Location, "file" | "line" | "column">;

/** An outcome, an operation of a patch, a rule for a chart's version, or the failing of a CEL rule. */
export interface Goal extends FilePosition {
  /** Such as `fail when < 1.27.0`. */
  readonly outcome: string;
}

export interface Coverage {
  readonly total: number;
  readonly reached: number;
  /** Rounded down, so that 100 means all. */
  readonly percent: number;
  readonly missed: readonly Goal[];
}

/** One way in which a test failed. */
export interface Mismatch extends FilePosition {
  readonly message: string;
  /** The title of the result that it speaks of. */
  readonly title?: string | undefined;
  /** The values inside an assertion. */
  readonly parts?: readonly ExplainedPart[];
}

/** What the rules gave in a test, with the reasons. */
export interface Evidence {
  readonly analysis?: readonly AnalysisResult[];
  readonly patch?: PatchResult;
  readonly chart?: ChartResult;
  readonly validation?: Validation;
  readonly diagnostics?: readonly Diagnostic[];
}

export interface TestResult {
  readonly file: string;
  readonly line: number;
  readonly name: string;
  readonly passed: boolean;
  /** Wanted against got, for each mismatch. Empty if it passed. */
  readonly message: string;
  readonly mismatches: readonly Mismatch[];
  /** Only for a test that failed. */
  readonly evidence?: Evidence;
}

export interface TestRun {
  readonly tests: readonly TestResult[];
  readonly coverage: Coverage;
}

/** What came of one command in one test. */
export interface ToolRun {
  /** What the command prints with `-o json`. */
  readonly output: DataMap;
  /** What `expect` is matched against. One that is an error has `error`, with a `message`. */
  readonly results: readonly DataMap[];
  /** The keys that `expect` may give. */
  readonly keys: readonly string[];
  /** From a command that takes a refusal for a verdict, and not for an error: the verdicts that are not as expected. */
  readonly mismatches?: readonly Mismatch[];
  readonly goals: readonly Goal[];
  readonly reached: readonly FilePosition[];
  readonly evidence: Evidence;
  /** Which of the test's `files` were read. */
  readonly filesRead?: ReadonlySet<string>;
  /** Globs of the files that the rules say they read. */
  readonly filesWanted?: readonly string[];
}

function positionOf(span: Span): FilePosition {
  const { file, line, column } = locate(span);
  return { file, line, column };
}

export function goal(span: Span, outcome: string): Goal {
  return { ...positionOf(span), outcome: shorten(outcome.trim().replaceAll(/\s+/g, " ")) };
}

export function mismatch(span: Span, message: string, result?: DataMap): Mismatch {
  return { ...positionOf(span), message, title: digText(result, "title") };
}
