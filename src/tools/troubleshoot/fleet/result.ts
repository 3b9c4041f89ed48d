// What a run over many sources gives. All of it is plain JSON, which passes between threads and is stored.
import type { Finding } from "../../../base/diagnostics/error.js";
import { WORST_FIRST, type AnalysisResult, type Status } from "../result.js";

export type FleetError = Pick<Finding, "code" | "message" | "hint" | "file" | "line" | "column">;

export interface FleetResult extends Omit<AnalysisResult, "error" | "explanation"> {
  readonly error?: FleetError | undefined;
}

/** A verdict that the specs and the baseline differ on. It is null on the side that has no such result. */
export interface Change extends Pick<AnalysisResult, "check" | "title" | "subject"> {
  readonly source: string;
  readonly before: Status | null;
  readonly after: Status | null;
  /** The new result's, if there is one. */
  readonly message: string;
}

export interface SourceResults {
  readonly source: string;
  readonly results: readonly FleetResult[];
  /** Only with a baseline. */
  readonly changes?: readonly Change[] | undefined;
  /** Why it has no results. */
  readonly error?: FleetError | undefined;
}

export interface FleetRun {
  readonly hasBaseline: boolean;
  /** In the order of their names. They may be worked out as they are asked for, and then only once. */
  readonly sources: Iterable<SourceResults> | AsyncIterable<SourceResults>;
}

export const needsAttention = (status: Status | null): boolean =>
  status !== null && WORST_FIRST.indexOf(status) <= WORST_FIRST.indexOf("unchecked");

/** Undefined if there is no result. A check that passes for some subjects and is silent on the others has passed. */
export function worstOf(results: readonly FleetResult[]): Status | undefined {
  const found = new Set(results.map(({ status }) => status));
  if (found.has("pass")) found.delete("unmatched");
  return WORST_FIRST.find((status) => found.has(status));
}
