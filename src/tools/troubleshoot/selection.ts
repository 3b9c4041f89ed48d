// The few ways in which analyzers pick among their outcomes.
import { VERDICTS, type Outcome } from "./outcome.js";

export interface Selection {
  readonly doc: string;
  /** Whether `other`, whenever it holds, keeps `outcome` from being picked. Lint's proofs depend on it. */
  hides?(other: Outcome, outcome: Outcome, otherIsEarlier: boolean): boolean;
  /** The results of all subjects are put in the order of their outcomes. */
  readonly groupsByOutcome?: boolean;
  /** `holds` is asked only as far as needed, so a mistake in a later condition stays hidden, as in Troubleshoot. */
  pick(outcomes: readonly Outcome[], holds: (outcome: Outcome) => boolean): readonly (Outcome | undefined)[];
}

export const firstMatch: Selection = {
  doc: "The first outcome that holds is the result.",
  hides: (_other, _outcome, otherIsEarlier) => otherIsEarlier,
  pick: (outcomes, holds) => [outcomes.find(holds)],
};

/** Those with the worst verdict. */
export function worstOf(outcomes: readonly Outcome[]): Outcome[] {
  const worst = VERDICTS.find((verdict) => outcomes.some((outcome) => outcome.verdict === verdict));
  return outcomes.filter(({ verdict }) => verdict === worst);
}

export const worstMatch: Selection = {
  doc: "All outcomes are tried. The worst verdict that holds is the result, with its last message.",
  hides: ({ verdict: other }, { verdict }, otherIsEarlier) =>
    other === verdict ? !otherIsEarlier : VERDICTS.indexOf(other) < VERDICTS.indexOf(verdict),
  pick: (outcomes, holds) => worstOf(outcomes.filter(holds)).slice(-1),
};

export const everyMatch: Selection = {
  doc: "Every outcome that holds gives a result.",
  groupsByOutcome: true,
  pick: (outcomes, holds) => outcomes.filter(holds),
};
