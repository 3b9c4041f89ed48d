// Keys that are written one level too far out.
import { rewriting, TITLES } from "../../base/diagnostics/fix.js";
import type { Hint } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { indentUnder } from "../../base/yaml/edits.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { Reader } from "../../rules/reader.js";

/** For an outcome's fields that stand beside its verdict. It has a fix if they all follow it, and it lacks them. */
export function indentHint(entry: YamlNode, verdicts: readonly string[], names: readonly string[]): Hint {
  const hint = "indent it under `pass`, `warn` or `fail`";
  const [verdict, ...strays] = entry.fields();
  const keys = strays.map(({ key }) => String(key));
  const belongs = (key: string): boolean => names.includes(key) && verdict!.get(key).value === undefined;
  if (!verdicts.includes(String(verdict!.key)) || !keys.every(belongs)) return hint;
  return rewriting(hint, TITLES.indent(keys, String(verdict!.key)), indentUnder(verdict!, strays));
}

/** For the keys that stand beside the name of an analyzer or a collector, which has these `settings`. */
export function tolerateNeighbours(
  neighbours: readonly YamlNode[],
  noun: "analyzer" | "collector",
  kind: string,
  settings: object,
  reader: Reader,
): void {
  for (const { key, keySpan } of neighbours) {
    const isSetting = Object.hasOwn(settings, key);
    const hint = isSetting ? `indent it under \`${kind}\`` : `an item holds one ${noun}: start a new one with \`- \``;
    reader.tolerate("unknown-field", `${quote(String(key))} is ignored beside \`${kind}\``, keySpan, hint);
  }
}
