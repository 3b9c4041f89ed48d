// Tells the fixes that made a file worse from those that only let lint see more of it.
import { isError, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Fix } from "../../../base/diagnostics/fix.js";
import { spanText, type Edit, type Span } from "../../../base/diagnostics/source.js";
import { groupBy } from "../../../base/values/group-by.js";
import { RULES } from "../rules/index.js";
import type { Draft } from "./draft.js";

/** What lint says of one draft. */
export interface Review {
  readonly draft: Draft;
  readonly diagnostics: readonly Diagnostic[];
}

export const isUnreadable = ({ code }: Diagnostic): boolean => code === "yaml" || code === "not-linted";

/** A mended condition may well be one that the target cannot read. */
const isOfTarget = ({ code }: Diagnostic): boolean => RULES.some((rule) => rule.code === code && rule.target);

const keyOf = ({ code, message }: Diagnostic): string => `${code} ${message}`;

/** Those of a kind that there are more of than before. */
function newOnes(before: Review, after: Review): Diagnostic[] {
  const known = groupBy(before.diagnostics, keyOf);
  const groups = [...groupBy(after.diagnostics, keyOf)];
  return groups.flatMap(([key, group]) => (group.length > (known.get(key)?.length ?? 0) ? group : []));
}

/** Whether it is about the new text, or says that the value under a mended key does not fit that key. */
function isAbout({ code, span }: Diagnostic, { source, start, end }: Span): boolean {
  if (span!.start < end && start < Math.max(span!.end, span!.start + 1)) return true;
  return code === "type" && /^["']?:\s*$/.test(source.text.slice(end, span!.start));
}

/** What it moves may have mistakes of its own. */
const onlyIndents = ({ span, text }: Edit): boolean =>
  spanText(span).replaceAll(/^ +/gm, "") === text.replaceAll(/^ +/gm, "");

/** So may the condition that gets back the `!` which YAML took for a tag. */
const keepsNegation = ({ span, text }: Edit): boolean => spanText(span).startsWith("!") && text.startsWith('"!');

/** Of the fixes that led from one draft to the next, those that have to be left out. */
export function harmfulFixes(fixes: readonly Fix[], before: Review, after: Review): Fix[] {
  const placesOf = ({ edits }: Fix): Span[] => edits.map((edit) => after.draft.written.get(edit)!);
  const found = newOnes(before, after);
  const broken = before.diagnostics.some(isUnreadable) ? undefined : found.find(isUnreadable);
  // The parser notices broken YAML at the edit that broke it, or later.
  if (broken) return [fixes.findLast((fix) => placesOf(fix)[0]!.start <= broken.span!.start) ?? fixes[0]!];
  // A value that could not be read before may have mistakes of its own.
  const faults = before.diagnostics.some(isUnreadable)
    ? found.filter(isUnreadable)
    : found.filter((one) => (isError(one) && !isOfTarget(one)) || one.code === "duplicate-key");
  return fixes.filter(
    (fix) =>
      !fix.edits.every((edit) => onlyIndents(edit) || keepsNegation(edit)) &&
      placesOf(fix).some((place) => faults.some((fault) => isAbout(fault, place))),
  );
}
