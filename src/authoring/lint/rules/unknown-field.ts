import type { LintRule } from "../rule.js";

export const unknownField: LintRule = {
  code: "unknown-field",
  severity: "error",
  summary: "A field that nothing reads.",
  doc: "Troubleshoot ignores it in silence: a misspelled setting of an analyzer or a collector, a misspelled list of analyzers, a `when` indented beside its verdict, `error` as a verdict, a second verdict, analyzer or collector in one item. A setting that resembles none of the known ones is only a warning, as a newer Troubleshoot may have it.",
  bad: `- clusterVersion:
    outcomes:
      - fail:
          message: Kubernetes is too old
        when: "< 1.27.0"`,
  good: `- clusterVersion:
    outcomes:
      - fail:
          message: Kubernetes is too old
          when: "< 1.27.0"`,
};
