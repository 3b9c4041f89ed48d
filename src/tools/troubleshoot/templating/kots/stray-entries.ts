// The entries of a customer's ConfigValues that set no item of the Config.
import { diagnostic, type Diagnostic } from "../../../../base/diagnostics/error.js";
import type { Source } from "../../../../base/diagnostics/source.js";
import { didYouMean, slipOf } from "../../../../base/diagnostics/suggest.js";
import { quote } from "../../../../base/diagnostics/wording.js";
import { documentsOf, type RuleFile } from "../../../../rules/load.js";
import { CONFIG, CONFIG_VALUES } from "./kinds.js";
import { mayReadItem } from "./passes.js";

/**
 * A slip in the name of an item that has no entry is an error, as the checks would run on its default. Any other is a
 * warning: KOTS keeps the entries of items that an earlier release had.
 */
export function findStrayEntries(files: readonly RuleFile[], templates: readonly Source[]): Diagnostic[] {
  const configs = documentsOf(files, CONFIG);
  if (configs.length === 0) return [];
  const items = new Set(configs.flatMap(({ partialValue }) => [...(partialValue?.keys() ?? [])]));
  return documentsOf(files, CONFIG_VALUES).flatMap(({ node }) => {
    const entries = node.get("spec", "values");
    const unset = [...items].filter((item) => entries.get(item).value === undefined);
    return entries.fields().flatMap((entry) => {
      const name = String(entry.key);
      const isUsed = items.has(name) || entry.get("repeatableItem").spelling || mayReadItem(templates, name);
      if (isUsed) return [];
      const slip = slipOf(name, unset);
      const hint = slip ?? didYouMean(name, items) ?? "remove it, or name the Config of the release that it is for";
      const message = `the Config has no item ${quote(name)}, so this entry is ignored`;
      return diagnostic(slip ? "error" : "warning", "unknown-config-item", message, { span: entry.keySpan, hint });
    });
  });
}
