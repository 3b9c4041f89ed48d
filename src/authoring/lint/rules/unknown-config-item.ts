import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { perObject } from "../../../base/values/memo.js";
import { documentsOf, type RuleFile } from "../../../rules/load.js";
import { CONFIG } from "../../../tools/troubleshoot/templating/kots/kinds.js";
import { itemsNamedIn } from "../../../tools/troubleshoot/templating/kots/passes.js";
import type { LintRule } from "../rule.js";

const configReading = (name: string): string => `apiVersion: kots.io/v1beta1
kind: Config
spec:
  groups:
    - name: database
      items:
        - {name: db_type, type: text, default: embedded}
        - name: db_host
          type: text
          when: 'repl{{ ConfigOptionEquals "${name}" "external" }}'`;

/** Undefined without a Config. */
const itemsIn = perObject((files: readonly RuleFile[]): Set<string> | undefined => {
  const configs = documentsOf(files, CONFIG);
  if (configs.length === 0) return undefined;
  return new Set(configs.flatMap(({ partialValue }) => [...(partialValue?.keys() ?? [])]));
});

export const unknownConfigItem: LintRule = {
  code: "unknown-config-item",
  severity: "error",
  summary: "A KOTS template, in a spec or in the Config, reads an item that the Config lacks.",
  doc: "KOTS gives empty text for it, and both `ConfigOptionEquals` and `ConfigOptionNotEquals` are false. It is checked when a Config is among the files.",
  bad: configReading("db_tpye"),
  good: configReading("db_type"),
  checkFile({ templates, loadedWith }, report) {
    for (const { name, span } of templates.flatMap(({ tree }) => itemsNamedIn(tree))) {
      const items = itemsIn(loadedWith());
      if (!items || items.has(name)) continue;
      const hint = didYouMean(name, items) ?? "add it to a group's `items`, or read another";
      report(span, `the Config has no item ${quote(name)}`, hint);
    }
  },
};
