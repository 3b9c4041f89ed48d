import { quote } from "../../../base/diagnostics/wording.js";
import type { LintRule } from "../rule.js";

export const duplicateKey: LintRule = {
  code: "duplicate-key",
  severity: "warning",
  summary: "A key that a map of a spec has twice.",
  doc: "Only the last counts.",
  bad: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.26.0", message: Kubernetes is too old}
        fail: {when: "> 1.33.x", message: Kubernetes is too new}`,
  good: `- clusterVersion:
    outcomes:
      - fail: {when: "< 1.26.0", message: Kubernetes is too old}
      - fail: {when: "> 1.33.x", message: Kubernetes is too new}`,
  checkSpec({ node, masks }, report) {
    for (const field of node.duplicateKeys()) {
      if (masks.reshapes(field.parent!)) continue;
      const message = `${quote(String(field.key))} is here twice, and the earlier one is lost`;
      report(field.keySpan, message, "remove one, or start a new item with `- `");
    }
  },
};
