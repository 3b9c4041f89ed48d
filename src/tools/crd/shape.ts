// Strict decoding into one of the server's Go types: metadata, a CRD, a schema. Unlike kwhen's own readers of fields,
// it finds every fault, and gives each in the server's words.
import { didYouMean, type Hint } from "../../base/diagnostics/suggest.js";
import { isMap, own, setOwn, type DataMap } from "../../base/values/data.js";
import { isNumeric, toDouble } from "../../base/values/number.js";
import { base64Bytes } from "../../dialects/go/base64.js";
import { goQuote } from "../../dialects/go/quote.js";
import { asInt64, jsonType } from "../../dialects/go/wording.js";
import { parseTimestamp } from "../../dialects/openapi/formats/time.js";
import { unknownField, type Fault, type Verdict } from "./faults.js";
import type { FieldPath } from "./field-path.js";

export interface Decoding {
  readonly verdict: Verdict;
  /** Where the server uses a decoder that drops unknown fields without a word. */
  readonly isLenient: boolean;
}

/** Gives a clean copy of a value. A null becomes the type's zero, and a wrong type adds an error. */
export type Shape = (value: unknown, path: FieldPath, decoding: Decoding) => unknown;

function refuse(path: FieldPath, { verdict }: Decoding, message: string, hint?: Hint): undefined {
  verdict.errors.push({ path, reason: "BadRequest", message, hint });
  return undefined;
}

export function wrongType(value: unknown, path: FieldPath, decoding: Decoding, type: string): undefined {
  const found = isNumeric(value) ? "number" : jsonType(value).replace("boolean", "bool");
  const hint = type === "string" && typeof value !== "object" ? "put quotes around the value" : undefined;
  return refuse(path, decoding, `cannot unmarshal ${found} into field ${path.field} of type ${type}`, hint);
}

function scalar(type: string, zero: unknown, read: (value: unknown) => unknown): Shape {
  return (value, path, decoding) => (value === null ? zero : (read(value) ?? wrongType(value, path, decoding, type)));
}

function integer(bits: number): Shape {
  return scalar(`int${bits}`, 0, (value) => {
    const whole = asInt64(value);
    return whole !== undefined && BigInt.asIntN(bits, whole) === whole ? Number(whole) : undefined;
  });
}

function textThat(isGood: (text: string) => boolean, what: string): Shape {
  return (value, path, decoding) => {
    const read = text(value, path, decoding);
    if (typeof read !== "string" || isGood(read)) return read;
    return refuse(path, decoding, `cannot read ${goQuote(read)} in field ${path.field} as ${what}`);
  };
}

export const anything: Shape = (value) => value;
export const text = scalar("string", "", (value) => (typeof value === "string" ? value : undefined));
export const flag = scalar("bool", false, (value) => (typeof value === "boolean" ? value : undefined));
export const float = scalar("float64", 0, (value) => (isNumeric(value) ? toDouble(value) : undefined));
export const int32 = integer(32);
export const int64 = integer(64);
export const time = textThat((read) => parseTimestamp(read) !== undefined, "an RFC 3339 time");
export const bytes = textThat((read) => base64Bytes(read) !== undefined, "base64");

export function listOf(item: Shape): Shape {
  return (value, path, decoding) =>
    Array.isArray(value)
      ? value.map((element, index) => item(element, path.key(index), decoding))
      : wrongType(value, path, decoding, "list");
}

export function mapOf(item: Shape): Shape {
  return (value, path, decoding) => {
    if (!isMap(value)) return wrongType(value, path, decoding, "map");
    const map: DataMap = {};
    for (const key of Object.keys(value)) setOwn(map, key, item(value[key], path.child(key), decoding));
    return Object.keys(map).length > 0 ? map : undefined;
  };
}

export function lenient(shape: Shape): Shape {
  return (value, path, { verdict }) => shape(value, path, { verdict, isLenient: true });
}

function isZero(value: unknown): boolean {
  return value === "" || value === false || (Array.isArray(value) && value.length === 0);
}

function ignoredField(path: FieldPath, hint: Hint | undefined): Fault {
  return {
    path,
    reason: "IgnoredField",
    message: `the server silently drops the unknown field ${goQuote(path.field)}`,
    hint,
  };
}

/**
 * As in Go, a field that is null, `""`, `false`, `[]` or an empty map is the same as none, and is left out.
 * `pointers` are the fields for which only null is.
 */
export function struct(fields: Record<string, Shape>, pointers: Record<string, Shape> = {}): Shape {
  const known = { ...fields, ...pointers };
  return (value, path, decoding) => {
    if (value === null) return {};
    if (!isMap(value)) return wrongType(value, path, decoding, "object");
    const result: DataMap = {};
    for (const key of Object.keys(value)) {
      const shape = own(known, key) as Shape | undefined;
      if (!shape) {
        const hint = didYouMean(key, Object.keys(known));
        if (decoding.isLenient) decoding.verdict.warnings.push(ignoredField(path.child(key), hint));
        else decoding.verdict.errors.push(unknownField(path.child(key), hint));
      } else if (value[key] !== null) {
        const read = shape(value[key], path.child(key), decoding);
        if (read !== undefined && (!isZero(read) || key in pointers)) result[key] = read;
      }
    }
    return result;
  };
}

/** The result may be used only if the verdict got no error. */
export function decode<Result>(shape: Shape, value: unknown, path: FieldPath, verdict: Verdict): Result {
  return shape(value, path, { verdict, isLenient: false }) as Result;
}
