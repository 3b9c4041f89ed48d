import { isError } from "../../base/diagnostics/error.js";
import { formatChartComparison } from "../../report/chart-comparison.js";
import { formatReleases, releaseFailures } from "../../report/chart.js";
import { formatData } from "../../report/values.js";
import { readSources } from "../../sources/node/inputs.js";
import { compareCharts, type ChartComparison } from "../../tools/clusterapi/chart/compare.js";
import { emitProxies } from "../../tools/clusterapi/chart/emit.js";
import { resolveCharts, type ChartResult } from "../../tools/clusterapi/chart/index.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { printData } from "../output.js";
import { readManifestOptions, runPreview, type Preview, type PreviewFlags } from "../preview.js";
import { print, printDiagnostic } from "../terminal.js";

const CHARTS: Preview<ChartResult, ChartComparison> = {
  resolve: resolveCharts,
  compare: compareCharts,
  format: formatReleases,
  formatComparison: formatChartComparison,
  diagnosticsOf: ({ diagnostics, releases }) => [...diagnostics, ...releaseFailures(releases)],
};

async function emit(files: string[], flags: PreviewFlags): Promise<ExitStatus> {
  const { output, limits } = flags;
  const options = await readManifestOptions(flags);
  const { proxies, failed, diagnostics } = emitProxies(await readSources(files, limits), options);
  const problems = [...diagnostics, ...releaseFailures(failed)];
  problems.forEach(printDiagnostic);
  if (problems.some(isError)) {
    const message = "nothing was written, as the provider uninstalls a release whose proxy is left out";
    printDiagnostic({ code: "nothing-emitted", severity: "info", message });
    return EXIT.no;
  }
  if (output === "json") printData({ apiVersion: "v1", kind: "List", items: proxies }, output);
  else print(proxies.map((proxy) => formatData(proxy, "yaml")).join("---\n"));
  return EXIT.ok;
}

export function run(files: string[], flags: PreviewFlags & { readonly emit?: boolean }): Promise<ExitStatus> {
  return flags.emit ? emit(files, flags) : runPreview(CHARTS, files, flags);
}
