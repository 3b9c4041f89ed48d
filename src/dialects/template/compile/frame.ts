import type { Dialect } from "../dialect.js";
import type { Rendering } from "../rendering.js";
import type { Scope } from "../syntax/scope.js";
import type { Value } from "../values/types.js";

/** The state of one call of a template. */
export interface Frame {
  dot: Value;
  /** By the slots that `Scope` gave out. */
  readonly variables: Value[];
  readonly rendering: Rendering;
}

/** `piped` is the result of the stage before, for a stage that has one. */
export type Evaluate = (frame: Frame, piped?: Value) => Value;

/** The state of compiling one template body. */
export interface Compilation {
  readonly dialect: Dialect;
  readonly scope: Scope;
}
