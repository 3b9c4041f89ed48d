import { lint } from "../../authoring/lint/lint.js";
import type { LintOptions } from "../../authoring/lint/lint-file.js";
import { RULES } from "../../authoring/lint/rules/index.js";
import type { Severity } from "../../base/diagnostics/error.js";
import { counted } from "../../base/diagnostics/wording.js";
import { withDocuments } from "../../eval/documents.js";
import { formatGithub, toSarif } from "../../report/annotations.js";
import { fixedData, formatFixed, formatPending } from "../../report/lint.js";
import type { Paint } from "../../report/terminal.js";
import { readSources } from "../../sources/node/inputs.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { checkFixUsage, fixFiles, takesOutput, type FixFlags } from "../fix.js";
import { readLibraries } from "../libraries.js";
import type { LibraryFlag, OutputOptions, SourceOptions, VariableFlag } from "../options.js";
import { printData } from "../output.js";
import { openSource } from "../source.js";
import { paintFor, print, printDiagnostic, printNote, printVerbatim } from "../terminal.js";
import { readVariablesAndPlaceholders } from "../values.js";

interface Options
  extends
    OutputOptions<"sarif" | "github">,
    FixFlags,
    SourceOptions,
    LibraryFlag,
    VariableFlag,
    Pick<LintOptions, "target" | "allowEmpty"> {
  readonly maxWarnings?: number;
  readonly exclude?: string[];
}

/** A chart may define a spec in a file of named templates. */
const RULE_FILE = /\.(?:ya?ml|json|tpl)$/i;

export async function run(files: string[], options: Options): Promise<ExitStatus> {
  const { output, target, allowEmpty, limits, maxWarnings = Infinity } = options;
  checkFixUsage(files, options);
  const sources = await readSources(files, limits, RULE_FILE, options.exclude);
  const [values, documents] = [readVariablesAndPlaceholders(options), await openSource(options)];
  const { libraries } = await readLibraries(options);
  const settings = { target, allowEmpty, ...values, documents, libraries, limits };
  const fixing = options.fix || options.diff ? await fixFiles(sources, settings, options) : undefined;
  const result = fixing?.remaining ?? (await withDocuments(documents, () => lint(sources, settings)));
  const changed = fixing?.changed ?? [];
  const data = { ...result.toJSON(), ...(fixing && { fixed: fixedData(changed) }) };
  const text = (paint: Paint): string => (options.diff ? formatPending : formatFixed)(changed, result, paint);
  if (takesOutput(files, options)) printNote(text(paintFor(process.stderr)));
  else if (output === "text") print(text(paintFor(process.stdout)));
  else if (output === "github") printVerbatim(formatGithub(data.diagnostics));
  else if (output !== "sarif") printData(data, output);
  else printData(toSarif(data.diagnostics, new Map(RULES.map(({ code, summary }) => [code, summary]))), "json");

  const count = (wanted: Severity): number => data.diagnostics.filter(({ severity }) => severity === wanted).length;
  const hasTooMany = count("warning") > maxWarnings;
  if (hasTooMany) {
    const message = `found ${counted(count("warning"), "warning")}, and \`--max-warnings\` allows ${maxWarnings}`;
    printDiagnostic({ code: "max-warnings", severity: "error", message });
  }
  if (fixing?.hasFailed) return EXIT.unusable;
  return hasTooMany || count("error") > 0 || (options.diff && changed.length > 0) ? EXIT.no : EXIT.ok;
}
