import type { Limits } from "../base/diagnostics/limits.js";
import { Budget } from "../base/values/budget.js";
import type { Node } from "../parser/ast.js";
import type { Documents } from "./documents.js";
import type { TracedPart, Tracer } from "./trace.js";

/** What a function may use: the budget to charge its work to, and the documents if there are any. */
export interface CallContext extends Budget {
  readonly documents: Documents | undefined;
  /** Says which file some data came from, for `--explain`. */
  noteOrigin(origin: string): void;
}

export type Variables = Readonly<Record<string, unknown>>;

/** The state of one evaluation. */
export class Frame extends Budget implements CallContext {
  readonly root: unknown;
  readonly variables: Variables | undefined;
  readonly documents: Documents | undefined;
  /** The values of `let`s, by their depth. */
  slots: unknown[] | undefined;
  tracer: Tracer | undefined;

  constructor(limits: Limits, root?: unknown, variables?: Variables, documents?: Documents, marksAreText = false) {
    super(limits, 0, !marksAreText && !documents?.marksAreText);
    this.root = root;
    this.variables = variables;
    this.documents = documents;
  }

  noteOrigin(origin: string): void {
    this.tracer?.origins.add(origin);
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
