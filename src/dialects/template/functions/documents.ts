import { attempt, KwhenError, recover } from "../../../base/diagnostics/error.js";
import type { Budget } from "../../../base/values/budget.js";
import { writeJson } from "../../../base/values/json.js";
import { hex, rewrite } from "../../../base/values/text.js";
import { parseWithin, type TextFormat } from "../../../base/yaml/parse-within.js";
import { writeYaml } from "../../../base/yaml/write.js";
import { renderError } from "../errors.js";
import { toData, withFloat64s } from "../values/data.js";
import { describe, Dict, List, type Value } from "../values/types.js";
import { templateFunction, type TemplateFunction } from "./define.js";

function orEmpty(write: () => string): string {
  const text = recover(write);
  return text instanceof KwhenError ? "" : text;
}

const reader =
  (format: TextFormat) =>
  (text: string, budget: Budget): Value | KwhenError => {
    // For making Go's values of it.
    budget.charge(text.length);
    const value = attempt(() => withFloat64s(parseWithin(format, text, budget)));
    if (!(value instanceof KwhenError)) return value;
    // The text is in no file, so the call is the place to point at.
    value.span = undefined;
    if (value.code === "limit") throw value;
    return value;
  };

export const readJson = reader("json");
export const readYaml = reader("yaml");

const complaint = (read: Value | KwhenError, wanted: string): string =>
  read instanceof KwhenError ? read.message : `the text holds ${describe(read)}, not ${wanted}`;

export function mapOrError(read: Value | KwhenError): Dict {
  if (read instanceof Dict) return read;
  return new Dict(new Map(read === null ? [] : [["Error", complaint(read, "a map")]]));
}

export function listOrError(read: Value | KwhenError): List {
  return read instanceof List ? read : new List(read === null ? [] : [complaint(read, "a list")]);
}

/** An escaped backslash is matched too, so that what follows it is not taken for an escape. */
const RAW_ESCAPES = /\\\\|\\ud[89a-f]..|[\u2028\u2029]/g;
const HTML_ESCAPES = new RegExp(`${RAW_ESCAPES.source}|[<>&]`, "g");

function jsonFunctions(name: string, doc: string, escapes: RegExp, pretty = false): TemplateFunction[] {
  const write = (value: Value, budget: Budget): string =>
    rewrite(
      writeJson(toData(value, budget), { pretty, sortKeys: true, signedZero: true, budget }),
      escapes,
      budget,
      (match) => (match === "\\\\" ? match : `\\u${hex(match.length === 1 ? match.charCodeAt(0) : 0xfffd, 4)}`),
    );
  const hidesFailure = escapes === HTML_ESCAPES;
  return [
    templateFunction(`to${name}`, ["value:any"], doc, (value, { budget }) =>
      hidesFailure ? orEmpty(() => write(value, budget)) : write(value, budget),
    ),
    templateFunction(`mustTo${name}`, ["value:any"], "The same, but NaN and infinities fail.", (value, { budget }) =>
      write(value, budget),
    ),
  ];
}

export const JSON_FUNCTIONS: readonly TemplateFunction[] = [
  ...jsonFunctions("Json", "JSON on one line, with sorted keys, and `<`, `>` and `&` escaped.", HTML_ESCAPES),
  ...jsonFunctions("PrettyJson", "JSON, indented by two spaces.", HTML_ESCAPES, true),
  ...jsonFunctions("RawJson", "JSON that leaves `<`, `>` and `&` as they are.", RAW_ESCAPES),
  templateFunction(
    "fromJson",
    ["text:string"],
    "Reads JSON, with numbers as `float64`; else nil.",
    (text, { budget }) => {
      const value = readJson(text, budget);
      return value instanceof KwhenError ? null : value;
    },
  ),
  templateFunction("mustFromJson", ["text:string"], "The same, but bad JSON fails.", (text, { budget }) => {
    const value = readJson(text, budget);
    if (value instanceof KwhenError) throw renderError(`\`mustFromJson\`: ${value.message}`, value.hint);
    return value;
  }),
];

export const YAML_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction("toYaml", ["value:any"], "YAML as Helm writes it, without the last newline.", (value, { budget }) =>
    orEmpty(() => writeYaml(toData(value, budget), { sortKeys: true, fold: true, budget }).slice(0, -1)),
  ),
  templateFunction(
    "fromYaml",
    ["text:string"],
    "Reads a map; a failure is under its key `Error`.",
    (text, { budget }) => mapOrError(readYaml(text, budget)),
  ),
];
