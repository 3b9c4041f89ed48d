// What a search by RE2 costs cannot be told from the pattern: it ranges from a nanosecond to microseconds a character,
// with the text. So the library's work is counted as it runs.
import { RE2JS } from "re2js";
import { perEvaluation, type Budget } from "./budget.js";
import { memoize } from "./memo.js";
import { mayIgnoreCase } from "./pattern-size.js";

export interface Search {
  readonly program: RE2JS;
  /** Every use of the program goes through this. */
  run<Result>(work: () => Result): Result;
}

/** Enough for a pattern that follows some hundred ways at once, all through the text. */
const MOST_WAIVED_PER_CHARACTER = 32;

const waivers = perEvaluation(() => ({ steps: 0 }));

/** One search of one text. The costliest of an evaluation is free, so that a file of any size can be searched once. */
export class Pass {
  private readonly budget: Budget;
  private readonly mostWaived: number;
  private steps = 0;

  constructor(text: string, budget: Budget) {
    this.budget = budget;
    // A rule that built its own text could run for minutes with no data at all.
    this.mostWaived = (text.length - budget.builtCharacters) * MOST_WAIVED_PER_CHARACTER;
  }

  charge(steps: number): void {
    const waiver = waivers(this.budget);
    const waived = Math.max(0, Math.min((this.steps += steps), this.mostWaived) - waiver.steps);
    waiver.steps += waived;
    this.budget.chargeSearch(steps, waived);
  }
}

/** Stands in for a program of the library, all of whose engines ask for `inst` each time that they run an instruction. */
class CountedProgram {
  private readonly instructions: readonly unknown[];
  private readonly meter: Meter;

  constructor({ inst, ...others }: { inst: readonly unknown[] }, meter: Meter) {
    Object.assign(this, others);
    this.instructions = inst;
    this.meter = meter;
  }

  get inst(): readonly unknown[] {
    this.meter.count();
    return this.instructions;
  }

  getInst(index: number): unknown {
    return this.inst[index];
  }

  numInst(): number {
    return this.instructions.length;
  }
}

// Work is counted in sixteenths of a step, which is what reading one character costs.
const WORK_PER_STEP = 16;
const WORK_BETWEEN_CHARGES = 1024;
const CALL_WORK = 32;
const INSTRUCTION_WORK = 2.5;
/** The DFA reads a character in a table, and runs instructions only to make a state, which is slow. */
const TABLE_WORK = 1.5;
const STATE_INSTRUCTION_WORK = 12;
const STATE_WORK = 1500;

/** A compilation of its own, as counting slows the library. */
class Meter {
  readonly program: RE2JS;
  /** To look for the words that a match must have. */
  readonly workPerCharacter: number;
  private pass: Pass | undefined;
  private instructionWork: number;
  private work = 0;

  constructor(source: string) {
    this.program = RE2JS.compile(source);
    const [engine, size] = [this.program.re2(), this.program.programSize()];
    // Each way through the pattern has its own copy of the groups.
    const withGroups = INSTRUCTION_WORK * (mayIgnoreCase(source) ? 2 : 1) + engine.numSubexp / 8;
    this.instructionWork = withGroups;
    this.workPerCharacter = Math.max(engine.prefilter?.cost ?? 1, size / 256, 1);
    engine.prog = new CountedProgram(engine.prog, this);
    engine.onepass &&= new CountedProgram(engine.onepass, this) as unknown as typeof engine.onepass;
    const { dfa } = engine;
    // A state has a cost of its own, and an entry for each set of characters that the pattern tells apart.
    const inState = STATE_INSTRUCTION_WORK + STATE_WORK / Math.max(size, 32) + dfa.numClasses / 32;
    const match = dfa.match.bind(dfa);
    dfa.match = (input, from, anchor) => {
      this.add(input.endPos() * TABLE_WORK);
      this.instructionWork = inState;
      try {
        return match(input, from, anchor);
      } finally {
        this.instructionWork = withGroups;
      }
    };
  }

  /** The states that earlier evaluations made would make this one cheaper. */
  restart(): this {
    this.program.re2().dfa.clearCache();
    this.work = 0;
    return this;
  }

  /** What `program` does in `work` is charged to the pass. */
  during<Result>(pass: Pass, work: () => Result): Result {
    this.pass = pass;
    try {
      this.add(CALL_WORK);
      return work();
    } finally {
      // A meter outlives the evaluation, whose budget holds its data.
      this.pass = undefined;
    }
  }

  count(): void {
    this.add(this.instructionWork);
  }

  private add(work: number): void {
    if ((this.work += work) < WORK_BETWEEN_CHARGES) return;
    const steps = Math.floor(this.work / WORK_PER_STEP);
    this.work = 0;
    this.pass?.charge(steps);
  }
}

/** While it matches, each may build up to 8 MB of states. */
const REMEMBERED_METERS = 64;
/** For each character and instruction of a pattern, which may have to be compiled. */
const RESTART_STEPS = 32;

const meterOf = memoize(
  REMEMBERED_METERS,
  (source) => new Meter(source),
  ({ program }) => Math.ceil(program.programSize() / 1024),
);

const metersOf = perEvaluation((budget: Budget) =>
  memoize(REMEMBERED_METERS, (source) => {
    const meter = meterOf(source).restart();
    budget.charge((source.length + meter.program.programSize()) * RESTART_STEPS);
    return meter;
  }),
);

/** `source` is known to be valid. */
export function meteredSearch(source: string, text: string, budget: Budget): Search {
  const [meter, pass] = [metersOf(budget)(source), new Pass(text, budget)];
  pass.charge(Math.floor((text.length * meter.workPerCharacter) / WORK_PER_STEP));
  return { program: meter.program, run: (work) => meter.during(pass, work) };
}
