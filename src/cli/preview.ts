// What `patch` and `chart` share: each shows what some manifests come to, or how that differs from a baseline.
import { isError, type Diagnostic } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import type { Paint } from "../report/terminal.js";
import { readSources } from "../sources/node/inputs.js";
import type { ManifestOptions } from "../tools/clusterapi/manifests.js";
import { EXIT, type ExitStatus } from "./exit.js";
import { readLibraries } from "./libraries.js";
import type { LibraryFlag, OutputOptions, VariableFlag } from "./options.js";
import { printData } from "./output.js";
import { paintFor, print, printDiagnostic } from "./terminal.js";
import { readPlaceholders } from "./values.js";

export interface PreviewFlags extends OutputOptions, LibraryFlag, VariableFlag {
  readonly baseline?: readonly string[];
  readonly explain?: boolean | undefined;
}

/** A command's calls of the library. The options have all of its flags. */
export interface Preview<Result, Comparison> {
  resolve(sources: readonly Source[], options: ManifestOptions): Result;
  compare(sources: readonly Source[], baseline: readonly Source[], options: ManifestOptions): Comparison;
  format(result: Result, explain: boolean, paint: Paint): string;
  formatComparison(comparison: Comparison, paint: Paint): string;
  /** An error among them makes the answer no. */
  diagnosticsOf(result: Result): readonly Diagnostic[];
}

export async function readManifestOptions(flags: PreviewFlags): Promise<ManifestOptions> {
  return { limits: flags.limits, placeholders: readPlaceholders(flags.var), ...(await readLibraries(flags)) };
}

export async function runPreview<
  Result extends { toJSON(): object },
  Comparison extends Result & { readonly changes: readonly unknown[] },
>(preview: Preview<Result, Comparison>, files: string[], flags: PreviewFlags): Promise<ExitStatus> {
  const { baseline, limits, output, explain = false } = flags;
  const options = { ...flags, ...(await readManifestOptions(flags)) };
  const sources = await readSources(files, limits);
  const comparison = baseline && preview.compare(sources, await readSources(baseline, limits), options);
  const result = comparison ?? preview.resolve(sources, options);
  const paint = paintFor(process.stdout);
  if (output !== "text") printData(result.toJSON(), output);
  else print(comparison ? preview.formatComparison(comparison, paint) : preview.format(result, explain, paint));
  const diagnostics = preview.diagnosticsOf(result);
  diagnostics.forEach(printDiagnostic);
  return diagnostics.some(isError) || comparison?.changes.length ? EXIT.no : EXIT.ok;
}
