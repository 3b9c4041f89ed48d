// The entry `kwhen/browser`: all of the library that needs no Node. Each file of `browser/` is an entry too, so that a
// page can load a tool when it is first used.
export * from "./language.js";
export type { Finding } from "./base/diagnostics/error.js";
export {
  CLUSTER_CLASS_DIALECT,
  HELM_CHART_PROXY_DIALECT,
  HELM_DIALECT,
  KURL_DIALECT,
  TROUBLESHOOT_DIALECT,
} from "./dialects/template/index.js";

export * from "./browser/analyze.js";
export * from "./browser/chart.js";
export * from "./browser/fleet.js";
export * from "./browser/lint.js";
export * from "./browser/patch.js";
export * from "./browser/requirements.js";
export * from "./browser/service.js";
export * from "./browser/sources.js";
export * from "./browser/test.js";
export * from "./browser/validate.js";
