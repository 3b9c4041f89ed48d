import type { Source } from "../../base/diagnostics/source.js";
import type { Dialect } from "../../dialects/template/index.js";
import type { LanguageFunction } from "../../eval/define.js";
import type { LateType, Type } from "../../eval/types.js";
import type { LintNotes } from "./lint-notes.js";
import type { Outcome, Verdict } from "./outcome.js";
import type { Selection } from "./selection.js";
import type { Shorthand } from "./shorthands/shorthand.js";
import type { Report } from "./subjects.js";

/** How an analyzer's outcomes are read and picked. Lint and the docs read this too. */
export interface Rules {
  /** The names that a condition may use. */
  readonly names?: Readonly<Record<string, Type | LateType>>;
  /** What `.` is: one of the names, or a value of this type. Otherwise it is the map of all the names. */
  readonly subject?: string | Type | LateType;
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
  readonly template?: Type | LateType;
  /** A message whose template fails is shown as it was written, and is no error. */
  readonly keepsBrokenTemplates?: boolean;
  /** Rewrites a `when` or a message before it is read as a template. */
  readonly prepareTemplate?: (source: Source) => Source;
  /** For a `when` or a message that is not one of Troubleshoot's templates. */
  readonly dialectOf?: (source: Source) => Dialect | undefined;
  readonly lint?: LintNotes;
}
