import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import type { Budget } from "../../../base/values/budget.js";
import type { Literal } from "../../../base/values/literal.js";
import { memoize } from "../../../base/values/memo.js";
import type { VersionRange } from "../../../base/values/range.js";
import { Program } from "../../../eval/program.js";
import { T } from "../../../eval/types.js";
import type { Node } from "../../../parser/ast.js";
import type { SubjectFacts, SubjectUse, Witness } from "./witness.js";
import { witnessesOf } from "./witnesses.js";

/** The name that stands for the subject in its tests. */
export const STAND_IN = "subject";

/** What may come of a condition: any of these bits. */
export type Results = number;

export const TRUE: Results = 1;
export const FALSE: Results = 2;
export const ERROR: Results = 4;

/** A witness, with what comes of each test for it. */
export interface Case extends Witness {
  readonly results: readonly Results[];
}

/** Its tests tell apart only as many cases as there are here. */
export interface Cases {
  readonly all: readonly Case[];
  /** For each test, what may come of it in any case. */
  readonly results: readonly Results[];
}

/** An evaluation costs as much as this many steps of a search. */
const EVALUATION_STEPS = 4;

/** Many witnesses are errors, of which only the fact counts. Recording their stacks would be a tenth of lint's time. */
function withoutStacks<Result>(work: () => Result): Result {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** For each witness, what came of each test. */
interface Evaluations {
  rows?: readonly (readonly Results[])[] | undefined;
}

/** An edit leaves most conditions as they were, and specs repeat theirs. Nothing here keeps a file alive. */
const evaluationsOf = memoize(4000, (): Evaluations => ({}));
const MOST_KEPT_TESTS = 32;
/** These only go into messages. */
const NOT_IN_KEY = ["span", "rangeSpan", "doc", "origins"];

/** A value that conditions compare with literals, or take for a condition itself. */
export class Subject implements SubjectUse {
  readonly facts: SubjectFacts;
  readonly literals: Literal[] = [];
  readonly ranges: VersionRange[] = [];
  isTestedAsBoolean = false;
  private readonly tests: Node[] = [];
  private known: { readonly cases: Cases | undefined } | undefined;

  constructor(facts: SubjectFacts) {
    this.facts = facts;
  }

  /** Gives the test's index. */
  add(test: Node): number {
    this.known = undefined;
    return this.tests.push(test) - 1;
  }

  /** Undefined if no finite set of values is sure to stand for all. */
  cases(budget: Budget): Cases | undefined {
    return (this.known ??= { cases: withoutStacks(() => this.tryWitnesses(budget)) }).cases;
  }

  private tryWitnesses(budget: Budget): Cases | undefined {
    const witnesses = witnessesOf(this);
    if (!witnesses) return undefined;
    budget.charge(witnesses.length * this.tests.length * EVALUATION_STEPS);
    const key = this.key();
    const known: Evaluations = key === undefined ? {} : evaluationsOf(key);
    const rows = (known.rows ??= this.evaluate(witnesses));
    if (!rows) return undefined;

    const distinct = new Map<string, Case>();
    for (const [index, { value, phrase, standing }] of witnesses.entries()) {
      const results = rows[index]!;
      const key = `${standing} ${results.join("")}`;
      if (!distinct.has(key)) distinct.set(key, { value, phrase, standing, results });
    }
    const all = [...distinct.values()];
    return { all, results: this.tests.map((_, index) => all.reduce((any, { results }) => any | results[index]!, 0)) };
  }

  /** All that its witnesses' values and their results depend on. Undefined if that is too much to keep. */
  private key(): string | undefined {
    const { facts, tests, literals, isTestedAsBoolean } = this;
    const { type, mayBeNull } = facts;
    if (type.fields || type.element || type.oneOf || tests.length + literals.length > MOST_KEPT_TESTS) return undefined;
    return JSON.stringify([type, mayBeNull, isTestedAsBoolean, tests], (key, value: unknown) =>
      NOT_IN_KEY.includes(key) ? undefined : value,
    );
  }

  /** The evaluator itself says what comes of each test, so a proof cannot disagree with it. */
  private evaluate(witnesses: readonly Witness[]): Results[][] | undefined {
    // A shorthand may test a mark, so no proof may count on that being an error.
    const options = { variables: { [STAND_IN]: this.facts.type }, condition: true, isShorthand: true };
    const programs = attempt(() => this.tests.map((test) => new Program(test, options)));
    if (programs instanceof KwhenError) return undefined;
    return witnesses.map(({ value }) =>
      programs.map((program) => {
        const holds = program.valueUnlessFailing({ [STAND_IN]: value });
        return holds === undefined ? ERROR : holds ? TRUE : FALSE;
      }),
    );
  }
}

/** What is known of a condition that a proof cannot see into. */
export const OPAQUE: SubjectFacts = { label: "", type: T.boolean, mayBeNull: false, isOpaque: true };
