import { classWith } from "../class-example.js";
import type { LintRule } from "../rule.js";

const OPERATION = "{op: add, path: /spec/template/spec/zone, value: a}";

export const missingObject: LintRule = {
  code: "missing-object",
  severity: "warning",
  summary: "A ClusterClass names a template that is a slip away from one among the inputs.",
  doc: "A template that is not among the inputs at all is not reported.",
  bad: classWith(OPERATION, "{}", { name: "shpo" }),
  good: classWith(OPERATION, "{}"),
};
