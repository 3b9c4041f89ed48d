export { compareCharts, type ChartComparison } from "../tools/clusterapi/chart/compare.js";
export { emitProxies, type EmitResult } from "../tools/clusterapi/chart/emit.js";
export { resolveCharts, type ChartResult } from "../tools/clusterapi/chart/index.js";
export type { ChartOptions } from "../tools/clusterapi/chart/releases.js";
