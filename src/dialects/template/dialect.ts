import type { TemplateFunction } from "./functions/define.js";
import type { Enter } from "./values/data.js";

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
}

/** The same dialect with more functions. One of the same name is replaced. */
export function extendDialect(dialect: Dialect, functions: readonly TemplateFunction[]): Dialect {
  const extended = new Map(dialect.functions);
  for (const declaration of functions) extended.set(declaration.name, declaration);
  return { ...dialect, functions: extended };
}
