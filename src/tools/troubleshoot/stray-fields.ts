import { rewriting, TITLES } from "../../base/diagnostics/fix.js";
import type { Hint } from "../../base/diagnostics/suggest.js";
import { indentUnder } from "../../base/yaml/edits.js";
import type { YamlNode } from "../../base/yaml/node.js";

/** For an outcome's fields that stand beside its verdict. It has a fix if they all follow it, and it lacks them. */
export function indentHint(entry: YamlNode, verdicts: readonly string[], names: readonly string[]): Hint {
  const hint = "indent it under `pass`, `warn` or `fail`";
  const [verdict, ...strays] = entry.fields();
  const keys = strays.map(({ key }) => String(key));
  const belongs = (key: string): boolean => names.includes(key) && verdict!.get(key).value === undefined;
  if (!verdicts.includes(String(verdict!.key)) || !keys.every(belongs)) return hint;
  return rewriting(hint, TITLES.indent(keys, String(verdict!.key)), indentUnder(verdict!, strays));
}
