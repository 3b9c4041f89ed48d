// Values that go into an expression from the command line, and come out of it.
import { attempt, KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { namesCredential } from "../base/secrets/secrets.js";
import { digText, setOwn, type DataMap } from "../base/values/data.js";
import { requireWhole } from "../base/yaml/objects.js";
import { parseDocuments, parseYaml } from "../base/yaml/parse.js";
import { formatValue, isBare } from "../report/values.js";
import type { PlaceholderValues } from "../rules/placeholders/syntax.js";
import { readSources } from "../sources/node/inputs.js";
import type { OutputOptions, RunLimits, VariableFlag } from "./options.js";
import { isFile, print, printVerbatim } from "./terminal.js";

/** YAML would make 1.3 of `1.30`. As text it is read as what it meets. */
const MAY_BE_VERSION = /^\d+\.\d+0$/;

/** Each `--var NAME=TEXT`, as it was typed. */
export function readPlaceholders(assignments: readonly string[] = []): PlaceholderValues {
  const variables: Record<string, string> = {};
  for (const assignment of assignments) {
    const [, name, text] = /^([A-Za-z_]\w*)=([^]*)$/.exec(assignment) ?? [];
    if (name === undefined) {
      throw new KwhenError("usage", `\`--var ${assignment.replace(/=.*/s, "=...")}\` does not give a name a value`, {
        hint: "write `--var NAME=VALUE`",
      });
    }
    if (Object.hasOwn(variables, name)) {
      throw new KwhenError("usage", `--var ${name} is given twice`, { hint: "a name has one value: leave one out" });
    }
    setOwn(variables, name, text);
  }
  return variables;
}

function readVariable(name: string, text: string, limits: Limits): unknown {
  const source = { name: `--var ${name}`, text, holdsSecret: () => namesCredential(name) };
  return MAY_BE_VERSION.test(text) ? text : parseYaml(source, limits);
}

/** Each `--var NAME=YAML`. */
export function readVariables({ var: assignments, limits }: VariableFlag): DataMap {
  const written = Object.entries(readPlaceholders(assignments));
  return Object.fromEntries(written.map(([name, text]) => [name, readVariable(name, text, limits)]));
}

/** For a command that takes `--var` in both ways. A placeholder's value need not be YAML by itself, and is then text. */
export function readVariablesAndPlaceholders({ var: assignments, limits }: VariableFlag): {
  variables: DataMap;
  placeholders: PlaceholderValues;
} {
  const placeholders = readPlaceholders(assignments);
  const values = Object.entries(placeholders).map(([name, text]) => {
    const value = attempt(() => readVariable(name, text, limits));
    return [name, value instanceof KwhenError ? text : value];
  });
  return { variables: Object.fromEntries(values), placeholders };
}

/** The one document of a file, or a list of them if there are several. */
export async function readInput(file: string, limits: Limits): Promise<unknown> {
  const sources = await readSources([file], limits);
  const documents = sources.flatMap((source) => {
    const found = parseDocuments(source, limits).documents;
    // Other data may have `items` too.
    requireWhole(
      source,
      found.filter((document) => digText(document, "apiVersion")),
    );
    return found;
  });
  if (documents.length > 0) return documents.length === 1 ? documents[0] : documents;
  // Taking nothing for null would let `all(...)` pass when the command before the pipe has failed.
  throw new KwhenError("empty", `${sources[0]?.name ?? file} holds no YAML or JSON`, {
    hint: "check what was meant to write it",
  });
}

/** No reader takes an escape in bare text back, so a workflow command in it is escaped only where it may be obeyed. */
export function printValue(value: unknown, { output: format, limits }: OutputOptions & RunLimits): void {
  const mayBeObeyed = Boolean(process.env.GITHUB_ACTIONS) && !isFile(process.stdout);
  (isBare(value, format) && !mayBeObeyed ? printVerbatim : print)(formatValue(value, format, limits) || "\n");
}
