// Strict decoding into one of the server's Go types: metadata, a CRD, a schema. The walk is the front end's, and the
// words are the server's.
import { hintOf, isError } from "../../base/diagnostics/error.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { isContainer } from "../../base/values/data.js";
import { isNumeric, toDouble } from "../../base/values/number.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { base64Bytes } from "../../dialects/go/base64.js";
import { goQuote } from "../../dialects/go/quote.js";
import { asInt64, jsonType } from "../../dialects/go/wording.js";
import { parseTimestamp } from "../../dialects/openapi/formats/time.js";
import {
  anyNode,
  decode,
  optional,
  readBy,
  readWritten,
  refined,
  scalar,
  text,
  type Field,
  type Fields,
  type OtherKeys,
  type ValueOf,
} from "../../rules/fields.js";
import type { FieldProblem, Reader } from "../../rules/reader.js";
import { unknownField, type Fault, type Faults } from "./faults.js";
import { dottedPath, type FieldPath } from "./field-path.js";
import { isSecret } from "./secrets.js";

function integer(bits: number): Field<number> {
  return scalar("number", `int${bits}`, 0, ({ value }) => {
    const whole = asInt64(value);
    return whole !== undefined && BigInt.asIntN(bits, whole) === whole ? Number(whole) : undefined;
  });
}

export function textThat(isGood: (text: string) => boolean, wanted: string): Field<string> {
  return refined(text, (read, node, reader) => {
    if (typeof node.value === "string" && !isGood(read))
      reader.add({ code: "format", severity: "error", message: read, node, wanted });
    return read;
  });
}

export const anything = refined(anyNode, ({ value }) => value);
export const float = scalar("number", "float64", 0, ({ value }) => (isNumeric(value) ? toDouble(value) : undefined));
export const int32 = integer(32);
export const int64 = integer(64);
export const time = textThat((read) => parseTimestamp(read) !== undefined, "an RFC 3339 time");
export const microTime = textThat(
  (read) => parseTimestamp(read) !== undefined && /[.,]\d{6}(?!\d)/.test(read),
  "an RFC 3339 time with microseconds",
);
export const bytes = textThat((read) => base64Bytes(read) !== undefined, "base64");

/** Where the server uses a decoder that drops unknown fields without a word. */
export function lenient<Value>(field: Field<Value>): Field<Value> {
  return readBy((node, reader) => {
    const { problems } = reader;
    const before = problems.length;
    const value = field.read(node, reader);
    for (let at = before; at < problems.length; at++) {
      if (problems[at]!.code === "unknown-field") problems[at] = { ...problems[at]!, severity: "warning" };
    }
    return value;
  });
}

const nameNearest: OtherKeys = (entry, known, reader) =>
  reader.unknownField(entry, didYouMean(String(entry.key), known));

function omittingZero(field: Field): Field {
  const isStruct = field.label === "object";
  const read = (node: YamlNode, reader: Reader): unknown => {
    const value = node.value === null ? undefined : field.read(node, reader);
    const isZero =
      value === "" || value === false || (!isStruct && isContainer(value) && Object.keys(value).length === 0);
    return isZero ? undefined : value;
  };
  return { ...field, read };
}

/** What is left of a struct: the fields that are set. */
type Written<Own extends Fields> = { -readonly [Name in keyof Own]?: NonNullable<ValueOf<Own[Name]>> };

/**
 * As in Go, a field that is null, `""`, `false`, `[]` or an empty map is the same as none, and is left out.
 * `pointers` are the fields for which only null is.
 */
export function struct<Own extends Fields, Pointers extends Fields = Record<never, never>>(
  fields: Own,
  pointers?: Pointers,
): Field<Written<Own & Pointers>> {
  const known: Record<string, Field> = {};
  for (const [name, field] of Object.entries<Field>(pointers ?? {})) known[name] = optional(field);
  for (const [name, field] of Object.entries(fields)) known[name] = omittingZero(field);
  const read = (node: YamlNode, reader: Reader): Written<Own & Pointers> =>
    readWritten(node, known, nameNearest, reader, "object") as Written<Own & Pointers>;
  return { label: "object", fields: known, read };
}

const GO_TYPES: Readonly<Record<string, string>> = {
  text: "string",
  "true or false": "bool",
  "a list": "list",
  "a map": "map",
};

function toFault(problem: FieldProblem, root: FieldPath, hidesValue: boolean): Fault {
  const { code, severity, node, wanted = "" } = problem;
  const { value } = node!;
  const path = dottedPath(node!.path, root);
  if (code === "unknown-field") {
    const fault = unknownField(path, hintOf(problem));
    const message = `the server silently drops the unknown field ${goQuote(path.field)}`;
    return severity === "error" ? fault : { ...fault, reason: "IgnoredField", message };
  }
  if (code === "format") {
    const message = `cannot read ${hidesValue ? "the value" : goQuote(String(value))} in field ${path.field} as ${wanted}`;
    return { path, reason: "BadRequest", message };
  }
  const found = isNumeric(value) ? "number" : jsonType(value).replace("boolean", "bool");
  const message = `cannot unmarshal ${found} into field ${path.field} of type ${GO_TYPES[wanted] ?? wanted}`;
  const hint = wanted === "text" && !isContainer(value) ? problem.hint : undefined;
  return { path, reason: "BadRequest", message, hint };
}

/** Gives a clean copy of the data, which may be used only if `faults` got no error. */
export function decodeAsServer<Result>(field: Field, data: unknown, path: FieldPath, faults: Faults): Result {
  const { value, problems } = decode(field, data);
  for (const problem of problems) {
    (isError(problem) ? faults.errors : faults.warnings).push(toFault(problem, path, isSecret(data)));
  }
  return value as Result;
}
