// Looks for values of the subjects that give some formulas the wanted results.
import type { Budget } from "../../../base/values/budget.js";
import type { Formula } from "./formula.js";
import { ERROR, FALSE, TRUE, type Case, type Results, type Subject } from "./subject.js";

export interface Goal {
  readonly formula: Formula;
  readonly wanted: Results;
}

export const holds = (formula: Formula): Goal => ({ formula, wanted: TRUE });
export const fails = (formula: Formula): Goal => ({ formula, wanted: FALSE });

/** The subjects that have no case here can be anything. */
export type Assignment = ReadonlyMap<Subject, Case>;

export interface SearchOptions {
  /** Which cases a subject may take. */
  readonly admits: (one: Case) => boolean;
  /** Cases that are settled beforehand. */
  readonly given?: Assignment;
  /** Whether the search may end with this solution. Without it, the goals need only be possible. */
  readonly accepts?: (solution: Assignment) => boolean;
}

class Search {
  private readonly budget: Budget;
  private readonly options: SearchOptions;
  private readonly chosen: Map<Subject, Case>;
  /** The first subject that an evaluation needed and that has no case yet. */
  private open: Subject | undefined;

  constructor(budget: Budget, options: SearchOptions) {
    this.budget = budget;
    this.options = options;
    this.chosen = new Map(options.given);
  }

  solve(goals: readonly Goal[]): boolean {
    const undecided: Goal[] = [];
    let next: Subject | undefined;
    for (const goal of goals) {
      this.open = undefined;
      const results = this.resultsOf(goal.formula);
      if ((results & goal.wanted) === 0) return false;
      if ((results & ~goal.wanted) === 0) continue;
      undecided.push(goal);
      next ??= this.open;
    }
    const { admits, accepts } = this.options;
    if (undecided.length === 0) return accepts?.(this.chosen) ?? true;
    // All that is left hangs on subjects without witnesses: it may be possible, but there is no example of it.
    if (!next) return !accepts;
    const subject = next;
    const isSolved = subject.cases(this.budget)!.all.some((one) => {
      if (!admits(one)) return false;
      this.chosen.set(subject, one);
      return this.solve(undecided);
    });
    this.chosen.delete(subject);
    return isSolved;
  }

  private resultsOf(formula: Formula): Results {
    this.budget.charge(1);
    switch (formula.type) {
      case "constant":
        return formula.value ? TRUE : FALSE;
      case "test": {
        const { subject, index } = formula;
        const chosen = this.chosen.get(subject);
        const known = chosen ?? subject.cases(this.budget);
        if (known && !chosen) this.open ??= subject;
        return known?.results[index] ?? TRUE | FALSE | ERROR;
      }
      case "not": {
        const results = this.resultsOf(formula.operand);
        return (results & ERROR) | (results & TRUE && FALSE) | (results & FALSE && TRUE);
      }
      default: {
        const goesOn = formula.type === "and" ? TRUE : FALSE;
        let results = goesOn;
        for (const operand of formula.operands) {
          if (!(results & goesOn)) break;
          results = (results & ~goesOn) | this.resultsOf(operand);
        }
        return results;
      }
    }
  }
}

/** False is a proof that the goals cannot be met. Past the budget, it throws. */
export function search(goals: readonly Goal[], budget: Budget, options: SearchOptions): boolean {
  return new Search(budget, options).solve(goals);
}
