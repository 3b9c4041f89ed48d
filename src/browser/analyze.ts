export { formatAnalysisHtml } from "../report/analysis-html.js";
export { analyze, type AnalyzeOptions } from "../tools/troubleshoot/analyze.js";
export { defineAnalyzer, type AnalyzerDeclaration } from "../tools/troubleshoot/declaration.js";
export { F } from "../tools/troubleshoot/fields.js";
export type { Analysis, AnalysisResult } from "../tools/troubleshoot/result.js";
export type { Selection } from "../tools/troubleshoot/selection.js";
export { shorthand, type Shorthand } from "../tools/troubleshoot/shorthands/shorthand.js";
