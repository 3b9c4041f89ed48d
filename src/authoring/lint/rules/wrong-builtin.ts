import { classWith } from "../class-example.js";
import type { LintRule } from "../rule.js";

const reading = (path: string): string =>
  classWith(`{op: add, path: /spec/template/spec/version, valueFrom: {variable: ${path}}}`, "{}");

export const wrongBuiltin: LintRule = {
  code: "wrong-builtin",
  severity: "warning",
  summary: "A patch reads a part of `builtin` that a template which it selects never has.",
  doc: "It needs the template among the inputs. `builtin.controlPlane`, `builtin.machineDeployment` and `builtin.machinePool` are set only for their own templates, in `enabledIf` too.",
  bad: reading("builtin.controlPlane.version"),
  good: reading("builtin.cluster.topology.version"),
};
