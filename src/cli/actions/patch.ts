import { isError } from "../../base/diagnostics/error.js";
import { formatPatches } from "../../report/patch.js";
import { readSources } from "../../sources/node/inputs.js";
import { previewPatches } from "../../tools/clusterapi/patch/index.js";
import type { PatchOptions } from "../../tools/clusterapi/patch/patch-cluster.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { readLibraries } from "../libraries.js";
import type { LibraryFlag, OutputOptions, VariableFlag } from "../options.js";
import { printData } from "../output.js";
import { paintFor, print, printDiagnostic } from "../terminal.js";
import { readPlaceholders } from "../values.js";

export async function run(
  files: string[],
  options: OutputOptions & PatchOptions & LibraryFlag & VariableFlag,
): Promise<ExitStatus> {
  const placeholders = readPlaceholders(options.var);
  const result = previewPatches(await readSources(files), {
    ...options,
    placeholders,
    ...(await readLibraries(options)),
  });
  if (options.output === "text") print(formatPatches(result, options.explain ?? false, paintFor(process.stdout)));
  else printData(result.toJSON(), options.output);
  result.diagnostics.forEach(printDiagnostic);
  return result.diagnostics.some(isError) ? EXIT.no : EXIT.ok;
}
