// Applies the clear fixes in rounds. Each round is linted before it is kept.
import type { Diagnostic } from "../../../base/diagnostics/error.js";
import type { Fix } from "../../../base/diagnostics/fix.js";
import { spanText, toSources, type Edit, type Source, type Span } from "../../../base/diagnostics/source.js";
import { groupBy } from "../../../base/values/group-by.js";
import { lint, type LintResult } from "../lint.js";
import type { LintOptions } from "../lint-file.js";
import { Draft } from "./draft.js";
import { harmfulFixes, isUnreadable, type Review } from "./harm.js";

/** A problem that is gone. Its span is in the file as it was given. */
export interface Fixed extends Pick<Diagnostic, "code" | "message">, Pick<Fix, "title"> {
  readonly span: Span;
}

export interface FixedFile {
  /** As it was given. */
  readonly source: Source;
  readonly text: string;
  /** In the order of the file. */
  readonly fixed: readonly Fixed[];
  /** Where a part of the new text was in the old. */
  origin(start: number, end: number): Span;
}

/** Anything that finds what lint finds in some files. */
type Linter<Result> = (sources: readonly Source[]) => Result;
type Findings = Pick<LintResult, "diagnostics">;

export interface FixResult<Result = LintResult> {
  /** The files that have a new text. */
  readonly changed: readonly FixedFile[];
  /** What lint says of all the files, with their new texts. */
  readonly remaining: Result;
}

/** A fix may show the next mistake, as that of an analyzer's name shows those in its outcomes. Files need a few. */
const MOST_ROUNDS = 100;

interface Round<Result> {
  readonly result: Result;
  readonly reviews: readonly Review[];
}

type Fixable = Diagnostic & { readonly fix: Fix; readonly span: Span };

function lintDrafts<Result extends Findings>(drafts: readonly Draft[], linter: Linter<Result>): Round<Result> {
  const sources = drafts.map(({ source }) => source);
  const result = linter(sources);
  // A file with secrets is read as a copy that knows where they are.
  const given = new Set(sources);
  const asGiven = (file: Source): Source | undefined =>
    given.has(file) ? file : sources.find(({ name, text }) => name === file.name && text === file.text);
  const bySource = groupBy(result.diagnostics, ({ span }) => asGiven(span!.source));
  return { result, reviews: drafts.map((draft) => ({ draft, diagnostics: bySource.get(draft.source) ?? [] })) };
}

/** This character stands for bytes that are not text, which could not be written in a new place. */
const movesLostBytes = ({ span, text }: Edit): boolean => (spanText(span) + text).includes("\ufffd");

/** A function's fix for one call may be wrong for another. In broken YAML, only the YAML is mended. */
function fixablesIn({ diagnostics }: Review): Fixable[] {
  const trusted = diagnostics.some(isUnreadable) ? diagnostics.filter(isUnreadable) : diagnostics;
  const misleading = diagnostics.filter(({ code }) => code === "misleading-condition");
  // To mend a part of a condition that is misread would leave one that runs, with the wrong meaning.
  const isMisread = (found: Diagnostic): boolean =>
    misleading.some(({ span }) => span!.start < found.span!.start && found.span!.end <= span!.end);
  return trusted.filter(
    (found): found is Fixable =>
      !found.call && !!found.fix?.isClear && !found.fix.edits.some(movesLostBytes) && !isMisread(found),
  );
}

/** Of fixes that reach into each other, the first. The others have their turn in the next round. */
function keptApart(fixables: readonly Fixable[]): Fixable[] {
  const startOf = ({ fix }: Fixable): number => Math.min(...fix.edits.map(({ span }) => span.start));
  let reached = -1;
  return fixables
    .toSorted((a, b) => startOf(a) - startOf(b))
    .filter((fixable) => {
      if (startOf(fixable) <= reached) return false;
      reached = Math.max(...fixable.fix.edits.map(({ span }) => span.end));
      return true;
    });
}

/** With the fixes that each file got. Undefined if there is none left that does no harm. */
function nextRound<Result extends Findings>(
  { reviews }: Round<Result>,
  linter: Linter<Result>,
): (Round<Result> & { applied: Fixable[][] }) | undefined {
  const refused = new Set<Fix>();
  for (;;) {
    const applied = reviews.map((review) => keptApart(fixablesIn(review).filter(({ fix }) => !refused.has(fix))));
    const fixes = applied.map((ofFile) => ofFile.map(({ fix }) => fix));
    if (fixes.flat().length === 0) return undefined;
    const drafts = reviews.map(({ draft }, index) => draft.edited(fixes[index]!.flatMap(({ edits }) => edits)));
    const next = lintDrafts(drafts, linter);
    const harmful = fixes.flatMap((ofFile, index) =>
      ofFile.length > 0 ? harmfulFixes(ofFile, reviews[index]!, next.reviews[index]!) : [],
    );
    if (harmful.length === 0) return { ...next, applied };
    for (const fix of harmful) refused.add(fix);
  }
}

/**
 * Applies every fix that has one clear answer, again until none is left. It writes nothing, and leaves the `libraries`
 * among the options as they are. It throws only if there is nothing to lint.
 */
export function lintAndFix(files: string | readonly (string | Source)[], given: LintOptions = {}): FixResult {
  const sources = toSources(files, "(rules)");
  // A library that is also among the files would be there twice once it is fixed.
  const isOther = (library: Source): boolean => !sources.some(({ text }) => text === library.text);
  const options = { ...given, libraries: toSources(given.libraries ?? [], "(library)").filter(isOther) };
  return applyClearFixes(sources, (drafts) => lint(drafts, options));
}

/** As `lintAndFix`, for the editor, which lints a file with those around it. */
export function applyClearFixes<Result extends Findings>(
  sources: readonly Source[],
  linter: Linter<Result>,
): FixResult<Result> {
  const fixed = sources.map((): Fixed[] => []);
  const drafts = sources.map((source) => new Draft(source));
  let round = lintDrafts(drafts, linter);
  for (let count = 0; ; count++) {
    const next = nextRound(round, linter);
    if (!next) break;
    const { applied } = next;
    if (count === MOST_ROUNDS) {
      // Such a file stays as it was given, or else each run would change it a little more.
      const isUnfinished = (index: number): boolean => applied[index]!.length > 0;
      round = lintDrafts(
        round.reviews.map(({ draft }, index) => (isUnfinished(index) ? drafts[index]! : draft)),
        linter,
      );
      break;
    }
    for (const [index, { draft }] of round.reviews.entries()) {
      for (const { code, message, fix, span } of applied[index]!) {
        fixed[index]!.push({ code, message, title: fix.title, span: draft.origin(span.start, span.end) });
      }
    }
    round = next;
  }
  const all = round.reviews.map(({ draft }, index): FixedFile => ({
    source: sources[index]!,
    text: draft.source.text,
    fixed: fixed[index]!.toSorted((a, b) => a.span.start - b.span.start),
    origin: (start, end) => draft.origin(start, end),
  }));
  return { changed: all.filter(({ source, text }) => text !== source.text), remaining: round.result };
}
