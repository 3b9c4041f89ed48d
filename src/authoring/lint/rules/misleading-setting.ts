import type { LintRule } from "../rule.js";

export const misleadingSetting: LintRule = {
  code: "misleading-setting",
  severity: "warning",
  summary: "A setting that is valid, but cannot do what is meant.",
  doc: 'Such as `fileName: "*"`, which reads only the top folder; a name that no CustomResourceDefinition can have; a workload\'s `name` without its `namespace`.',
  bad: `- customResourceDefinition:
    customResourceDefinitionName: rook
    outcomes:
      - fail: {message: Rook is not installed}
      - pass: {message: Rook is installed}`,
  good: `- customResourceDefinition:
    customResourceDefinitionName: cephclusters.ceph.rook.io
    outcomes:
      - fail: {message: Rook is not installed}
      - pass: {message: Rook is installed}`,
  checkAnalyzer({ analyzer, settings, node, isWhole, masks }, report) {
    const advice = isWhole && analyzer.trapIn?.(settings);
    if (!advice) return;
    const place = node.get(...advice.at);
    if (place === node || !masks.touches(place)) {
      report(place === node ? node.keySpan : place.span, advice.message, advice.hint);
    }
  },
};
