import type { Diagnostic } from "../../base/diagnostics/error.js";
import type { Location } from "../../base/diagnostics/source.js";
import type { ExplainedPart } from "../../eval/explanation.js";
import type { ChartResult } from "../../tools/clusterapi/chart/index.js";
import type { PatchResult } from "../../tools/clusterapi/patch/result.js";
import type { AnalysisResult } from "../../tools/troubleshoot/result.js";

export type FilePosition = Pick<Location, "file" | "line" | "column">;

/** An outcome, an operation of a patch, or a rule for a chart's version. */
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
