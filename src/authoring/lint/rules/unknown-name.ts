import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { shorten } from "../../../base/diagnostics/wording.js";
import { isData, walkTemplate } from "../../../dialects/template/index.js";
import { declaredField, type Type } from "../../../eval/types.js";
import type { LintRule } from "../rule.js";

export const unknownName: LintRule = {
  code: "unknown-name",
  severity: "error",
  summary: "A name or a field that is not declared, in a condition or a template.",
  doc: "In a ClusterClass, a PatchSet or a HelmChartProxy, a template's undeclared variable is a warning: it gives nothing, and is no error. Declare names that a run gets from `--var` with the same option.",
  isShownOnHost: true,
  bad: `- filesystemPerformance:
    outcomes:
      - fail: {when: iops < 50, message: The disk is slow}`,
  good: `- filesystemPerformance:
    outcomes:
      - fail: {when: p99 > 10ms, message: The disk is slow}`,
  checkTemplate({ tree, environment: { data, isLenient } }, report) {
    walkTemplate(tree, (node, place) => {
      if (node.kind !== "field") return;
      let type: Type | undefined = isData(node.base, place) ? data : undefined;
      for (const { name, span } of node.names) {
        const fields = type?.fields;
        if (!type || !fields) return;
        const field = declaredField(type, name);
        if (!field && !type.open) {
          const message = `the template's data has no \`${shorten(name)}\` here`;
          report(span, message, suggestChoice(name, Object.keys(fields)), isLenient ? "warning" : "error");
        }
        type = field;
      }
    });
  },
};
