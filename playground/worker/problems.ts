import type { Diagnostic } from "../../src/base/diagnostics/error.js";
import { locate, type Span } from "../../src/base/diagnostics/source.js";
import type { Place, Problem, Result } from "../protocol.js";

export function placeOf(span: Span): Place {
  const { file, line, column } = locate(span);
  return { file, line, column };
}

export function toProblem({ code, message, hint, span }: Diagnostic): Problem {
  return { code, message, hint, place: span && placeOf(span) };
}

/** For an error or a warning that is a tool's answer. */
export function resultOfDiagnostic(title: string, found: Diagnostic): Result {
  const { message, hint, place } = toProblem(found);
  return { status: found.severity === "error" ? "fail" : "warn", title, message, hint, place, details: [] };
}
