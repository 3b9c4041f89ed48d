import { withLibraries } from "../rules/library.js";
import type { Tool } from "../rules/tool.js";
import { CHARTS } from "../tools/clusterapi/chart/proxy.js";
import { PATCHES } from "../tools/clusterapi/patch/patch-set.js";
import { CRDS } from "../tools/crd/crd/kind.js";
import { OLM } from "../tools/olm/csv.js";
import type { AnalyzerDeclaration } from "../tools/troubleshoot/declaration.js";
import { troubleshoot } from "../tools/troubleshoot/spec.js";
import { KOTS } from "../tools/troubleshoot/templating/kots/tool.js";
import { RULE_TESTS } from "./testing/test-file.js";

/** Every tool whose files kwhen knows. `ownAnalyzers` are a host's. */
export function allTools(ownAnalyzers?: readonly AnalyzerDeclaration[]): Tool[] {
  return withLibraries([troubleshoot(ownAnalyzers), KOTS, PATCHES, CHARTS, RULE_TESTS, CRDS, OLM]);
}
