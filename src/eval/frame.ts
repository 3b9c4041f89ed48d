import type { Limits } from "../base/diagnostics/limits.js";
import { Budget } from "../base/values/budget.js";
import { remembered, type Answers } from "../base/values/memo.js";
import type { Node } from "../parser/ast.js";
import type { Documents } from "./documents.js";
import { Tracer, type TracedPart } from "./trace.js";

/** A value with the record of how it was made. */
export interface Traced<Value> {
  readonly value: Value;
  readonly trace: Tracer;
}

/** Work that several evaluations use. */
export interface SharedWork<Value> extends Traced<Value> {
  readonly steps: number;
}

/** What a function may use: the budget to charge its work to, and the documents if there are any. */
export interface CallContext extends Budget {
  readonly documents: Documents | undefined;
  /** Says which file some data came from, for `--explain`. */
  noteOrigin(origin: string): void;
  /**
   * Does work only if it is not among what is `done`. Each evaluation pays once for it all the same, so that its steps
   * do not depend on earlier ones. Nobody may change the value.
   */
  share<Key, Value>(done: Answers<Key, SharedWork<Value>>, key: Key, work: () => Value): Value;
}

/** What an evaluation keeps, so as not to do or pay for anything twice. */
class Reused {
  readonly paidFor = new Set<SharedWork<unknown>>();
  readonly sharedValues = new Set<unknown>();
  /** By their level, and then by their code. */
  readonly hoisted: (Map<Run, { readonly value: unknown; readonly trace?: Tracer }> | undefined)[] = [];
  /** By their place in the rule, and then by their list. */
  readonly indexes = new Map<object, WeakMap<object, unknown>>();
}

export type Variables = Readonly<Record<string, unknown>>;

/** The state of one evaluation. It may serve another after that, since making one takes longer than a small rule. */
export class Frame extends Budget implements CallContext {
  root: unknown;
  variables: Variables | undefined;
  documents: Documents | undefined;
  /** The values of `let`s, by their depth. */
  slots: unknown[] | undefined;
  tracer: Tracer | undefined;
  private kept: Reused | undefined;
  private readonly marksAreText: boolean;
  private isInUse = false;

  constructor(limits: Limits, marksAreText = false) {
    super(limits, !marksAreText);
    this.marksAreText = marksAreText;
  }

  /** Gives the frame for the evaluation: this one, unless a host's function is calling back into the same rule. */
  start(root: unknown, variables?: Variables, documents?: Documents): Frame {
    const frame = this.isInUse ? new Frame(this.limits, this.marksAreText) : this;
    frame.refill();
    frame.root = root;
    frame.variables = variables;
    frame.documents = documents;
    frame.refusesMarks = !this.marksAreText && !documents?.marksAreText;
    frame.isInUse = true;
    return frame;
  }

  /** Lets go of all the data. */
  end(): void {
    this.root = this.variables = this.documents = this.slots = this.kept = undefined;
    this.isInUse = false;
  }

  noteOrigin(origin: string): void {
    this.tracer?.origins.add(origin);
  }

  reused(): Reused {
    return (this.kept ??= new Reused());
  }

  /** What was hoisted out of a loop this deep is of the loop's last run. */
  startLoop(loopDepth: number): void {
    if (this.kept) this.kept.hoisted[loopDepth - 1] = undefined;
  }

  share<Key, Value>(done: Answers<Key, SharedWork<Value>>, key: Key, work: () => Value): Value {
    const { paidFor, sharedValues } = this.reused();
    const isNew = !done.has(key);
    const shared = remembered(done, key, () => this.measure(work));
    if (!isNew && !paidFor.has(shared)) this.charge(shared.steps);
    paidFor.add(shared);
    sharedValues.add(shared.value);
    this.tracer?.repeat(shared.trace);
    return shared.value;
  }

  /** Whether `share` gave it to this evaluation. */
  isShared(value: unknown): boolean {
    return this.kept?.sharedValues.has(value) ?? false;
  }

  /** The evaluation's own trace gets the work only if that fails. */
  tracedApart<Value>(work: () => Value): Traced<Value> {
    const outer = this.tracer;
    const trace = (this.tracer = new Tracer());
    try {
      return { value: work(), trace };
    } catch (error) {
      outer?.repeat(trace);
      throw error;
    } finally {
      this.tracer = outer;
    }
  }

  /** The work starts with nothing kept, so that it costs the same whichever evaluation does it. */
  private measure<Value>(work: () => Value): SharedWork<Value> {
    const { kept, stepsLeft } = this;
    this.kept = undefined;
    try {
      return { ...this.tracedApart(work), steps: stepsLeft - this.stepsLeft };
    } finally {
      this.kept = kept;
    }
  }
}

/** A compiled expression: from the value of `.` to its own value, which is never undefined. */
export type Run = (current: unknown, frame: Frame) => unknown;

export function traced(node: Node, run: Run): Run {
  return (current, frame) => {
    const part: TracedPart = { node, parts: [] };
    return (part.value = frame.tracer!.within(part, () => run(current, frame)));
  };
}

export function tracedElement(run: Run): Run {
  return (element, frame) => {
    frame.tracer!.forgetElement();
    return frame.tracer!.within({ value: element ?? null, parts: [] }, () => run(element, frame));
  };
}
