// V8 learns shapes and callees for each function as it stands in the source, so a closure that all rules share sees too
// many to be quick. A hot rule gets a copy of each from that closure's own text, and V8 then inlines the whole rule.
// Names and constants are passed as arguments: no text of a rule or of data is ever in what is compiled.
import { SHARED_CLOSURES, type Closures } from "./closures.js";

type Factory = (...args: unknown[]) => unknown;

let copies = 0;

/** A text that has been a key is compared by its address, and stands for the field itself when it is a constant. */
const interned = (value: unknown): unknown => (typeof value === "string" ? Object.keys({ [value]: 0 })[0] : value);

function copying(factory: Factory): Factory {
  return (...args) => {
    // The number keeps V8 from answering with the code that it compiled for the same text before.
    // oxlint-disable-next-line no-new-func
    const copy = new Function(`"use strict"; return ${factory} /* ${copies++} */`)() as Factory;
    return copy(...args.map(interned));
  };
}

let canCopy = true;

/**
 * What `build` makes of closures that are its own. Undefined where code may not be generated, as under a content
 * security policy, or where a bundler or a coverage tool has made the closures use names from around them.
 */
export function withOwnCopies<Result>(build: (closures: Closures) => Result): Result | undefined {
  if (!canCopy) return undefined;
  const factories = Object.entries(SHARED_CLOSURES as object as Record<string, Factory>);
  try {
    return build(Object.fromEntries(factories.map(([name, one]) => [name, copying(one)])) as object as Closures);
  } catch (error) {
    // Any other error, as from a stack that is nearly full, says nothing of the next rule.
    canCopy = !(error instanceof EvalError || error instanceof ReferenceError);
    return undefined;
  }
}
