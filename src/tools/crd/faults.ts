import type { Hint } from "../../base/diagnostics/suggest.js";
import type { Stretch } from "../../dialects/cel/program.js";
import { goQuote } from "../../dialects/go/quote.js";
import { showValue } from "../../dialects/go/wording.js";
import type { Rule } from "../../dialects/openapi/schema.js";
import type { ExplainedPart } from "../../eval/explanation.js";
import type { FieldPath } from "./field-path.js";

export type Reason =
  | `FieldValue${"Invalid" | "TypeInvalid" | "Required" | "NotSupported" | "TooLong" | "TooMany" | "Duplicate" | "Forbidden"}`
  | "UnknownField"
  | "DuplicateField"
  | "BadRequest"
  | "NotFound"
  | "InternalError"
  | "RequestEntityTooLarge"
  // The rest are not the server's.
  | "RulesNotChecked"
  | "IgnoredField"
  | "Deprecated"
  | "NoStoredObject"
  | "BreakingChange"
  | "ConflictingDefinition"
  | "ModuleContract";

/** One cause of a refusal, in the server's words. */
export interface Fault {
  readonly path: FieldPath;
  readonly reason: Reason;
  readonly message: string;
  readonly hint?: Hint | undefined;
  /** For a fault inside a text, such as a rule: where. */
  readonly within?: Stretch | undefined;
  /** The CEL rule that a value failed. */
  readonly rule?: Rule;
  /** For `explain`: the values of that rule's parts. */
  readonly parts?: readonly ExplainedPart[] | undefined;
}

export interface Faults {
  readonly errors: Fault[];
  readonly warnings: Fault[];
}

/** What a check pays for each fault that it finds, beside the length of its message. */
export const FAULT_STEPS = 20;

export const noFaults = (): Faults => ({ errors: [], warnings: [] });

/** `push(...faults)` overflows the stack on a long list. */
export function addAll(list: Fault[], faults: Iterable<Fault>): void {
  for (const fault of faults) list.push(fault);
}

/** For a part that the server checks by itself, so that its messages name a field from that part's own root. */
export function rebase(fault: Fault, root: FieldPath): Fault {
  return { ...fault, path: root.child(fault.path.field, fault.path.steps) };
}

const join = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(": ");

/** Without a `value`, for where the server dumps one of its internal structures. */
export function invalid(path: FieldPath, value: unknown, detail: string): Fault {
  const shown = value === undefined ? undefined : showValue(value);
  return { path, reason: "FieldValueInvalid", message: join("Invalid value", shown, detail) };
}

export function required(path: FieldPath, detail?: string): Fault {
  return { path, reason: "FieldValueRequired", message: join("Required value", detail) };
}

export function forbidden(path: FieldPath, detail: string): Fault {
  return { path, reason: "FieldValueForbidden", message: join("Forbidden", detail) };
}

export function duplicate(path: FieldPath, value: unknown): Fault {
  return { path, reason: "FieldValueDuplicate", message: join("Duplicate value", showValue(value)) };
}

export function notSupported(path: FieldPath, value: unknown, choices: readonly string[]): Fault {
  const supported = choices.map((choice) => goQuote(choice)).join(", ");
  const message = join("Unsupported value", showValue(value), "supported values", supported);
  return { path, reason: "FieldValueNotSupported", message };
}

export function tooLong(path: FieldPath, most: number): Fault {
  const message = `Too long: may not be more than ${most} ${most === 1 ? "byte" : "bytes"}`;
  return { path, reason: "FieldValueTooLong", message };
}

export function tooMany(path: FieldPath, count: number, most: number): Fault {
  const message = `Too many: ${count}: must have at most ${most} ${most === 1 ? "item" : "items"}`;
  return { path, reason: "FieldValueTooMany", message };
}

export function unknownField(path: FieldPath, hint: Hint | undefined): Fault {
  return { path, reason: "UnknownField", message: `unknown field ${goQuote(path.field)}`, hint };
}
