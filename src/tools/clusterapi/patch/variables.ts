import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { isMap, type DataMap } from "../../../base/values/data.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { anyNode, flag, namedList, record, refined, required, unread, type Field } from "../../../rules/fields.js";
import type { Reader } from "../../../rules/reader.js";
import type { Fault } from "../../crd/faults.js";
import { compileSchema, type CompiledSchema } from "../../crd/schema/compiled.js";
import { requiredText } from "../fields.js";
import { variableSchemaFaults } from "./variable-schema.js";

export interface Variable {
  readonly node: YamlNode;
  readonly isRequired: boolean;
  readonly schema: CompiledSchema;
}

export type Variables = ReadonlyMap<string, Variable>;

const KEYWORDS = `type format description example default enum required properties additionalProperties items
  minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength pattern minItems maxItems uniqueItems
  minProperties maxProperties allOf anyOf oneOf not x-metadata x-kubernetes-validations x-kubernetes-int-or-string
  x-kubernetes-preserve-unknown-fields`.split(/\s+/);

/** The schema as Cluster API holds it. It has fewer keywords than a CRD, and drops the others, such as `nullable`. */
function knownPart(node: YamlNode, dropped: YamlNode[]): unknown {
  if (!isMap(node.value)) return node.value;
  const part = (below: YamlNode): unknown => knownPart(below, dropped);
  const schema: DataMap = {};
  for (const field of node.fields()) {
    const [keyword, { value }] = [String(field.key), field];
    if (!KEYWORDS.includes(keyword)) {
      dropped.push(field);
    } else if (keyword === "properties" && isMap(value)) {
      schema[keyword] = Object.fromEntries(field.fields().map((property) => [property.key, part(property)]));
    } else if (keyword.endsWith("Of") && Array.isArray(value)) {
      schema[keyword] = field.items().map(part);
    } else if (keyword !== "x-metadata") {
      schema[keyword] = ["items", "additionalProperties", "not"].includes(keyword) ? part(field) : value;
    }
  }
  return schema;
}

export function reportFaults(faults: readonly Fault[], node: YamlNode, code: string, reader: Reader): void {
  for (const { path, message, hint, reason } of faults) {
    const place = node.get(...path.steps);
    reader.report(code, `${path.field}: ${message}`, reason === "UnknownField" ? place.keySpan : place.span, hint);
  }
}

const VARIABLE_FIELDS = record({
  name: requiredText,
  required: required(flag, "add `required: true` or `required: false`"),
  schema: record({ openAPIV3Schema: required(anyNode) }),
  ...unread("metadata", "deprecatedV1Beta1Metadata"),
});

const VARIABLE = refined(VARIABLE_FIELDS, (values, node, reader): Variable => {
  const [{ name }, written] = [values, values.schema.openAPIV3Schema];
  if (name === "builtin" || name.includes(".")) {
    const reason = name === "builtin" ? "that name is taken" : "a dot separates the steps of a path";
    const message = `a variable cannot be called ${quote(name)}: ${reason}`;
    reader.report("bad-name", message, node.get("name").span, "rename it");
  }
  const dropped: YamlNode[] = [];
  const schema = compileSchema(knownPart(written, dropped), { name, limits: reader.settings.limits });
  if (dropped.length > 0) {
    const keywords = [...new Set(dropped.map(({ key }) => String(key)))];
    const message = `Cluster API ignores ${keywords.map(quote).join(", ")} in the schema of a variable`;
    reader.report("ignored-field", message, dropped[0]!.keySpan, didYouMean(keywords[0]!, KEYWORDS), "warning");
  }
  const faults = schema.faults.length > 0 ? schema.faults : variableSchemaFaults(schema, name);
  if (written.value != null) reportFaults(faults, written, "bad-schema", reader);
  return { node, isRequired: values.required, schema };
});

export const VARIABLES: Field<Variables> = namedList(VARIABLE, "name", "variable");
