// The questions that lint asks of a list of conditions. What cannot be decided within the budget has no answer.
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../../../base/diagnostics/limits.js";
import { quote, shorten } from "../../../base/diagnostics/wording.js";
import { Budget } from "../../../base/values/budget.js";
import { groupBy } from "../../../base/values/group-by.js";
import { ALWAYS, or, subjectsOf, type Formula } from "./formula.js";
import { fails, holds, search, type Assignment, type Goal } from "./search.js";
import { ERROR, FALSE, TRUE, type Case, type Subject } from "./subject.js";
import type { Standing, SubjectFacts } from "./witness.js";

/** For all the questions about one list. Lists as people write them need a few thousand. */
const PROOF_STEPS = 2_000_000;

/** What the values in an example must be like, to pass for real data. */
export interface ExampleValues {
  /** These hold in every example. */
  readonly given: readonly Formula[];
  /** Each holds in an example, if the conditions test all that it tests. */
  readonly typical: readonly Formula[];
  readonly hasIndependentNames: boolean;
}

const isDeclared = ({ standing }: Case): boolean => standing !== "undeclared";

function areIndependent({ path: a }: SubjectFacts, { path: b }: SubjectFacts, examples: ExampleValues): boolean {
  if (!a || !b || (a[0] === ".") !== (b[0] === ".")) return false;
  const differ = a.some((step, index) => index < b.length && step !== b[index]);
  return differ && (a[0] === "." || examples.hasIndependentNames);
}

/** The values as a phrase, unless they may not occur together. */
function describe(example: Assignment, examples: ExampleValues): string | undefined {
  // That a list has none of some words is one fact.
  const groups = [...groupBy(example.keys(), (subject) => subject.facts.member?.list ?? subject).values()];
  const facts = groups.map(([first]) => first!.facts);
  if (!facts.every((a, index) => facts.slice(0, index).every((b) => areIndependent(a, b, examples)))) return undefined;
  const phrases = groups.map((subjects) => {
    const { label, member } = subjects[0]!.facts;
    if (!member) return `\`${shorten(label)}\` ${example.get(subjects[0]!)!.phrase()}`;
    const words = subjects.map((subject) => subject.facts.member!.word);
    // Without declared words, those that are tested may be all that there are.
    const hasOthers = member.words?.some((word) => !words.includes(word)) ?? words.length === 1;
    return hasOthers
      ? `\`${member.list}\` has ${words.length > 1 ? "none of" : "no"} ${words.map(quote).join(", ")}`
      : undefined;
  });
  return phrases.includes(undefined) ? undefined : phrases.join(" and ");
}

export class Prover {
  private readonly budget = new Budget({ ...DEFAULT_LIMITS, steps: PROOF_STEPS });
  private isSpent = false;

  private answer<Answer>(work: () => Answer): Answer | undefined {
    const answer = this.isSpent ? undefined : attempt(work);
    this.isSpent ||= answer instanceof KwhenError;
    return answer instanceof KwhenError ? undefined : answer;
  }

  private isImpossible(goals: readonly Goal[], admits: (one: Case) => boolean): boolean {
    return this.answer(() => !search(goals, this.budget, { admits })) ?? false;
  }

  neverHolds(formula: Formula): boolean {
    return this.isImpossible([holds(formula)], isDeclared);
  }

  /** Whether the two are true, false and an error for the very same values, of those that are admitted. */
  areSame(a: Formula, b: Formula, admits: (one: Case) => boolean = () => true): boolean {
    return [TRUE, FALSE, ERROR].every((result) => {
      const goals = [
        { formula: a, wanted: result },
        { formula: b, wanted: (TRUE | FALSE | ERROR) & ~result },
      ];
      return this.isImpossible(goals, admits);
    });
  }

  /**
   * If one of the rivals holds, or is an error, whenever the formula holds: as few of them as are needed for that. A
   * fallback is for what nobody foresaw, so it counts as reached by a word that is not declared.
   */
  hiddenBy<Rival extends { readonly formula: Formula }>(
    formula: Formula,
    findRivals: () => readonly Rival[],
    isFallback: boolean,
  ): Rival[] | undefined {
    const admits = isFallback ? (): boolean => true : isDeclared;
    const hide = (rivals: readonly Rival[]): boolean =>
      this.isImpossible([holds(formula), ...rivals.map((rival) => fails(rival.formula))], admits);
    let needed = this.isSpent ? [] : [...findRivals()];
    this.answer(() => this.budget.charge(needed.length));
    if (needed.length === 0 || !hide(needed) || hide([])) return undefined;
    const alone = needed.find((rival) => hide([rival]));
    if (alone) return [alone];
    for (const rival of needed.toReversed()) {
      const others = this.isSpent ? needed : needed.filter((other) => other !== rival);
      if (others !== needed && hide(others)) needed = others;
    }
    return needed;
  }

  /** Real values for which none of the formulas holds, as a phrase. It is empty if that is so whatever the values. */
  findGap(formulas: readonly Formula[], examples: ExampleValues): string | undefined {
    const tested = subjectsOf([...formulas, ...examples.given]);
    const applies = (formula: Formula): boolean => [...subjectsOf([formula])].every((subject) => tested.has(subject));
    const realistic = [...examples.given, ...examples.typical.filter(applies)].map(holds);
    const hasNoGap = { formula: or(...formulas), wanted: TRUE | ERROR };
    let phrase: string | undefined;

    const accepts = (solution: Assignment): boolean => {
      // Only what makes the gap belongs to the example, and has to be possible together.
      const example = new Map<Subject, Case>(solution);
      for (const [subject, one] of solution) {
        example.delete(subject);
        if (search([...realistic, hasNoGap], this.budget, { admits: isDeclared, given: example }))
          example.set(subject, one);
      }
      phrase = describe(example, examples);
      return phrase !== undefined;
    };
    const findAmong = (...standings: Standing[]): boolean => {
      const admits = ({ standing }: Case): boolean => standings.includes(standing);
      return search([...formulas.map(fails), ...realistic], this.budget, { admits, accepts });
    };
    if (formulas.includes(ALWAYS)) return undefined;
    return this.answer(() => findAmong("example") || findAmong("example", "absent")) ? phrase : undefined;
  }
}
