import { rewriting, TITLES } from "../../../base/diagnostics/fix.js";
import { locate } from "../../../base/diagnostics/source.js";
import { asGuess } from "../../../base/diagnostics/suggest.js";
import { groupBy } from "../../../base/values/group-by.js";
import { dataKey } from "../../../base/values/identity.js";
import { removeLines } from "../../../base/yaml/edits.js";
import type { LintRule } from "../rule.js";

export const duplicateAnalyzer: LintRule = {
  code: "duplicate-analyzer",
  severity: "warning",
  summary: "An analyzer that repeats an earlier one of its spec.",
  doc: "Each of its results is reported twice.",
  bad: `- longhorn: {}
- cephStatus: {}
- longhorn: {}`,
  good: `- longhorn: {}
- cephStatus: {}`,
  checkSpec({ analyzers, masks }, report) {
    const written = analyzers.filter(({ node }) => !masks.touches(node));
    const copies = groupBy(written, ({ item, node }) => dataKey([item.scope, node.key, node.value ?? {}]));
    for (const [first, ...others] of copies.values()) {
      const original = first!.node.keySpan;
      for (const { node } of others) {
        if (masks.inSameBlock(original, node.keySpan)) {
          // The copy may have been meant to differ.
          const hint = asGuess(
            rewriting("remove one of them", TITLES.delete(`- ${node.key}`), removeLines(node.parent!)),
          );
          report(node.keySpan, `this repeats the analyzer on line ${locate(original).line}`, hint);
        }
      }
    }
  },
};
