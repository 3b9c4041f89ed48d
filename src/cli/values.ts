// `--var`, as variables and as placeholders.
import { attempt, KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { namesCredential } from "../base/secrets/secrets.js";
import { setOwn, type DataMap } from "../base/values/data.js";
import { parseYaml } from "../base/yaml/parse.js";
import type { PlaceholderValues } from "../rules/placeholders/syntax.js";
import type { VariableFlag } from "./options.js";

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
  return MAY_BE_VERSION.test(text.trim()) ? text.trim() : parseYaml(source, limits);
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
