// What an analyzer hands to the engine: things for its outcomes to judge, and results of its own.
import type { Source } from "../../base/diagnostics/source.js";
import type { Previewer } from "../../base/secrets/preview.js";
import type { DataMap } from "../../base/values/data.js";
import type { Variables } from "../../eval/frame.js";
import type { Outcome, Verdict } from "./outcome.js";

/** The values of the declared names, and of `.` where it is not one of them. */
export interface Facts {
  readonly names?: Variables;
  readonly value?: unknown;
}

/** What tells a result from the analyzer's others: a Kubernetes object, or a name such as a file's. */
export type About = DataMap | string | undefined;

/**
 * A result that an analyzer gives by itself. `unmatched` and `unchecked` are Troubleshoot's "no result", with the reason
 * as their message.
 */
export interface Report {
  readonly status: Verdict | "unmatched" | "unchecked";
  readonly message: string;
  readonly title?: string | undefined;
  readonly uri?: string | undefined;
  readonly about?: About;
}

export const report = (status: Verdict, title: string, message: string): Report => ({ status, title, message });
export const unmatched = (reason: string): Report => ({ status: "unmatched", message: reason });
/** For what a file itself says was not looked at. The engine reports the files and objects that are missing. */
export const unchecked = (reason: string): Report => ({ status: "unchecked", message: reason });

/** An outcome that holds, with the facts for which it does. */
export interface Match {
  readonly outcome: Outcome;
  readonly facts: readonly Facts[];
}

/** Something for the outcomes to judge: a cluster, a pod, a file, one node's data. */
export interface Subject {
  /** With `anyOf`, one for each thing. A function is called only when a condition or a template needs them. */
  readonly facts: Facts | readonly Facts[] | (() => Facts | readonly Facts[]);
  readonly about?: About;
  /** What its results are called, in place of the name that `about` gives. */
  readonly label?: string | undefined;
  readonly title?: string | undefined;
  /**
   * What templates see; by default, the names and `.Value`. There is no match yet while a `when` is rendered.
   * Undefined leaves the message as plain text.
   */
  data?(match: Match | undefined): unknown;
  /** Changes the result of a match. `render` reads a source as a template over the same data. */
  finish?(report: Report, match: Match, render: (source: Source) => string): Report;
  /** The message in place of one whose template fails. */
  fallbackMessage?(match: Match): string;
  /** Only these outcomes are tried, in this order. */
  readonly outcomes?: readonly Outcome[];
  /** No outcome holding is the normal case, as for a healthy pod, or is dealt with by the analyzer. */
  readonly isQuiet?: boolean;
  /** An error in judging it is its own result, and the other subjects go on. */
  readonly isIndependent?: boolean;
  /** For facts that were taken from a secret, which they no longer show: a previewer that knows. */
  readonly previewer?: () => Previewer;
}

/** A file to go through. `subjects` reads it, and may be called again if it had to wait for something to be loaded. */
export interface Reading {
  readonly path: string;
  subjects(): Iterable<SubjectOrReport>;
}

/**
 * Files of which none depends on another. The engine takes them as the source has them at hand, lets every analyzer that
 * wants one see it before it moves on, and gives the results in this order.
 */
export interface Readings {
  readonly readings: readonly Reading[];
}

export type SubjectOrReport = Subject | Report;

/** What it returns is a last resort: it counts only if the analyzer has no other result. */
export type SubjectStream = Generator<SubjectOrReport | Readings, SubjectOrReport | void, void>;

export type Subjects = SubjectOrReport | readonly SubjectOrReport[] | SubjectStream;

export function* streamOf(subjects: Subjects): SubjectStream {
  return "next" in subjects ? yield* subjects : yield* [subjects].flat();
}
