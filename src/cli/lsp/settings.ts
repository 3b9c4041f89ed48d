// The editor's settings under `kwhen`. Each stands for the option of its name.
import { throwFirstError } from "../../base/diagnostics/error.js";
import { suggestChoice } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { decode, listOf, record, refined, text, type ValueOf } from "../../rules/fields.js";
import { readPlaceholders } from "../values.js";

const TARGET = refined(text, (name, { span }, reader): "troubleshoot" | undefined => {
  if (name === "troubleshoot" || name === "") return name || undefined;
  return reader.report("usage", `there is no target ${quote(name)}`, span, suggestChoice(name, ["troubleshoot"]));
});

const SETTINGS = record({ from: text, target: TARGET, var: listOf(text), values: listOf(text), namespace: text });

export type Settings = ValueOf<typeof SETTINGS>;

/** It throws a `KwhenError` for any that is wrong. */
export function readSettings(given: unknown): Settings {
  // Lua has one empty table for a list and a map.
  const { value, problems } = decode(SETTINGS, Array.isArray(given) && given.length === 0 ? {} : given);
  throwFirstError(problems);
  readPlaceholders(value.var);
  return value;
}
