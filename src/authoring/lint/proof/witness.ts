// What witnesses are chosen from, and what each says.
import type { Literal } from "../../../base/values/literal.js";
import type { VersionRange } from "../../../base/values/range.js";
import type { Type } from "../../../eval/types.js";

export interface SubjectFacts {
  /** As the language writes it. */
  readonly label: string;
  readonly type: Type;
  readonly mayBeNull: boolean;
  /** The name, or `.` and the fields, that it merely reads. Absent if it is computed. */
  readonly path?: readonly string[] | undefined;
  /** Nothing says which of its values really occur, so none is an example. */
  readonly isOpaque?: boolean;
  /** For a test of whether a list has a word. */
  readonly member?:
    { readonly list: string; readonly word: string; readonly words?: readonly string[] | undefined } | undefined;
}

/** A subject, and all that conditions compare it with. */
export interface SubjectUse {
  readonly facts: SubjectFacts;
  readonly literals: readonly Literal[];
  readonly ranges: readonly VersionRange[];
  readonly isTestedAsBoolean: boolean;
}

/**
 * How a witness may be used. An `example` is a value that a person would recognize as real, and `absent` is a null that
 * is. A `rare` one only counts as possible. An `undeclared` word is not among the declared ones.
 */
export type Standing = "example" | "absent" | "rare" | "undeclared";

export interface Witness {
  readonly value: unknown;
  /** What follows the subject in a sentence: "is 1.26.0". */
  readonly phrase: () => string;
  readonly standing: Standing;
}

/** Few are ever shown, and to spell a number takes longer than to test it. */
export function witness(value: unknown, isExample: boolean, show = (): string => String(value)): Witness {
  return { value, phrase: () => `is ${show()}`, standing: isExample ? "example" : "rare" };
}
