// What a tool declares its documents with. As in Go, a field that is absent or null has its type's empty value. So has
// one that cannot be read, which is reported.
import { DEFAULT_LIMITS } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { slipOf, suggestChoice, type Hint } from "../base/diagnostics/suggest.js";
import { quote } from "../base/diagnostics/wording.js";
import { isContainer, isMap, setOwn, type DataMap } from "../base/values/data.js";
import { YamlNode } from "../base/yaml/node.js";
import { Reader, type Described, type FieldProblem } from "./reader.js";

export interface Field<Value = unknown> extends Described {
  /** The fields of a map, or of each map in a list. */
  readonly fields?: Fields | undefined;
  /** Of a list. */
  readonly item?: Field | undefined;
  read(node: YamlNode, reader: Reader): Value;
}

export type Fields = Readonly<Record<string, Field>>;
export type ValueOf<Of> = Of extends Field<infer Value> ? Value : never;
export type ValuesOf<Own extends Fields> = { readonly [Name in keyof Own]: ValueOf<Own[Name]> };

/** `convert` gives undefined for a value of another type. `wanted` says in an error what the value must be. */
export function scalar<Value>(
  label: string,
  wanted: string,
  empty: Value,
  convert: (node: YamlNode) => Value | undefined,
): Field<Value> {
  return {
    label,
    read: (node, reader) => (node.value == null ? empty : (convert(node) ?? reader.wrongType(node, wanted) ?? empty)),
  };
}

export const text = scalar("text", "text", "", ({ value }) => (typeof value === "string" ? value : undefined));
/** Any scalar will do, as it was spelled: `cpuCapacity: 4` and `when: true` need no quotes. */
export const spelledText = scalar("text", "text", "", (node) => (isContainer(node.value) ? undefined : node.spelling));
export const flag = scalar("boolean", "true or false", false, ({ value }) =>
  typeof value === "boolean" ? value : undefined,
);
export const wholeNumber = scalar("number", "a whole number", 0, ({ value }) =>
  Number.isInteger(value) ? (value as number) : undefined,
);
/** As the file has it, whatever it is. */
export const anyNode: Field<YamlNode> = { label: "any", read: (node) => node };

/** Fields that a map may have, and that kwhen has no use for. */
export const unread = (...names: string[]): Record<never, never> =>
  Object.fromEntries(names.map((name) => [name, anyNode]));

export function listOf<Value>(item: Field<Value>): Field<Value[]> {
  return {
    ...item,
    item,
    label: `list of ${item.label}`,
    read(node, reader) {
      if (node.value != null && !Array.isArray(node.value)) reader.wrongType(node, "a list");
      return node.items().map((element) => item.read(element, reader));
    },
  };
}

function entriesOf(node: YamlNode, reader: Reader, wanted = "a map"): YamlNode[] {
  if (node.value != null && !isMap(node.value)) reader.wrongType(node, wanted);
  return node.fields();
}

/** A map with any keys. */
export function mapOf<Value>(item: Field<Value>): Field<Record<string, Value>> {
  return {
    label: "map",
    read(node, reader) {
      const values: Record<string, Value> = {};
      for (const entry of entriesOf(node, reader)) setOwn(values, String(entry.key), item.read(entry, reader));
      return values;
    },
  };
}

/** What becomes of a key that a map does not declare. */
export type OtherKeys = (entry: YamlNode, known: readonly string[], reader: Reader) => void;

/** The hint for a key that is not known. To respell it must not overwrite a key that is there. */
export function keyHint({ key, parent }: YamlNode, hint: Hint | undefined): Hint | undefined {
  const isTaken = typeof hint === "object" && parent?.get(hint.meant).value !== undefined;
  return isTaken ? `\`${hint.meant}\` is here too: move what is under \`${key}\` to it` : hint;
}

export const refuseOthers: OtherKeys = (entry, known, reader) =>
  reader.unknownField(entry, keyHint(entry, suggestChoice(String(entry.key), known)));

/** For a map that has more fields than kwhen reads, so that only a misspelling of one of these is a mistake. */
export const refuseSlips: OtherKeys = (entry, known, reader) => {
  const hint = slipOf(String(entry.key), known);
  if (hint) reader.unknownField(entry, keyHint(entry, hint));
};

export const ignoreOthers: OtherKeys = () => {};

/** The one walk over a map's keys. It gives the values of those that are written, in their order, but none that is undefined. */
export function readWritten(
  node: YamlNode,
  fields: Fields,
  others: OtherKeys,
  reader: Reader,
  wanted?: string,
): DataMap {
  const values: DataMap = {};
  reader.settings.onFields?.(node, fields);
  for (const entry of entriesOf(node, reader, wanted)) {
    const key = String(entry.key);
    const value = Object.hasOwn(fields, key)
      ? fields[key]!.read(entry, reader)
      : others(entry, Object.keys(fields), reader);
    if (value !== undefined) values[key] = value;
  }
  return values;
}

/** A map with these fields. */
export function record<Own extends Fields>(fields: Own, others = refuseOthers): Field<ValuesOf<Own>> {
  return {
    label: "map",
    fields,
    read(node, reader) {
      const written = readWritten(node, fields, others, reader);
      // What is no map at all lacks every field, which is not worth saying.
      const forAbsent = node.value == null || isMap(node.value) ? reader : new Reader(reader.settings);
      const values: DataMap = {};
      for (const name in fields) {
        const entry = node.get(name);
        values[name] = entry.value === undefined ? fields[name]!.read(entry, forAbsent) : written[name];
      }
      return values as ValuesOf<Own>;
    },
  };
}

/** One field of a map, whose others are not looked at. */
export function under<Value>(key: string, field: Field<Value>): Field<Value> {
  const fields = { [key]: field };
  const read = (node: YamlNode, reader: Reader): Value => {
    reader.settings.onFields?.(node, fields);
    return field.read(node.get(key), reader);
  };
  return { label: "map", fields, read };
}

/** A field that the parts here cannot describe. */
export const readBy = <Value>(read: Field<Value>["read"]): Field<Value> => ({ label: "any", read });

/** A field whose value is checked further, or made into another. */
export function refined<Value, Result>(
  field: Field<Value>,
  refine: (value: Value, node: YamlNode, reader: Reader) => Result,
): Field<Result> {
  return { ...field, read: (node, reader) => refine(field.read(node, reader), node, reader) };
}

export function optional<Value>(field: Field<Value>): Field<Value | undefined> {
  return { ...field, read: (node, reader) => (node.value == null ? undefined : field.read(node, reader)) };
}

export function required<Value>(field: Field<Value>, hint?: string): Field<Value> {
  // What is missing inside a missing field is not reported again.
  return {
    ...field,
    read: (node, reader) => field.read(node, reader.requires(node, hint) ? reader : new Reader(reader.settings)),
  };
}

/** A map whose declaration depends on what is written, as a rule's names depend on the variables beside it. */
export function declaredBy<Value>(declare: (node: YamlNode, reader: Reader) => Field<Value>): Field<Value> {
  return { label: "map", read: (node, reader) => declare(node, reader).read(node, reader) };
}

/** A list of maps, by the text under `key`, which no two may share. */
export function namedList<Value>(item: Field<Value>, key: string, what: string): Field<Map<string, Value>> {
  return refined(listOf(item), (values, list, reader) => {
    const named = new Map<string, Value>();
    for (const [index, value] of values.entries()) {
      const { value: name, span } = list.get(index, key);
      if (typeof name !== "string" || name === "") continue;
      if (!named.has(name)) named.set(name, value);
      else reader.report("duplicate-name", `the ${what} ${quote(name)} is here twice`, span, "rename or remove one");
    }
    return named;
  });
}

/** Text that is parsed, such as a pattern. Undefined if it is empty, bad, or written by a template of the file's. */
export function parsed<Value>(
  label: string,
  parse: (source: Source, node: YamlNode, reader: Reader) => Value,
  written = spelledText,
): Field<Value | undefined> {
  return refined({ ...written, label }, (given, node, reader) =>
    given === "" || reader.masks.touches(node)
      ? undefined
      : reader.attempt(node.span, () => parse(node.asSource(), node, reader)),
  );
}

/** For data that is in no rule file, such as a cluster's objects. */
export function decode<Value>(field: Field<Value>, data: unknown): { value: Value; problems: readonly FieldProblem[] } {
  const reader = new Reader({ limits: DEFAULT_LIMITS });
  return { value: field.read(YamlNode.of(data), reader), problems: reader.problems };
}
