import type { OnError } from "../../../base/diagnostics/collect.js";
import type { KwhenError } from "../../../base/diagnostics/error.js";
import type { Budget } from "../../../base/values/budget.js";
import type { Dialect } from "../dialect.js";
import type { Context, TemplateFunction } from "../functions/define.js";
import type { Scope } from "../syntax/scope.js";
import type { Statement } from "../syntax/tree.js";
import type { GoStruct, Value } from "../values/types.js";

/** What compiled code may use of the rendering that runs it. */
export interface Runtime extends Context {
  readonly budget: Budget;
  /** The value of the action that printed last. */
  lastPrinted: Value;
  write(text: string, writer: Statement, failure?: KwhenError): void;
  /** Runs a template that `define` has named. */
  call(name: string, dot: Value): void;
  /** A struct's field or method. */
  memberOf(struct: GoStruct, name: string): Value | TemplateFunction;
}

/** The state of one call of a template. */
export interface Frame {
  dot: Value;
  /** By the slots that `Scope` gave out. In a partial rendering, one whose value is not known holds the reason. */
  readonly variables: (Value | KwhenError)[];
  readonly rendering: Runtime;
}

export type Jump = "break" | "continue" | void;
export type Execute = (frame: Frame) => Jump;

/** `piped` is the result of the stage before, for a stage that has one. */
export type Evaluate = (frame: Frame, piped?: Value) => Value;

/** The state of compiling one template body. */
export interface Compilation {
  readonly dialect: Dialect;
  readonly scope: Scope;
  readonly onError: OnError;
}
