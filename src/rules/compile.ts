// The library's `compile`: an expression that is in no rule file, with what one in a file would have.
import { limitsOf, type LimitOptions } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import type { Documents } from "../eval/documents.js";
import type { OwnFunctions } from "../eval/own-functions.js";
import { compile as compileProgram, type CompileOptions as ProgramOptions, type Program } from "../eval/program.js";
import { Schemas } from "../kubernetes/schemas.js";
import { functionsOf, withLibraries } from "./library.js";
import { requireFiles, type LibraryOptions } from "./load.js";

export interface CompileOptions
  extends Omit<ProgramOptions, "kinds" | "isShorthand" | "isBody" | "ownFunctions">, LibraryOptions {
  /**
   * A source whose CRDs give custom kinds their types, and whose objects excuse fields that the built-in schemas lack.
   * Compile inside `withDocuments` if it is an archive or a cluster.
   */
  readonly documents?: Documents | undefined;
}

/** The functions of some libraries. It raises the first problem in one. */
export function loadFunctions(options: LibraryOptions & LimitOptions): OwnFunctions {
  const limits = limitsOf(options);
  const [file] = requireFiles([], withLibraries([]), { libraries: options.libraries, limits });
  return functionsOf(file?.documents[0]?.settings ?? { limits });
}

/** Parses, checks and compiles an expression. Throws a `KwhenError` for the first thing that is wrong with it. */
export function compile(expression: string | Source, options: CompileOptions = {}): Program {
  const functions = options.libraries && loadFunctions(options);
  const kinds = new Schemas({ source: () => options.documents });
  return compileProgram(expression, { ...options, kinds, ownFunctions: functions && (() => functions) });
}
