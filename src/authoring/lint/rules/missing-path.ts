import { classWith } from "../class-example.js";
import type { LintRule } from "../rule.js";

export const missingPath: LintRule = {
  code: "missing-path",
  severity: "warning",
  summary: "A patch needs a path that neither the template nor an earlier patch has.",
  doc: "It needs the template among the inputs. With its provider's CRD there too, the defaults count.",
  bad: classWith("{op: replace, path: /spec/template/spec/zone, value: a}", "{}"),
  good: classWith("{op: add, path: /spec/template/spec/zone, value: a}", "{}"),
};
