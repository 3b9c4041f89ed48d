// What an analyzer is made of. It says what it reads and what its outcomes may name; the engine does the rest.
import type { Source } from "../../base/diagnostics/source.js";
import type { Previewer } from "../../base/secrets/preview.js";
import type { DataMap } from "../../base/values/data.js";
import type { LanguageFunction } from "../../eval/define.js";
import type { Variables } from "../../eval/frame.js";
import type { Type } from "../../eval/types.js";
import type { Context } from "./context.js";
import type { Fields, SettingsOf } from "./fields.js";
import type { LintNotes, SettingAdvice } from "./lint-notes.js";
import type { Outcome, Verdict } from "./outcome.js";
import type { Selection } from "./selection.js";
import type { Shorthand } from "./shorthands/shorthand.js";

/** How an analyzer's outcomes are read and picked. Lint and the docs read this too. */
export interface Rules {
  /** The names that a condition may use. */
  readonly names?: Readonly<Record<string, Type>>;
  /** What `.` is: one of the names, or a value of this type. Otherwise it is the map of all the names. */
  readonly subject?: string | Type;
  /** What Troubleshoot's own `when` looks like here. */
  readonly shorthand?: Shorthand;
  /** Functions that only this analyzer's conditions have. */
  readonly functions?: readonly LanguageFunction[];
  /** The first outcome that holds, unless this says otherwise. */
  readonly select?: Selection;
  /** The condition of an outcome without `when`, by verdict, where that is not "always". */
  readonly implied?: Readonly<Partial<Record<Verdict, string>>>;
  /** The verdicts whose `when` is never read. */
  readonly ignoresWhen?: readonly Verdict[];
  /** Expressions that `--explain` shows first, because the conditions show only what was concluded from them. */
  readonly evidence?: readonly string[];
  /** The names whose text is always in upper case. */
  readonly upperCase?: readonly string[];
  /** Conditions are tested on each of several things, such as "node", and hold if they hold for any. */
  readonly anyOf?: string;
  /** The outcomes of a spec that gives none. */
  readonly defaultOutcomes?: readonly Pick<Outcome, "verdict" | "message" | "uri">[];
  /** The result when no outcome holds, where there is one. */
  readonly otherwise?: (outcomes: readonly Outcome[]) => Report | undefined;
  /** Messages are Go templates over data of this shape. Without it they are plain text. */
  readonly template?: Type;
  /** A message whose template fails is shown as it was written, and is no error. */
  readonly keepsBrokenTemplates?: boolean;
  /** Rewrites a `when` or a message before it is read as a template. */
  readonly prepareTemplate?: (source: Source) => Source;
  readonly lint?: LintNotes;
}

/** The values of the declared names, and of `.` where it is not one of them. */
export interface Facts {
  readonly names?: Variables;
  readonly value?: unknown;
}

/** What tells a result from the analyzer's others: a Kubernetes object, or a name such as a file's. */
export type About = DataMap | string | undefined;

/**
 * A result that an analyzer gives by itself. `unmatched` is Troubleshoot's "no result", with the reason as its message.
 */
export interface Report {
  readonly status: Verdict | "unmatched";
  readonly message: string;
  readonly title?: string | undefined;
  readonly uri?: string | undefined;
  readonly about?: About;
}

export const report = (status: Verdict, title: string, message: string): Report => ({ status, title, message });
export const unmatched = (reason: string): Report => ({ status: "unmatched", message: reason });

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
  readonly title?: string | undefined;
  /**
   * What templates see; by default, the names and `.Value`. There is no match yet while a `when` is rendered.
   * Undefined leaves the message as plain text.
   */
  data?(match: Match | undefined): unknown;
  /** Changes the result of a match. `render` reads a source as a template over the same data. */
  finish?(report: Report, match: Match, render: (source: Source) => string): Report;
  /** The message in place of one whose template fails. */
  stockMessage?(match: Match): string;
  /** Only these outcomes are tried, in this order. */
  readonly outcomes?: readonly Outcome[];
  /** No outcome holding is the normal case, as for a healthy pod, or is dealt with by the analyzer. */
  readonly isQuiet?: boolean;
  /** An error in judging it is its own result, and the other subjects go on. */
  readonly isIndependent?: boolean;
  /** For facts that were taken from a secret, which they no longer show: a previewer that knows. */
  readonly previewer?: () => Previewer;
}

/** Announces the next file. The engine lets every analyzer that wants a file see it before it moves on. */
export interface Reading {
  readonly reading: string;
}

export type Step = Subject | Report;

/** What it returns is a last resort: it counts only if the analyzer has no other result. */
export type Steps = Generator<Step | Reading, Step | void, void>;

export type Subjects = Step | readonly Step[] | Steps;

export function* stepsOf(subjects: Subjects): Steps {
  return "next" in subjects ? yield* subjects : yield* [subjects].flat();
}

/** The objects of a kind, in one namespace or in all. */
export interface KindRead {
  readonly kind: string;
  readonly namespace?: string | undefined;
}

/** A kind in some namespaces, or in all if none is named. */
export function kindIn(kind: string, ...namespaces: string[]): KindRead[] {
  const named = namespaces.filter(Boolean);
  return named.length === 0 ? [{ kind }] : named.map((namespace) => ({ kind, namespace }));
}

export interface AnalyzerDeclaration<Own extends Fields = Fields> {
  /** Its key in a spec. */
  readonly kind: string;
  /** Whether it goes among in-cluster analyzers, among host analyzers, or in either list. */
  readonly scope: "cluster" | "host" | "any";
  readonly doc: string;
  /** YAML for what goes under its key. */
  readonly example?: string;
  /** Its settings, besides those that all analyzers have. */
  readonly fields?: Own;
  /** The title of its results when there is no `checkName`. */
  readonly title: string | ((settings: SettingsOf<Own>) => string);
  /** Globs of the files that it reads, so that an archive needs only one pass. The first is `context.savedPath`. */
  reads?(settings: SettingsOf<Own>): readonly string[];
  /** The Kubernetes objects that it reads. Their files need not be in `reads`. */
  kinds?(settings: SettingsOf<Own>): readonly KindRead[];
  /** Absent for an analyzer that ignores `outcomes`. */
  readonly rules?: Rules | ((settings: SettingsOf<Own>) => Rules | undefined);
  /** For lint: a setting that is valid, but cannot do what its author wants. */
  trapIn?(settings: SettingsOf<Own>): SettingAdvice | undefined;
  subjects(settings: SettingsOf<Own>, context: Context): Subjects;
}

/** Declares an analyzer. Its `fields` type the settings that its functions get. */
export function defineAnalyzer<Own extends Fields = Record<never, never>>(
  declaration: AnalyzerDeclaration<Own>,
): AnalyzerDeclaration {
  return declaration as unknown as AnalyzerDeclaration;
}
