import type { Diagnostic } from "../../base/diagnostics/error.js";
import { fileAndLine, fileSpan, startOf, type Source, type Span } from "../../base/diagnostics/source.js";
import { lintFile, withoutRepeatsForCalls } from "../lint/lint.js";
import { applyClearFixes } from "../lint/fix/fix.js";
import { findRelated } from "../lint/related.js";
import { openFile, type OpenFile } from "./open-file.js";
import { relatedFiles } from "./related-files.js";
import type { Workspace } from "./workspace.js";

/** Lint's, each with a span in this file. There are none for a file that holds no rules. */
export function diagnosticsOf(file: OpenFile): (Diagnostic & { readonly span: Span })[] {
  const { rules, others, source, workspace, settings } = file;
  const related = findRelated([rules, ...relatedFiles(file)], settings.limits).get(rules)!;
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

/** What `lint --fix` would make of the file. */
export function fixedText(source: Source, workspace: Workspace = {}): string {
  const { changed } = applyClearFixes([source], ([draft]) => ({
    diagnostics: diagnosticsOf(openFile(draft!, workspace)),
  }));
  return (changed[0] ?? source).text;
}
