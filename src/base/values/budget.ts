import { reserve } from "../diagnostics/heap.js";
import { DEFAULT_LIMITS, limitError, type Limits } from "../diagnostics/limits.js";
import { remembered } from "./memo.js";

/** Engines search in linear time only for a text up to about this long. */
const LONGEST_QUICK_SEARCH = 128;

/** A few milliseconds of work. */
const STEPS_BETWEEN_CHECKS = 100_000;

/** What a step may build, where many are charged at once. */
const BYTES_PER_STEP = 16;

const RESULT_BYTES = 1024;

/** The work that one evaluation or rendering may still do. Charge before the work, not after. */
export class Budget {
  readonly limits: Limits;
  /** This work gives a verdict of kwhen's own, so it takes a redactor's mark for a removed value and not for text. */
  refusesMarks: boolean;
  /** The most that its searches by a pattern can have cost, while they were too few to be metered. */
  unmeteredSteps = 0;
  /** In all the texts that it has built. */
  builtCharacters = 0;
  /** What `perEvaluation` has computed. */
  answers: Map<object, unknown> | undefined;
  private left = 0;
  /** With fewer steps left than this, the limits are looked at. */
  private nextCheck = 0;

  constructor(limits: Limits = DEFAULT_LIMITS, refusesMarks = false) {
    this.limits = limits;
    this.refusesMarks = refusesMarks;
    // Many small pieces of work can fill the heap too, and none of them lasts until a check.
    reserve(RESULT_BYTES);
    this.refill();
  }

  protected refill(): void {
    this.left = this.limits.steps;
    this.nextCheck = Math.max(0, this.left - STEPS_BETWEEN_CHECKS);
    this.unmeteredSteps = this.builtCharacters = 0;
    this.answers = undefined;
    this.limits.signal?.throwIfAborted();
  }

  /** `bytes` are about to be built. */
  private checkLimits(bytes: number): void {
    if (this.left < 0) throw limitError(this.limits, "steps", "this takes too much work");
    this.limits.signal?.throwIfAborted();
    reserve(bytes + STEPS_BETWEEN_CHECKS * BYTES_PER_STEP);
    this.nextCheck = Math.max(0, this.left - STEPS_BETWEEN_CHECKS);
  }

  get stepsLeft(): number {
    return this.left;
  }

  /** A step is about one node evaluated, or one element visited or built. */
  charge(steps: number): void {
    if ((this.left -= steps) < this.nextCheck) this.checkLimits(steps * BYTES_PER_STEP);
  }

  /** For work that builds nothing. Of its steps, the `waived` ones are not taken from the limit. */
  chargeSearch(steps: number, waived = 0): void {
    this.nextCheck += waived;
    if ((this.left -= steps - waived) < this.nextCheck) this.checkLimits(0);
  }

  /** The keys of a large map have to be sorted back into their order. */
  listKeys(count: number): void {
    this.charge(count * 4);
  }

  /** Reading text is cheap enough for one pass over the largest document to fit. */
  scanText(length: number): void {
    this.chargeSearch(Math.floor(length / 16));
  }

  /** Looking for a long `part` may compare all of it wherever its end is found. */
  searchText(text: string, part: string): void {
    this.scanText(text.length);
    if (part.length <= LONGEST_QUICK_SEARCH) return;
    const end = part.slice(-LONGEST_QUICK_SEARCH);
    for (let at = text.indexOf(end); at >= 0; at = text.indexOf(end, at + 1)) this.scanText(part.length);
  }

  /** New text stays in memory, so it costs more than reading, and no one text may be huge. */
  buildText(length: number): void {
    if (length > this.limits.outputSize) throw limitError(this.limits, "outputSize", "this builds too long a text");
    this.builtCharacters += length;
    if ((this.left -= Math.floor(length / 2)) < this.nextCheck) this.checkLimits(2 * length);
  }
}

/** Computes once for each evaluation. A budget is no key for that, as it is refilled for the next. */
export function perEvaluation<Context extends Budget, Value>(
  compute: (context: Context) => Value,
): (context: Context) => Value {
  return (context) => remembered((context.answers ??= new Map()), compute, () => compute(context));
}
