import type { Diagnostic } from "../../base/diagnostics/error.js";
import { fileAndLine, fileSpan, startOf, type Span } from "../../base/diagnostics/source.js";
import { lintFile, withoutRepeatsForCalls } from "../lint/lint.js";
import type { OpenFile } from "./open-file.js";

/** Lint's, each with a span in this file. There are none for a file that holds no rules. */
export function diagnosticsOf({
  rules,
  others,
  source,
  workspace,
}: OpenFile): (Diagnostic & { readonly span: Span })[] {
  if (!rules.holdsRules) return [];
  const own = lintFile(rules, workspace);
  const called = others.filter((other) => own.some(({ span }) => span!.source.name === other.source.name));
  const untold = new Set(withoutRepeatsForCalls([...own, ...called.flatMap((other) => lintFile(other, workspace))]));
  return own
    .filter((found) => untold.has(found))
    .map((found) => {
      const span = found.span!;
      if (span.source.name === source.name) return { ...found, span };
      // What a call makes of a library's function is shown at the call.
      const message = `${fileAndLine(span)}: ${found.message}`;
      return { ...found, message, span: found.call ? fileSpan(found.call) : startOf(source), fix: undefined };
    });
}
