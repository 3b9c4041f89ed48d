import { formatPatchComparison } from "../../report/patch-comparison.js";
import { formatPatches } from "../../report/patch.js";
import { comparePatches, type PatchComparison } from "../../tools/clusterapi/patch/compare.js";
import { previewPatches } from "../../tools/clusterapi/patch/index.js";
import type { PatchOptions } from "../../tools/clusterapi/patch/patch-cluster.js";
import type { PatchResult } from "../../tools/clusterapi/patch/result.js";
import type { ExitStatus } from "../exit.js";
import { runPreview, type Preview, type PreviewFlags } from "../preview.js";

const PATCHES: Preview<PatchResult, PatchComparison> = {
  resolve: previewPatches,
  compare: comparePatches,
  format: formatPatches,
  formatComparison: formatPatchComparison,
  diagnosticsOf: ({ diagnostics }) => diagnostics,
};

export function run(files: string[], flags: PreviewFlags & PatchOptions): Promise<ExitStatus> {
  return runPreview(PATCHES, files, flags);
}
