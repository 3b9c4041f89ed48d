import { respelling, type Fix } from "./fix.js";
import { locate, type Location, type Span } from "./source.js";
import { hintText, type Hint, type Suggestion } from "./suggest.js";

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
}

/** What is given to make a diagnostic. Another diagnostic will do. */
export interface Details extends Pick<Diagnostic, "span" | "suggestion"> {
  readonly hint?: Hint | undefined;
}

const suggestionIn = ({ hint, suggestion }: Details): Suggestion | undefined =>
  typeof hint === "object" ? hint : suggestion;

/** For an error that is worded anew, so that it keeps its fix. */
export const hintOf = ({ hint, suggestion }: Diagnostic): Hint | undefined => suggestion ?? hint;

const fixFrom = ({ span, suggestion }: Diagnostic): Fix | undefined =>
  span && suggestion && respelling(suggestion, span);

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

  constructor(code: string, message: string, details: Details = {}) {
    super(message);
    this.code = code;
    this.span = details.span;
    this.hint = hintText(details.hint);
    this.suggestion = suggestionIn(details);
  }

  get fix(): Fix | undefined {
    return fixFrom(this);
  }
}

/** For `throw pointAt(error, span)`: code that works on values has no spans, so its caller adds one. */
export function pointAt(error: unknown, span: Span): unknown {
  if (error instanceof KwhenError) error.span ??= span;
  return error;
}

/** Runs `work`, and gives back a `KwhenError` in place of throwing it. */
export function attempt<Result>(work: () => Result): Result | KwhenError {
  try {
    return work();
  } catch (error) {
    if (error instanceof KwhenError) return error;
    throw error;
  }
}

/** As `attempt`, for code that hides a failure. A limit is never hidden. */
export function recover<Result>(work: () => Result): Result | KwhenError {
  const result = attempt(work);
  if (result instanceof KwhenError && result.code === "limit") throw result;
  return result;
}

/** A diagnostic as plain JSON, with its place in the user's file. */
export interface Finding extends Partial<Location> {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly hint?: string | undefined;
  readonly fix?: { readonly title: string; readonly edits: readonly (Location & { readonly text: string })[] };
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
