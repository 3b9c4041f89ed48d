import { KwhenError, pointAt } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { isContainer, isMap, type DataMap } from "../../base/values/data.js";
import { isNumeric, toDouble } from "../../base/values/number.js";
import { compilePattern, type Pattern } from "../../base/values/pattern.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { describe } from "../../eval/kinds.js";
import { refuseKotsTemplate } from "./kots.js";

/**
 * A setting of an analyzer. One that is absent has its type's empty value, as in Go. Unlike Cluster API's `Reader`, it
 * takes any scalar for text, and stops at the first mistake.
 */
export interface Field<Value = unknown> {
  /** For the docs: `text`, `list of text`. */
  readonly label: string;
  readonly doc: string;
  /** The fields of a map, or of each map in a list. */
  readonly fields?: Fields | undefined;
  /** Of a list. */
  readonly item?: Field | undefined;
  read(node: YamlNode): Value;
}

export type Fields = Readonly<Record<string, Field>>;

type ValuesOf<Own extends Fields> = {
  readonly [Name in keyof Own]: Own[Name] extends Field<infer Value> ? Value : never;
};

export function wrongType(node: YamlNode, wanted: string): KwhenError {
  refuseKotsTemplate(node);
  const name = typeof node.key === "string" ? `\`${node.key}\`` : "this item";
  return node.error(
    "type",
    `${name} must be ${wanted}, not ${describe(node.value)}`,
    "check its indentation and its quotes",
  );
}

/** Any scalar will do, as it was spelled: `cpuCapacity: 4` and `when: true` need no quotes. */
export function readText(node: YamlNode): string {
  if (isContainer(node.value)) throw wrongType(node, "text");
  return node.spelling;
}

function readSetting(node: YamlNode): string {
  refuseKotsTemplate(node);
  return readText(node);
}

export function readList(node: YamlNode): YamlNode[] {
  if (node.value != null && !Array.isArray(node.value)) throw wrongType(node, "a list");
  return node.items();
}

export function readMap(node: YamlNode): DataMap | undefined {
  if (node.value != null && !isMap(node.value)) throw wrongType(node, "a map");
  return (node.value as DataMap | null) ?? undefined;
}

export function readFields<Own extends Fields>(fields: Own, node: YamlNode): ValuesOf<Own> {
  readMap(node);
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, field.read(node.get(name))]),
  ) as ValuesOf<Own>;
}

function scalar<Value>(label: string, wanted: string, empty: Value, read: (value: unknown) => Value | undefined) {
  return (doc: string): Field<Value> => ({
    label,
    doc,
    read(node) {
      refuseKotsTemplate(node);
      const value = node.value == null || node.value === "" ? empty : read(node.value);
      if (value === undefined) throw wrongType(node, wanted);
      return value;
    },
  });
}

/** The kinds of setting. Each takes the sentence that documents it. */
export const F = {
  text: (doc: string): Field<string> => ({ label: "text", doc, read: readSetting }),
  boolean: scalar("boolean", "true or false", false, (value) => (typeof value === "boolean" ? value : undefined)),
  number: scalar("number", "a number", 0, (value) => (isNumeric(value) ? toDouble(value) : undefined)),
  list: <Value>(item: Field<Value>): Field<Value[]> => ({
    ...item,
    item,
    label: `list of ${item.label}`,
    read: (node) => readList(node).map(item.read),
  }),
  map: <Own extends Fields>(doc: string, fields: Own): Field<ValuesOf<Own>> => ({
    label: "map",
    doc,
    fields,
    read: (node) => readFields(fields, node),
  }),
  /** Text that is parsed, such as a pattern. An error in it points into the file. Undefined if it is not given. */
  parsed: <Value>(label: string, doc: string, parse: (source: Source) => Value): Field<Value | undefined> => ({
    label,
    doc,
    read(node) {
      try {
        return readSetting(node) === "" ? undefined : parse(node.asSource());
      } catch (error) {
        throw pointAt(error, node.span);
      }
    },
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
  /** The text of an expression, which lint checks too. */
  expression: (doc: string): Field<Source | undefined> => F.parsed("expression", doc, (source) => source),
  /** As the file has it, for the analyzer to read by itself. */
  node: (label: string, doc: string): Field<YamlNode> => ({ label, doc, read: (node) => node }),
};

/** The settings that every analyzer has. The engine reads `exclude`, `strict` and `outcomes`. */
export const COMMON_FIELDS = {
  checkName: { label: "text", doc: "The title of the results.", read: readText },
  collectorName: F.text("The name of the collector whose files are read."),
  exclude: F.node("boolean", "Whether to leave the analyzer out."),
  strict: F.node("boolean", "Copied onto the results, for KOTS. It changes no verdict."),
  outcomes: F.node("list", "The verdicts, each with `when`, `message` and `uri`."),
  annotations: F.node("map", "Notes, which are not read."),
};

export type SettingsOf<Own extends Fields> = ValuesOf<Own> & ValuesOf<typeof COMMON_FIELDS>;

/** For a setting that the analyzer cannot do without. */
export function required<Value>(value: Value | undefined, name: string): Value {
  if (value) return value;
  throw new KwhenError("spec", `this analyzer needs \`${name}\``, { hint: `add \`${name}:\` beside \`outcomes:\`` });
}
