import { classWith } from "../class-example.js";
import type { LintRule } from "../rule.js";

const declaring = (required: boolean): string =>
  classWith("{op: add, path: /spec/template/spec/zone, valueFrom: {variable: zone}}", "{}", {
    variables: `[{name: zone, required: ${required}, schema: {openAPIV3Schema: {type: string}}}]`,
  });

export const unguardedVariable: LintRule = {
  code: "unguarded-variable",
  severity: "warning",
  summary: "A patch needs a variable, or a field of one, that a Cluster may leave unset.",
  doc: "It needs the template among the inputs. A test that names the variable is a guard: in `enabledIf`, in `when` or in the value's own template.",
  bad: declaring(false),
  good: declaring(true),
};
