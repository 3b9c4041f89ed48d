import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { documentsOf } from "../../../rules/load.js";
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

export const unknownConfigItem: LintRule = {
  code: "unknown-config-item",
  severity: "error",
  summary: "A KOTS template, in a spec or in the Config, reads an item that the Config lacks.",
  doc: "KOTS gives empty text for it, and both `ConfigOptionEquals` and `ConfigOptionNotEquals` are false. It is checked when a Config is among the files.",
  bad: configReading("db_tpye"),
  good: configReading("db_type"),
  checkFile({ templates, loadedWith }, report) {
    const reads = templates.flatMap(({ tree }) => itemsNamedIn(tree));
    const configs = reads.length > 0 ? documentsOf(loadedWith(), CONFIG) : [];
    const items = new Set(configs.flatMap(({ partialValue }) => [...(partialValue?.keys() ?? [])]));
    for (const { name, span } of configs.length > 0 ? reads : []) {
      const hint = items.has(name)
        ? undefined
        : (didYouMean(name, items) ?? "add it to a group's `items`, or read another");
      if (hint) report(span, `the Config has no item ${quote(name)}`, hint);
    }
  },
};
