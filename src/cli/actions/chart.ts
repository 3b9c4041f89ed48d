import { isError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { formatChartComparison } from "../../report/chart-comparison.js";
import { formatReleases, releaseFailures } from "../../report/chart.js";
import { formatData } from "../../report/values.js";
import { readSources } from "../../sources/node/inputs.js";
import { compareCharts } from "../../tools/clusterapi/chart/compare.js";
import { emitProxies } from "../../tools/clusterapi/chart/emit.js";
import { resolveCharts } from "../../tools/clusterapi/chart/index.js";
import type { ChartOptions } from "../../tools/clusterapi/chart/releases.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { readLibraries } from "../libraries.js";
import type { LibraryFlag, OutputOptions, VariableFlag } from "../options.js";
import { printData } from "../output.js";
import { paintFor, print, printDiagnostic } from "../terminal.js";
import { readPlaceholders } from "../values.js";

interface Options extends OutputOptions, Omit<ChartOptions, "limits">, LibraryFlag, VariableFlag {
  readonly emit?: boolean;
  readonly baseline?: readonly string[];
}

function emit(sources: readonly Source[], { output, libraries, placeholders, limits }: Options): ExitStatus {
  const { proxies, failed, diagnostics } = emitProxies(sources, { libraries, placeholders, limits });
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

export async function run(files: string[], flags: Options): Promise<ExitStatus> {
  const options = { ...flags, placeholders: readPlaceholders(flags.var), ...(await readLibraries(flags)) };
  const sources = await readSources(files, flags.limits);
  if (options.emit) return emit(sources, options);
  const comparison = flags.baseline && compareCharts(sources, await readSources(flags.baseline, flags.limits), options);
  const result = comparison ?? resolveCharts(sources, options);
  const paint = paintFor(process.stdout);
  if (options.output !== "text") printData(result.toJSON(), options.output);
  else if (comparison) print(formatChartComparison(comparison, paint));
  else print(formatReleases(result, options.explain ?? false, paint));
  [...result.diagnostics, ...releaseFailures(result.releases)].forEach(printDiagnostic);
  return result.releases.some(({ error }) => error) || comparison?.changes.length ? EXIT.no : EXIT.ok;
}
