// What an analyzer is made of. It says what it reads and what its outcomes may name; the engine does the rest.
import type { YamlNode } from "../../base/yaml/node.js";
import type { Slip } from "../../eval/slips.js";
import type { KindTypes } from "../../eval/types.js";
import type { Fields, OtherKeys } from "../../rules/fields.js";
import type { Site } from "../../rules/sites.js";
import type { Context, Product } from "./context.js";
import type { SettingsOf } from "./fields.js";
import type { InTroubleshoot } from "./in-troubleshoot.js";
import type { SettingAdvice } from "./lint-notes.js";
import type { Rules } from "./outcome-rules.js";
import type { Outcome } from "./outcome.js";
import type { Subjects } from "./subjects.js";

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
  /** What becomes of a setting that it does not have. Troubleshoot's ignore it. */
  readonly otherSettings?: OtherKeys;
  /** Where a library defines it, with the outcomes for a spec that gives none, and the expressions that give its subjects. */
  readonly definition?: {
    readonly node: YamlNode;
    readonly outcomes: readonly Outcome[];
    readonly sites: readonly Site[];
  };
  /** The title of its results when there is no `checkName`. */
  readonly title: string | ((settings: SettingsOf<Own>) => string);
  /** The title that its one subject has in place of that. `only` and `skip` take it too. */
  subjectTitle?(settings: SettingsOf<Own>): string;
  /** Globs of the files that it reads, which the first pass through an archive keeps. The first is `context.savedPath`. */
  reads?(settings: SettingsOf<Own>): readonly string[];
  /** The Kubernetes objects that it reads. Their files need not be in `reads`. */
  kinds?(settings: SettingsOf<Own>): readonly KindRead[];
  /** The collector that saves the files in `reads`, which an `unchecked` result names. */
  readonly collector?: string;
  /** What it is about. Where the source shows that this is not installed, there is nothing to collect. */
  readonly product?: Product;
  /** Whether a warning is its own answer to missing data, and takes the place of `unchecked`. */
  readonly warnsIfMissing?: boolean;
  /** Absent for an analyzer that ignores `outcomes`. */
  readonly rules?: Rules | ((settings: SettingsOf<Own>) => Rules | undefined);
  /** The settings that `rules` depends on, if not all. Lint reads the outcomes as long as it knows these. */
  readonly rulesDependOn?: readonly (keyof SettingsOf<Own> & string)[];
  /** For lint: a setting that is valid, but cannot do what its author wants. */
  trapIn?(settings: SettingsOf<Own>): SettingAdvice | undefined;
  /** For lint: a setting that names a field which its object lacks. */
  slipIn?(settings: SettingsOf<Own>, kinds: KindTypes): (Slip & Pick<SettingAdvice, "at">) | undefined;
  /** For lint: where Troubleshoot's own accepts less, or answers otherwise. Absent if it has no such analyzer. */
  readonly inTroubleshoot?: InTroubleshoot;
  subjects(settings: SettingsOf<Own>, context: Context): Subjects;
}

/** Declares an analyzer. Its `fields` type the settings that its functions get. */
export function defineAnalyzer<Own extends Fields = Record<never, never>>(
  declaration: AnalyzerDeclaration<Own>,
): AnalyzerDeclaration {
  return declaration as unknown as AnalyzerDeclaration;
}
