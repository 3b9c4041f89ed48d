import { TEST_FILE } from "../../authoring/testing/inputs.js";
import { runTests } from "../../authoring/testing/on-disk.js";
import type { TestOptions } from "../../authoring/testing/run-tests.js";
import { formatTests, formatTestsJunit, toTestsJson } from "../../report/tests.js";
import { readSources } from "../../sources/node/inputs.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { readLibraries } from "../libraries.js";
import type { LibraryFlag, OutputOptions, VariableFlag } from "../options.js";
import { printData } from "../output.js";
import { paintFor, print, printDiagnostic } from "../terminal.js";
import { readVariablesAndPlaceholders } from "../values.js";

interface Options extends OutputOptions<"junit">, Omit<TestOptions, "limits">, LibraryFlag, VariableFlag {
  readonly minCoverage?: number;
}

export async function run(names: string[], options: Options): Promise<ExitStatus> {
  const { output, minCoverage = 0 } = options;
  const files = await readSources(names.length > 0 ? names : ["."], options.limits, TEST_FILE);
  const values = readVariablesAndPlaceholders(options);
  const result = await runTests(files, { ...options, ...values, ...(await readLibraries(options)) });
  if (output === "text") print(formatTests(result, paintFor(process.stdout)));
  else if (output === "junit") print(formatTestsJunit(result));
  else printData(toTestsJson(result), output);

  const { reached, total, percent } = result.coverage;
  const isCovered = reached * 100 >= minCoverage * total;
  if (!isCovered) {
    const message = `the tests reach ${percent}% of the outcomes, and \`--min-coverage\` is ${minCoverage}%`;
    const hint = "add a test for each outcome that is not reached";
    printDiagnostic({ code: "coverage", severity: "error", message, hint });
  }
  return isCovered && result.tests.every(({ passed }) => passed) ? EXIT.ok : EXIT.no;
}
