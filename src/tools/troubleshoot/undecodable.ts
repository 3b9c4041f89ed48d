// An analyzer's settings as Troubleshoot decodes them, which is stricter than kwhen reads them.
import {
  flag,
  ignoreOthers,
  listOf,
  mapOf,
  record,
  text,
  wholeNumber,
  type Field,
  type Fields,
} from "../../rules/fields.js";
import { Reader, type FieldProblem, type ReadSettings } from "../../rules/reader.js";
import type { Masks } from "../../rules/masks.js";
import type { Check } from "./check.js";
import { flagOrText, textList } from "./collectors/decoded.js";
import { COMMON_FIELDS } from "./fields.js";
import { VERDICTS } from "./outcome.js";

const withOnly = (fields: Fields): Field => record(fields, ignoreOthers);

const OUTCOME = withOnly({ when: text, message: text, uri: text });

/** The settings that kwhen reads by itself. */
const BY_NAME: Fields = {
  exclude: flagOrText,
  strict: flagOrText,
  outcomes: listOf(withOnly(Object.fromEntries(VERDICTS.map((verdict) => [verdict, OUTCOME])))),
  matchExpressions: listOf(withOnly({ key: text, operator: text, values: textList })),
};

/** Any other scalar is text to Troubleshoot. */
const BY_LABEL: Fields = { boolean: flag, number: wholeNumber, map: mapOf(text) };

function asDecoded({ label, item, fields }: Pick<Field, "label" | "item" | "fields">): Field {
  if (item) return listOf(asDecoded(item));
  if (!fields) return BY_LABEL[label] ?? text;
  return withOnly(
    Object.fromEntries(Object.entries(fields).map(([name, one]) => [name, BY_NAME[name] ?? asDecoded(one)])),
  );
}

/** Each value of a type for which Troubleshoot drops the whole document. */
export function findUndecodable({ analyzer, node }: Check, settings: ReadSettings, masks: Masks): FieldProblem[] {
  const reader = new Reader(settings, masks);
  asDecoded({ label: "map", fields: { ...analyzer.fields, ...COMMON_FIELDS } }).read(node, reader);
  return reader.problems;
}
