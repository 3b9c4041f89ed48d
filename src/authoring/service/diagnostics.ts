import type { Diagnostic } from "../../base/diagnostics/error.js";
import type { Fix } from "../../base/diagnostics/fix.js";
import { fileAndLine, fileSpan, startOf, type Span } from "../../base/diagnostics/source.js";
import { lintFile, withoutRepeatsForCalls } from "../lint/lint-file.js";
import { findRelated } from "../lint/related.js";
import type { OpenFile } from "./open-file.js";
import type { Range } from "./range.js";
import { relatedFiles } from "./related-files.js";

/** Lint's, each with a span in this file. There are none for a file that holds no rules. */
export function diagnosticsOf(file: OpenFile): (Diagnostic & { readonly span: Span })[] {
  const { rules, others, source, workspace, settings } = file;
  const related = findRelated(workspace.tools, [rules, ...relatedFiles(file)], settings.limits).get(rules)!;
  if (!rules.holdsRules && related.length === 0) return [];
  const own = lintFile(rules, workspace, related);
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

export type Replacement = Range & { readonly text: string };

/** A diagnostic as plain data, which can leave a worker. */
export interface Problem extends Range, Pick<Diagnostic, "severity" | "code" | "message" | "hint"> {
  readonly fix?: (Omit<Fix, "edits"> & { readonly edits: readonly Replacement[] }) | undefined;
}

export function problemsOf(file: OpenFile): Problem[] {
  return diagnosticsOf(file).map(({ span: { start, end }, severity, code, message, hint, fix }) => {
    const edits = fix?.edits.map(({ span, text }) => ({ start: span.start, end: span.end, text }));
    return { start, end, severity, code, message, hint, fix: fix && { ...fix, edits: edits! } };
  });
}
