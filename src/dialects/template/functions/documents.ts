import { attempt, KwhenError, recover } from "../../../base/diagnostics/error.js";
import type { Budget } from "../../../base/values/budget.js";
import { writeJson } from "../../../base/values/json.js";
import { rewrite, unicodeEscape } from "../../../base/values/text.js";
import { parseWithin, type TextFormat } from "../../../base/yaml/parse-within.js";
import { writeYaml } from "../../../base/yaml/write.js";
import { FAILURE_STEPS, renderError } from "../errors.js";
import { toData, withFloat64s } from "../values/data.js";
import { describe, Dict, List, type Value } from "../values/types.js";
import { onText, onValue, type TemplateFunction } from "./define.js";

function orEmpty(budget: Budget, write: () => string): string {
  const text = recover(write);
  if (!(text instanceof KwhenError)) return text;
  budget.charge(FAILURE_STEPS);
  return "";
}

function read(format: TextFormat, text: string, budget: Budget): Value | KwhenError {
  // For making Go's values of it.
  budget.charge(text.length);
  const value = attempt(() => withFloat64s(parseWithin(format, text, budget)));
  if (!(value instanceof KwhenError)) return value;
  // The text is in no file, so the call is the place to point at.
  value.span = undefined;
  if (value.code === "limit") throw value;
  budget.charge(FAILURE_STEPS);
  return value;
}

const complaint = (value: Value | KwhenError, wanted: string): string =>
  value instanceof KwhenError ? value.message : `the text holds ${describe(value)}, not ${wanted}`;

export function mapReader(name: string, format: TextFormat): TemplateFunction {
  return onText(name, "Reads a map; a failure is under its key `Error`.", (text, budget) => {
    const value = read(format, text, budget);
    if (value instanceof Dict) return value;
    return new Dict(new Map(value === null ? [] : [["Error", complaint(value, "a map")]]));
  });
}

export function listReader(name: string, format: TextFormat): TemplateFunction {
  return onText(name, "Reads a list; a failure is its one element.", (text, budget) => {
    const value = read(format, text, budget);
    return value instanceof List ? value : new List(value === null ? [] : [complaint(value, "a list")]);
  });
}

/** An escaped backslash is matched too, so that what follows it is not taken for an escape. */
const RAW_ESCAPES = /\\\\|\\ud[89a-f]..|[\u2028\u2029]/g;
const HTML_ESCAPES = new RegExp(`${RAW_ESCAPES.source}|[<>&]`, "g");

const escapeAsGo = (match: string): string =>
  match === "\\\\" ? match : unicodeEscape(match.length === 1 ? match : "\ufffd");

function jsonFunctions(name: string, doc: string, escapes: RegExp, pretty = false): TemplateFunction[] {
  const write = (value: Value, budget: Budget): string => {
    const json = writeJson(toData(value, budget), { pretty, sortKeys: true, signedZero: true, budget });
    return rewrite(json, escapes, budget, escapeAsGo);
  };
  const hidesFailure = escapes === HTML_ESCAPES;
  return [
    onValue(`to${name}`, doc, (value, budget) =>
      hidesFailure ? orEmpty(budget, () => write(value, budget)) : write(value, budget),
    ),
    onValue(`mustTo${name}`, "The same, but NaN and infinities fail.", write),
  ];
}

export const JSON_FUNCTIONS: readonly TemplateFunction[] = [
  ...jsonFunctions("Json", "JSON on one line, with sorted keys, and `<`, `>` and `&` escaped.", HTML_ESCAPES),
  ...jsonFunctions("PrettyJson", "JSON, indented by two spaces.", HTML_ESCAPES, true),
  ...jsonFunctions("RawJson", "JSON that leaves `<`, `>` and `&` as they are.", RAW_ESCAPES),
  onText("fromJson", "Reads JSON, with numbers as `float64`; else nil.", (text, budget) => {
    const value = read("json", text, budget);
    return value instanceof KwhenError ? null : value;
  }),
  onText("mustFromJson", "The same, but bad JSON fails.", (text, budget) => {
    const value = read("json", text, budget);
    if (value instanceof KwhenError) throw renderError(`\`mustFromJson\`: ${value.message}`, value.hint);
    return value;
  }),
];

export const YAML_FUNCTIONS: readonly TemplateFunction[] = [
  onValue("toYaml", "YAML as Helm writes it, without the last newline.", (value, budget) =>
    orEmpty(budget, () => writeYaml(toData(value, budget), { sortKeys: true, fold: true, budget }).slice(0, -1)),
  ),
  mapReader("fromYaml", "yaml"),
];
