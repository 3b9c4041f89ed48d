import type { RuleDocument } from "../../../rules/document.js";
import type { ClusterClass } from "../../../tools/clusterapi/patch/cluster-class.js";
import { extensionNotices, extensionUses } from "../../../tools/clusterapi/patch/notices.js";
import { classWith } from "../class-example.js";
import type { LintRule } from "../rule.js";

export const needsExtension: LintRule = {
  code: "needs-extension",
  severity: "info",
  summary: "A ClusterClass that Cluster API itself would not apply as it is written.",
  doc: "`when`, `with_items`, `concat`, `valueFrom.expression` and `builtin.currentValue` work only in a PatchSet that `kwhen serve` answers for.",
  bad: classWith("{op: concat, path: /spec/template/spec/zones, value: [a]}"),
  good: classWith("{op: add, path: /spec/template/spec/zones/-, value: a}"),
  checkDocument(document, report) {
    // To import the kind would load the API server's checks with every rule.
    if (document.kind.kind !== "ClusterClass" || document.isUncertain) return;
    const { patches = [] } = (document as RuleDocument<ClusterClass>).partialValue ?? {};
    const notices = extensionNotices(extensionUses(patches));
    for (const { span, message, hint } of notices) report(span!, message, hint);
  },
};
