// What an editor is told where work ends without an answer.
import { endOfLine, type Problem } from "../../authoring/service/index.js";
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";

export function asKwhenError(error: unknown): KwhenError {
  if (error instanceof KwhenError) return error;
  return new KwhenError("bug", String(error), { hint: "this is a bug in kwhen: please report it" });
}

export function notChecked({ text }: Source, error: unknown): Problem {
  const { code, message, hint } = asKwhenError(error);
  const firstLine = { start: 0, end: endOfLine(text, 0) };
  return { ...firstLine, severity: "error", code, message: `this file was not checked: ${message}`, hint };
}
