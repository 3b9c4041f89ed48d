// The settings of analyzers. Unlike Kubernetes, they take any scalar for text.
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { didYouMean, suggestChoice } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { isNumeric, toDouble } from "../../base/values/number.js";
import { compilePattern, type Pattern } from "../../base/values/pattern.js";
import type { YamlNode } from "../../base/yaml/node.js";
import {
  anyNode,
  keyHint,
  listOf,
  parsed,
  record,
  scalar,
  spelledText,
  type Field,
  type Fields,
  type OtherKeys,
  type ValuesOf,
} from "../../rules/fields.js";
import { expression } from "../../rules/site-fields.js";
import type { ExpressionSite } from "../../rules/sites.js";
import { OUTCOME_FIELDS, OUTCOMES, VERDICTS } from "./outcome.js";

/** Troubleshoot ignores a setting that it does not know. One that resembles none may be a newer Troubleshoot's. */
export const tolerateSetting: OtherKeys = (entry, known, reader) => {
  const key = String(entry.key);
  const isOfOutcome = [...VERDICTS, ...OUTCOME_FIELDS].includes(key) && known.includes("outcomes");
  const hint = isOfOutcome ? "it belongs in an item of `outcomes`" : keyHint(entry, didYouMean(key, known));
  const message = `${quote(key)} is ignored here`;
  const severity = hint ? "error" : "warning";
  reader.tolerate("unknown-field", message, entry.keySpan, hint ?? suggestChoice(key, known), severity);
};

/** A template that gave nothing may have left empty text. */
function setting<Value>(label: string, wanted: string, empty: Value, convert: (value: unknown) => Value | undefined) {
  const field = scalar(label, wanted, empty, ({ value }) => (value === "" ? empty : convert(value)));
  return (doc: string): Field<Value> => ({ ...field, doc });
}

/** The kinds of setting. Each takes the sentence that documents it. */
export const F = {
  text: (doc: string): Field<string> => ({ ...spelledText, doc }),
  boolean: setting("boolean", "true or false", false, (value) => (typeof value === "boolean" ? value : undefined)),
  number: setting("number", "a number", 0, (value) => (isNumeric(value) ? toDouble(value) : undefined)),
  list: listOf,
  map: <Own extends Fields>(doc: string, fields: Own): Field<ValuesOf<Own>> => ({
    ...record(fields, tolerateSetting),
    doc,
  }),
  /** Text that is parsed, such as a pattern. An error in it points into the file. Undefined if it is not given. */
  parsed: <Value>(
    label: string,
    doc: string,
    parse: (source: Source, limits: Limits) => Value,
  ): Field<Value | undefined> => ({
    ...parsed(label, (source, _, reader) => parse(source, reader.settings.limits)),
    doc,
  }),
  /** Text of some form, such as an address. `parse` gives undefined for text that is not like the example. */
  formatted: <Value>(
    label: string,
    doc: string,
    example: string,
    parse: (text: string) => Value | undefined,
  ): Field<Value | undefined> =>
    F.parsed(label, doc, ({ text }): Value => {
      const value = parse(text);
      if (value !== undefined) return value;
      throw new KwhenError("spec", `${quote(text)} is not a valid ${label}`, { hint: `write it like \`${example}\`` });
    }),
  pattern: (doc: string): Field<Pattern | undefined> => F.parsed("pattern", doc, ({ text }) => compilePattern(text)),
  /** For `context.evaluate`. Lint checks it too. */
  expression: (doc: string): Field<ExpressionSite | undefined> => ({ ...expression(), doc }),
  /** As the file has it, for the analyzer to read by itself. */
  node: (label: string, doc: string): Field<YamlNode> => ({ ...anyNode, label, doc }),
};

/** The settings that every analyzer has. The engine reads `exclude`, `strict` and `outcomes`. */
export const COMMON_FIELDS = {
  checkName: F.text("The title of the results."),
  collectorName: F.text("The name of the collector whose files are read."),
  exclude: F.node("boolean", "Whether to leave the analyzer out."),
  strict: F.node("boolean", "Copied onto the results, for KOTS. It changes no verdict."),
  outcomes: { ...OUTCOMES, doc: "The verdicts, each with `when`, `message` and `uri`." },
  annotations: F.node("map", "Notes, which are not read."),
};

export type SettingsOf<Own extends Fields> = ValuesOf<Own> & ValuesOf<typeof COMMON_FIELDS>;

/** For a setting that the analyzer cannot do without. */
export function needed<Value>(value: Value | undefined, name: string): Value {
  if (value) return value;
  throw new KwhenError("spec", `this analyzer needs \`${name}\``, { hint: `add \`${name}:\` beside \`outcomes:\`` });
}
