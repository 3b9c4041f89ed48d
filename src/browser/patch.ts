export { comparePatches, type PatchComparison } from "../tools/clusterapi/patch/compare.js";
export { previewPatches } from "../tools/clusterapi/patch/index.js";
export type { PatchOptions } from "../tools/clusterapi/patch/patch-cluster.js";
export type { PatchResult } from "../tools/clusterapi/patch/result.js";
