import type { Source } from "../base/diagnostics/source.js";
import type { Documents } from "../eval/documents.js";
import { compile as compileProgram, type CompileOptions as ProgramOptions, type Program } from "../eval/program.js";
import { Schemas } from "./schemas.js";

export interface CompileOptions extends Omit<ProgramOptions, "kinds" | "isShorthand"> {
  /**
   * A source whose CRDs give custom kinds their types, and whose objects excuse fields that the built-in schemas lack.
   * Compile inside `withDocuments` if it is an archive or a cluster.
   */
  readonly documents?: Documents | undefined;
}

/** Parses, checks and compiles an expression. Throws a `KwhenError` for the first thing that is wrong with it. */
export function compile(expression: string | Source, options: CompileOptions = {}): Program {
  return compileProgram(expression, { ...options, kinds: new Schemas({ source: () => options.documents }) });
}
