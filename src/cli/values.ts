// Values that go into an expression from the command line, and come out of it.
import { KwhenError } from "../base/diagnostics/error.js";
import { Budget } from "../base/values/budget.js";
import { isContainer, setOwn, type DataMap } from "../base/values/data.js";
import { parseDocuments, parseYaml } from "../base/yaml/parse.js";
import { showControls } from "../report/terminal.js";
import { readSources } from "../sources/node/inputs.js";
import type { OutputOptions } from "./options.js";
import { formatData } from "./output.js";

/** Each `--var NAME=YAML`. */
export function readVariables(assignments: readonly string[] = []): DataMap {
  const variables: DataMap = {};
  for (const assignment of assignments) {
    const [, name, text] = /^([A-Za-z_]\w*)=([^]*)$/.exec(assignment) ?? [];
    if (name === undefined) {
      throw new KwhenError("usage", `\`--var ${assignment}\` does not give a name a value`, {
        hint: "write `--var NAME=VALUE`",
      });
    }
    setOwn(variables, name, parseYaml({ name: `--var ${name}`, text: text! }));
  }
  return variables;
}

/** The one document of a file, or a list of them if there are several. */
export async function readInput(file: string): Promise<unknown> {
  const sources = await readSources([file]);
  const documents = sources.flatMap((source) => parseDocuments(source).documents);
  if (documents.length > 0) return documents.length === 1 ? documents[0] : documents;
  // Taking nothing for null would let `all(...)` pass when the command before the pipe has failed.
  throw new KwhenError("empty", `${sources[0]?.name ?? file} holds no YAML or JSON`, {
    hint: "check what was meant to write it",
  });
}

/**
 * As text, a scalar is bare and the rest is YAML. The budget is for a value that holds the same part many times over,
 * which is small in memory but huge in print.
 */
export function formatValue(value: unknown, format: OutputOptions["output"]): string {
  if (format === "text" && !isContainer(value)) return showControls(String(value));
  return formatData(value, format === "json" ? "json" : "yaml", new Budget());
}
