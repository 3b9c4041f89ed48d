import { withLibraries } from "../rules/library.js";
import { CHARTS } from "../tools/clusterapi/chart/proxy.js";
import { PATCHES } from "../tools/clusterapi/patch/patch-set.js";
import { reviewManifests } from "../tools/clusterapi/patch/review.js";
import { CRDS } from "../tools/crd/crd/kind.js";
import { OLM } from "../tools/olm/csv.js";
import type { AnalyzerDeclaration } from "../tools/troubleshoot/declaration.js";
import { troubleshoot } from "../tools/troubleshoot/spec.js";
import { KOTS } from "../tools/troubleshoot/templating/kots/tool.js";
import type { LintedTool } from "./lint/related.js";
import { RULE_TESTS } from "./testing/test-file.js";

/** Every tool whose files kwhen knows. `ownAnalyzers` are a host's. */
export function allTools(ownAnalyzers?: readonly AnalyzerDeclaration[]): LintedTool[] {
  const patches: LintedTool = { ...PATCHES, review: reviewManifests };
  return withLibraries([troubleshoot(ownAnalyzers), KOTS, patches, CHARTS, RULE_TESTS, CRDS, OLM]);
}
