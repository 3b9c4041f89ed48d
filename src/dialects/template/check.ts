import { attempt, KwhenError, type Diagnostic } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { TemplateTree } from "./syntax/tree.js";
import { compileTemplate, type TemplateOptions } from "./template.js";

/** Never throws. Gives all that `compileTemplate` could refuse, and a tree of what did parse. */
export function checkTemplate(
  source: Source,
  options: TemplateOptions = {},
): { tree: TemplateTree; diagnostics: Diagnostic[] } {
  const template = attempt(() => compileTemplate(source, options));
  if (template instanceof KwhenError) return { tree: { body: [], definitions: new Map() }, diagnostics: [template] };
  return { tree: template.tree, diagnostics: [] };
}
