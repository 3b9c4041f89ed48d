// The package's public API. Each name is a promise, and docs/library.md lists them all.
export * from "./language.js";
export type { Finding } from "./base/diagnostics/error.js";
export {
  CLUSTER_CLASS_DIALECT,
  HELM_CHART_PROXY_DIALECT,
  HELM_DIALECT,
  KURL_DIALECT,
  TROUBLESHOOT_DIALECT,
} from "./dialects/template/index.js";

export { openCluster, type ClusterOptions } from "./sources/cluster/open.js";
export { memoryDocuments, type MemoryOptions } from "./sources/memory.js";
export { openDocuments, type OpenOptions } from "./sources/node/open.js";
export { withDocuments, type Documents } from "./eval/documents.js";

export { analyze, type AnalyzeOptions } from "./tools/troubleshoot/analyze.js";
export { defineAnalyzer, type AnalyzerDeclaration } from "./tools/troubleshoot/declaration.js";
export { formatFleet, type FleetFormat } from "./report/fleet.js";
export { findBundles } from "./sources/node/bundles.js";
export type { FleetSource } from "./tools/troubleshoot/fleet/analyzer.js";
export { analyzeFleet, mergeFleet, type Fleet, type FleetOptions } from "./tools/troubleshoot/fleet/index.js";
export { F } from "./tools/troubleshoot/fields.js";
export type { Analysis, AnalysisResult } from "./tools/troubleshoot/result.js";
export type { Selection } from "./tools/troubleshoot/selection.js";
export { shorthand, type Shorthand } from "./tools/troubleshoot/shorthands/shorthand.js";

export { emitProxies, type EmitResult } from "./tools/clusterapi/chart/emit.js";
export { resolveCharts, type ChartResult } from "./tools/clusterapi/chart/index.js";
export type { ChartOptions } from "./tools/clusterapi/chart/releases.js";
export { collect, type CollectOptions, type CollectResult } from "./tools/troubleshoot/collect/collect.js";
export { lintAndFix, type Fixed, type FixedFile, type FixResult } from "./authoring/lint/fix/fix.js";
export { lint, type LintOptions, type LintResult } from "./authoring/lint/lint.js";
export { previewPatches } from "./tools/clusterapi/patch/index.js";
export type { PatchOptions } from "./tools/clusterapi/patch/patch-cluster.js";
export type { PatchResult } from "./tools/clusterapi/patch/result.js";
export { checkRequirements, type RequirementsOptions } from "./tools/olm/check.js";
export type { RequirementsResult, RequirementStatus } from "./tools/olm/result.js";
export { servePatches, type PatchServer, type ServeOptions } from "./tools/clusterapi/serve/server.js";
export type { TestRun } from "./authoring/testing/result.js";
export { runTests, type TestOptions } from "./authoring/testing/run-tests.js";
export { validateModule, type ModuleFiles } from "./tools/crd/module.js";
export type { Problem, Validation } from "./tools/crd/result.js";
export type { InputFile } from "./sources/input-file.js";
export type { SkipReason } from "./tools/crd/skipped.js";
export { validate, type ValidateOptions } from "./tools/crd/validate.js";
