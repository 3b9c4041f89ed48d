// `only` and `skip`: which of the specs' analyzers a run is for.
import { KwhenError } from "../../base/diagnostics/error.js";
import { suggestChoice } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { identify, type SpecItem } from "./check.js";
import type { Spec } from "./spec.js";
import { withoutPasswordsOf } from "./templating/passwords.js";

export interface ChoiceOptions {
  /** Run only the analyzers that have one of these as their title or their kind. The rest are `excluded`. */
  readonly only?: readonly string[] | undefined;
  /** Exclude the analyzers that have one of these as their title or their kind. */
  readonly skip?: readonly string[] | undefined;
}

function namesOf(item: SpecItem): string[] {
  const { title, kind } = identify(item);
  const subjectTitle = item.check?.analyzer.subjectTitle?.(item.check.settings) ?? "";
  return [title, withoutPasswordsOf(item.node, subjectTitle), kind].map((name) => name.trim()).filter(Boolean);
}

/** Each name must match, or a check that was renamed would drop out of a pipeline without a word. */
export function chooseItems(specs: Spec[], { only = [], skip = [] }: ChoiceOptions): Spec[] {
  if (only.length + skip.length === 0) return specs;
  const all = specs.flatMap(({ items }) => items);
  const known = all.flatMap(namesOf);
  const unknown = [...only, ...skip].find((name) => !known.includes(name.trim()));
  if (unknown !== undefined) {
    const hint = suggestChoice(unknown, known);
    throw new KwhenError("usage", `no analyzer has ${quote(unknown)} as its title or its kind`, { hint });
  }
  const isAmong = (names: readonly string[], item: SpecItem): boolean =>
    names.some((name) => namesOf(item).includes(name.trim()));
  const leftOutBy = (item: SpecItem): SpecItem["leftOutBy"] =>
    isAmong(skip, item) ? "skip" : only.length > 0 && !isAmong(only, item) ? "only" : undefined;
  if (all.every(leftOutBy)) {
    throw new KwhenError("nothing-to-check", "`--skip` leaves no analyzer to run", { hint: "skip fewer of them" });
  }
  const choose = (item: SpecItem): SpecItem =>
    leftOutBy(item) ? { ...item, isExcluded: true, leftOutBy: leftOutBy(item) } : item;
  return specs.map((spec) => ({ ...spec, items: spec.items.map(choose) }));
}
