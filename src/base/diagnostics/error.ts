import { locate, type Location, type Span } from "./source.js";

export type Severity = "error" | "warning" | "info";

/** A problem in the user's input, as data. `code` is stable; the wording is not. */
export interface Diagnostic {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly span?: Span | undefined;
  /** What to do about it. */
  readonly hint?: string | undefined;
}

/** The only error that bad input causes. Any other exception is a bug in kwhen. */
export class KwhenError extends Error implements Diagnostic {
  override readonly name = "KwhenError";
  readonly severity = "error";
  readonly code: string;
  span: Span | undefined;
  hint: string | undefined;

  constructor(code: string, message: string, details: Pick<Diagnostic, "span" | "hint"> = {}) {
    super(message);
    this.code = code;
    this.span = details.span;
    this.hint = details.hint;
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
}

export function toFinding({ span, severity, code, message, hint }: Diagnostic): Finding {
  return { ...(span && locate(span)), severity, code, message, hint };
}

export const isError = ({ severity }: Pick<Diagnostic, "severity">): boolean => severity === "error";

export function throwFirstError(diagnostics: readonly Diagnostic[]): void {
  const error = diagnostics.find(isError);
  if (error) throw new KwhenError(error.code, error.message, error);
}
