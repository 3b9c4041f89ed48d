import { fixFor, type Fix } from "./fix.js";
import { locate, type Location, type Span } from "./source.js";
import { hintText, type Hint, type Suggestion } from "./suggest.js";
import { relayed, type Message } from "./wording.js";

export type Severity = "error" | "warning" | "info";

/** A problem in the user's input, as data. `code` is stable; the wording is not. */
export interface Diagnostic {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly span?: Span | undefined;
  /** What to do about it. */
  readonly hint?: string | undefined;
  /** What the hint says as data, where it names a word that was probably meant. */
  readonly suggestion?: Suggestion | undefined;
  readonly fix?: Fix | undefined;
  /** For one inside a function that is written in the language: the call for which it was found. */
  readonly call?: Span | undefined;
}

/** What is given to make a diagnostic. Another diagnostic will do. */
export interface Details extends Pick<Diagnostic, "span" | "suggestion"> {
  readonly hint?: Hint | undefined;
  /** The message itself says which file the span is in. */
  readonly namesFile?: boolean;
}

const suggestionIn = ({ hint, suggestion }: Details): Suggestion | undefined =>
  typeof hint === "object" ? hint : suggestion;

/** For an error that is worded anew, so that it keeps its fix. */
export const hintOf = ({ hint, suggestion }: Diagnostic): Hint | undefined => suggestion ?? hint;

const fixFrom = ({ span, suggestion, severity }: Diagnostic): Fix | undefined =>
  span && suggestion && fixFor(suggestion, span, severity === "error");

/** A suggestion among the details becomes its fix, which is worked out when it is asked for. */
export function diagnostic(severity: Severity, code: string, message: string, details: Details = {}): Diagnostic {
  return {
    code,
    severity,
    message,
    span: details.span,
    hint: hintText(details.hint),
    suggestion: suggestionIn(details),
    get fix() {
      return fixFrom(this);
    },
  };
}

/** The only error that bad input causes. Any other exception is a bug in kwhen. */
export class KwhenError extends Error implements Diagnostic {
  override readonly name = "KwhenError";
  readonly severity = "error";
  readonly code: string;
  span: Span | undefined;
  hint: string | undefined;
  readonly suggestion: Suggestion | undefined;
  readonly namesFile: boolean;
  /** Truly private, so that logging the error does not print the values in it. */
  readonly #wording: Message;

  constructor(code: string, message: Message, details: Details = {}) {
    super(String(message));
    this.#wording = message;
    this.code = code;
    this.span = details.span;
    this.hint = hintText(details.hint);
    this.suggestion = suggestionIn(details);
    this.namesFile = details.namesFile ?? false;
  }

  /** The message with its values. Reword this, and not `message`, while a rule or a template is running. */
  get wording(): Message {
    return this.#wording;
  }

  get fix(): Fix | undefined {
    return fixFrom(this);
  }
}

/** A syntax error that more text at the end could mend. */
export class UnfinishedError extends KwhenError {
  constructor(message: string, details: Details) {
    super("syntax", message, details);
  }
}

/** A part of an object that a bundle lacks. Unlike a whole kind or file, it cannot be done without. */
export class PartNotCollected extends KwhenError {
  constructor(message: Message, details: Details) {
    super("not-collected", message, details);
  }
}

/** It says nothing about the input, and would not happen on another machine. So no work goes on after it. */
export class OutOfMemory extends KwhenError {
  constructor(message: string, hint: string) {
    super("out-of-memory", message, { hint });
  }
}

/** Whether work may catch it and go on. */
export const isInputError = (error: unknown): error is KwhenError =>
  error instanceof KwhenError && !(error instanceof OutOfMemory);

/** For `throw pointAt(error, span)`: code that works on values has no spans, so its caller adds one. */
export function pointAt(error: unknown, span: Span): unknown {
  if (isInputError(error)) error.span ??= span;
  return error;
}

/** The same function, whose errors point at `span`. */
export function guarded<Args extends unknown[], Result>(
  span: Span,
  work: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    try {
      return work(...args);
    } catch (error) {
      throw pointAt(error, span);
    }
  };
}

/** Runs `work`, and gives back a `KwhenError` in place of throwing it. */
export function attempt<Result>(work: () => Result): Result | KwhenError {
  try {
    return work();
  } catch (error) {
    if (isInputError(error)) return error;
    throw error;
  }
}

/** For work that words its errors as mere text, though it is given values that may be secret. */
export function relaying<Result>(work: () => Result): Result {
  const result = recover(work);
  if (result instanceof KwhenError) throw new KwhenError(result.code, relayed(result.wording), result);
  return result;
}

/** These say that the answer is not known, and not that there is none. */
const UNRECOVERABLE = ["limit", "not-loaded", "removed-value"];

/** As `attempt`, for code that hides a failure. */
export function recover<Result>(work: () => Result): Result | KwhenError {
  const result = attempt(work);
  if (result instanceof PartNotCollected) throw result;
  if (result instanceof KwhenError && UNRECOVERABLE.includes(result.code)) throw result;
  return result;
}

/** A diagnostic as plain JSON, with its place in the user's file. */
export interface Finding extends Partial<Location> {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly hint?: string | undefined;
  readonly fix?: Omit<Fix, "edits"> & { readonly edits: readonly (Location & { readonly text: string })[] };
}

export function toFinding({ span, severity, code, message, hint, fix }: Diagnostic): Finding {
  const edits = fix?.edits.map((edit) => ({ ...locate(edit.span), text: edit.text }));
  return { ...(span && locate(span)), severity, code, message, hint, ...(fix && { fix: { ...fix, edits: edits! } }) };
}

export const isError = ({ severity }: Pick<Diagnostic, "severity">): boolean => severity === "error";

export function throwFirstError(diagnostics: readonly Diagnostic[]): void {
  const error = diagnostics.find(isError);
  if (error) throw new KwhenError(error.code, error.message, error);
}
