import { CLUSTER_CLASS } from "../../../tools/clusterapi/patch/cluster-class.js";
import { extensionNotices, extensionUses } from "../../../tools/clusterapi/patch/notices.js";
import type { LintRule } from "../rule.js";

const classWith = (operation: string): string => `apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: shop}
spec:
  infrastructure: {templateRef: {apiVersion: example.com/v1, kind: SiteTemplate, name: shop}}
  controlPlane: {templateRef: {apiVersion: example.com/v1, kind: PlaneTemplate, name: shop}}
  patches:
    - name: zones
      definitions:
        - selector: {apiVersion: example.com/v1, kind: SiteTemplate, matchResources: {infrastructureCluster: true}}
          jsonPatches: [${operation}]`;

export const needsExtension: LintRule = {
  code: "needs-extension",
  severity: "info",
  summary: "A ClusterClass that Cluster API itself would not apply as it is written.",
  doc: "`when`, `with_items`, `concat`, `valueFrom.expression` and `builtin.currentValue` work only in a PatchSet that `kwhen serve` answers for.",
  bad: classWith("{op: concat, path: /spec/template/spec/zones, value: [a]}"),
  good: classWith("{op: add, path: /spec/template/spec/zones/-, value: a}"),
  checkDocument(document, report) {
    if (!document.is(CLUSTER_CLASS) || document.isUncertain) return;
    const notices = extensionNotices(extensionUses(document.partialValue?.patches ?? []));
    for (const { span, message, hint } of notices) report(span!, message, hint);
  },
};
