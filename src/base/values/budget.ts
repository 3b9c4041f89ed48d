import { DEFAULT_LIMITS, limitError, type Limits } from "../diagnostics/limits.js";

/** Engines search in linear time only for a text up to about this long. */
const LONGEST_QUICK_SEARCH = 128;

/** A few milliseconds of work. */
const STEPS_BETWEEN_CHECKS = 100_000;

/** The work that one evaluation or rendering may still do. Charge before the work, not after. */
export class Budget {
  readonly limits: Limits;
  /** This work gives a verdict of kwhen's own, so it takes a redactor's mark for a removed value and not for text. */
  refusesMarks: boolean;
  private left = 0;
  /** With fewer steps left than this, the limits are looked at. */
  private nextCheck = 0;

  constructor(limits: Limits = DEFAULT_LIMITS, extraSteps = 0, refusesMarks = false) {
    this.limits = limits;
    this.refusesMarks = refusesMarks;
    this.refill(extraSteps);
  }

  protected refill(extraSteps: number): void {
    this.left = this.limits.steps + extraSteps;
    if (this.limits.signal) this.checkLimits();
    else this.nextCheck = 0;
  }

  private checkLimits(): void {
    if (this.left < 0) throw limitError(this.limits, "steps", "this takes too much work");
    this.limits.signal?.throwIfAborted();
    this.nextCheck = Math.max(0, this.left - STEPS_BETWEEN_CHECKS);
  }

  get stepsLeft(): number {
    return this.left;
  }

  /** A step is about one node evaluated, or one element visited or built. */
  charge(steps: number): void {
    if ((this.left -= steps) < this.nextCheck) this.checkLimits();
  }

  /** The keys of a large map have to be sorted back into their order. */
  listKeys(count: number): void {
    this.charge(count * 4);
  }

  /** Reading text is cheap enough for one pass over the largest document to fit. */
  scanText(length: number): void {
    this.charge(Math.floor(length / 16));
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
    this.charge(Math.floor(length / 2));
  }
}
