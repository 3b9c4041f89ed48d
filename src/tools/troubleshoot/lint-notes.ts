// What lint needs to know of an analyzer, and cannot tell from its names and types. Running one reads none of it.

/** What is wrong, and what to do about it. */
export interface Advice {
  readonly message: string;
  readonly hint: string;
}

/** Advice on the value at a path below the analyzer's key. */
export interface SettingAdvice extends Advice {
  readonly at: readonly (string | number)[];
}

export interface LintNotes {
  /** A name that is true when there is nothing to judge. Then only the outcomes that name it are tried. */
  readonly absence?: { readonly name: string; readonly isFirstOnly?: boolean };
  /** Conditions that real data meets. Each narrows lint's examples, where the outcomes test all that it tests. */
  readonly typical?: readonly string[];
  /** Any value of one name can go with any value of another. */
  readonly hasIndependentNames?: boolean;
  /** It gives results of its own when it has no outcomes. */
  readonly needsNoOutcomes?: boolean;
  /** When all of its names are null, as the end of a sentence: "the pattern matches nothing". */
  readonly allNullWhen?: string | undefined;
  /** A field that is filled in although the message is no template. */
  readonly placeholder?: string;
  /** Where the shorthand pads versions with zeros: how many numbers the versions that a condition tests really have. */
  versionLength?(when: string, major: number): number;
  /** For a shorthand that does not mean what it seems to. */
  trapIn?(when: string): Advice | undefined;
}
