import type { KwhenError } from "../../base/diagnostics/error.js";
import type { Span } from "../../base/diagnostics/source.js";
import type { TemplateFunction } from "./functions/define.js";
import type { Enter } from "./values/data.js";

/** How to go on after a statement that fails. */
export interface PartialRendering {
  /** What is written in place of its value. */
  readonly standIn: string;
  /** Why some of the template's own text is not known, where an earlier rendering wrote it. */
  earlierFailure(span: Span): KwhenError | undefined;
}

/** How one tool has set up Go's templates. */
export interface Dialect {
  /** For messages: "ClusterClass patches". */
  readonly name: string;
  readonly functions: ReadonlyMap<string, TemplateFunction>;
  /** Turns the data into Go values, and so decides the type of whole numbers. */
  readonly enter: Enter;
  /** What `.key` gives when a map lacks the key. `null` is Go's `missingkey=zero`. */
  readonly missingKey: undefined | null;
  /** What the tool does to the output. */
  readonly finish: (output: string) => string;
  /** With this, only `renderSegments` tells the failures. */
  readonly partial?: PartialRendering;
}

/** The same dialect with more functions. One of the same name is replaced. */
export function extendDialect(dialect: Dialect, functions: readonly TemplateFunction[]): Dialect {
  const extended = new Map(dialect.functions);
  for (const declaration of functions) extended.set(declaration.name, declaration);
  return { ...dialect, functions: extended };
}
