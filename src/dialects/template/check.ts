import { collectErrors } from "../../base/diagnostics/collect.js";
import { pointAt, type Diagnostic } from "../../base/diagnostics/error.js";
import { limitsOf, overflowAsLimit } from "../../base/diagnostics/limits.js";
import { startOf, type Source } from "../../base/diagnostics/source.js";
import { compileProgram } from "./compile/statements.js";
import { DEFAULT_DIALECT } from "./dialects.js";
import { parseTemplate } from "./syntax/parse.js";
import type { TemplateTree } from "./syntax/tree.js";
import type { TemplateOptions } from "./template.js";

/** Never throws. Gives all that `compileTemplate` could refuse, and a tree of the actions that did parse. */
export function checkTemplate(
  source: Source,
  options: TemplateOptions = {},
): { tree: TemplateTree; diagnostics: Diagnostic[] } {
  const limits = limitsOf(options);
  let tree: TemplateTree = { body: [], definitions: new Map() };
  const diagnostics = collectErrors((onError) => {
    try {
      tree = parseTemplate(source, options.delimiters, limits, onError);
      compileProgram(tree, options.dialect ?? DEFAULT_DIALECT, onError);
    } catch (error) {
      throw pointAt(overflowAsLimit(error, limits), startOf(source));
    }
  });
  return { tree, diagnostics };
}
