import type { Limits } from "../base/diagnostics/limits.js";
import { didYouMean, hintText, respell, suggestChoice, type Hint } from "../base/diagnostics/suggest.js";
import type { FunctionTable } from "./functions/index.js";
import type { OwnFunctions } from "./own-functions.js";
import type { KindTypes, Type } from "./types.js";

/** What an expression may name. */
export interface Environment {
  /** The type of `.` and `$`. */
  readonly subject: Type;
  readonly variables: ReadonlyMap<string, Type>;
  readonly functions: FunctionTable;
  /** They win over `functions`. */
  readonly ownFunctions: OwnFunctions;
  /** It is the body of a library's function, so `subject` is only the type of `.`. */
  readonly isBody: boolean;
  readonly kinds: KindTypes;
  /** A field or a word that a type lacks is only a warning. */
  readonly toleratesSlips: boolean;
  readonly limits: Limits;
}

export const callHint = (name: string): Hint => respell(name, `${name}()`, `to call the function, write \`${name}()\``);

export function unknownNameHint(
  name: string,
  known: readonly string[],
  { functions, ownFunctions }: Environment,
): Hint {
  if (functions.has(name) || ownFunctions.has(name)) return callHint(name);
  return (
    didYouMean(name, known) ??
    `text goes in quotes, as in \`'${name}'\`; ${hintText(suggestChoice(name, known)) ?? `a field that may be missing is \`.${name}\``}`
  );
}
