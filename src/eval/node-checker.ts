// What the parts of the checker share.
import type { Diagnostic, Severity } from "../base/diagnostics/error.js";
import type { Span } from "../base/diagnostics/source.js";
import type { Hint } from "../base/diagnostics/suggest.js";
import type { Budget } from "../base/values/budget.js";
import { children, isLiteral, type Named, type Node, type NodeOf } from "../parser/ast.js";
import type { Parameter } from "./define.js";
import type { Environment } from "./environment.js";
import type { Slip } from "./slips.js";
import { narrowed, type Type } from "./types.js";

export interface TypeScope {
  /** The type of `.`, once it is no longer the subject. */
  readonly current?: Type;
  readonly lets?: Named & { readonly type: Type; readonly outer: TypeScope["lets"] };
}

export const withName = (scope: TypeScope, { name, key }: Named, type: Type): TypeScope => ({
  ...scope,
  lets: { name, key, type, outer: scope.lets },
});

/** A number unless what it meets reads it as a version or a duration. */
export const SPELLED_NUMBER: Type = { kind: "number", isSpelled: true };

export const maybeSpelled = (type: Type): boolean => narrowed(type, "number")?.isSpelled === true;

/** A constant, or a list or a map of them. */
export const isWrittenData = (node: Node): boolean =>
  isLiteral(node) || ((node.type === "list" || node.type === "map") && children(node).every(isWrittenData));

/** How a call or a comparison has its parts checked, and reports what is wrong. */
export interface NodeChecker {
  readonly environment: Environment;
  readonly types: ReadonlyMap<Node, Type>;
  readonly diagnostics: readonly Diagnostic[];
  /** For all the literals that are parsed, such as patterns. */
  readonly budget: Budget;
  /** The functions that `let` has named so far, and whether their bodies have ended. */
  readonly defined: ReadonlyMap<string, boolean>;
  /** The call in the rule itself whose body is being checked. */
  outermostCall: NodeOf<"apply"> | undefined;
  typeOf(node: Node, scope: TypeScope): Type;
  condition(node: Node, scope: TypeScope): Type;
  field(type: Type, name: string, span: Span): Type;
  functionNames(): string[];
  expectKinds(node: Node, type: Type, kinds: Parameter["kinds"], user: string, hint?: Hint): void;
  /** Each gives the type to go on with. */
  report(code: string, message: string, span: Span, hint?: Hint, severity?: Severity): Type;
  reportSlip(slip: Slip, span: Span): Type;
  reportThrown(span: Span, work: () => unknown): void;
}
