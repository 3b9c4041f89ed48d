import { isError } from "../../base/diagnostics/error.js";
import { formatPatchComparison } from "../../report/patch-comparison.js";
import { formatPatches } from "../../report/patch.js";
import { readSources } from "../../sources/node/inputs.js";
import { comparePatches } from "../../tools/clusterapi/patch/compare.js";
import { previewPatches } from "../../tools/clusterapi/patch/index.js";
import type { PatchOptions } from "../../tools/clusterapi/patch/patch-cluster.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { readLibraries } from "../libraries.js";
import type { LibraryFlag, OutputOptions, VariableFlag } from "../options.js";
import { printData } from "../output.js";
import { paintFor, print, printDiagnostic } from "../terminal.js";
import { readPlaceholders } from "../values.js";

interface Options extends OutputOptions, Omit<PatchOptions, "limits">, LibraryFlag, VariableFlag {
  readonly baseline?: readonly string[];
}

export async function run(files: string[], flags: Options): Promise<ExitStatus> {
  const options = { ...flags, placeholders: readPlaceholders(flags.var), ...(await readLibraries(flags)) };
  const sources = await readSources(files, flags.limits);
  const comparison =
    flags.baseline && comparePatches(sources, await readSources(flags.baseline, flags.limits), options);
  const result = comparison ?? previewPatches(sources, options);
  const paint = paintFor(process.stdout);
  if (options.output !== "text") printData(result.toJSON(), options.output);
  else if (comparison) print(formatPatchComparison(comparison, paint));
  else print(formatPatches(result, options.explain ?? false, paint));
  result.diagnostics.forEach(printDiagnostic);
  return result.diagnostics.some(isError) || comparison?.changes.length ? EXIT.no : EXIT.ok;
}
