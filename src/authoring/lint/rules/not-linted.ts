import type { LintRule } from "../rule.js";

export const notLinted: LintRule = {
  code: "not-linted",
  severity: "warning",
  summary: "A templated file that is not YAML once its templates are taken out.",
  doc: "Nothing in it was checked. Render it, and lint the output. For a CRD that is only a patch, or whose schema a template writes, this is a note and no warning.",
  bad: `- clusterVersion:
    outcomes: {{repl ConfigOption "outcomes" }}
      - pass: {message: Any version will do}`,
  good: `- clusterVersion:
    outcomes:
      {{repl ConfigOption "outcomes" }}
      - pass: {message: Any version will do}`,
};
