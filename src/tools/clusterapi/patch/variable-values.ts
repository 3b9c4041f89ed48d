import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { copyData, dig, setOwn, type DataMap } from "../../../base/values/data.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { anyNode, namedList, record, refined, unread, type Field } from "../../../rules/fields.js";
import type { Reader } from "../../../rules/reader.js";
import { requiredText } from "../fields.js";
import { reportFaults, type Variable, type Variables } from "./variables.js";

/** A copy of the value with its defaults, or undefined if it has none and its schema gives none. */
function settle(name: string, { schema }: Variable, node: YamlNode, given: unknown, reader: Reader): unknown {
  const value = schema.applyDefaults(copyData(given));
  if (value === undefined) return undefined;
  const unknownFields = schema.prune(value, { name });
  const faults = unknownFields.length > 0 ? unknownFields : schema.check(value, { name }).errors;
  reportFaults(faults, node, "invalid-variable", reader);
  return value;
}

export interface DeclaredVariables {
  /** The class's own, and those that its extensions declare. */
  readonly variables: Variables;
  /** Whether an extension that was skipped may declare more. */
  readonly hasUnknownVariables: boolean;
}

const VALUE = record({ name: requiredText, value: anyNode, ...unread("definitionFrom") });

/** A Cluster's list of `{name, value}`, defaulted and validated. */
export function variableValues({ variables, hasUnknownVariables }: DeclaredVariables): Field<DataMap> {
  return refined(namedList(VALUE, "name", "variable"), (given, _, reader) => {
    const values: DataMap = {};
    for (const [name, { value: node }] of given) {
      const variable = variables.get(name);
      if (node.value !== "" && !reader.requires(node, "give a value, or leave the variable out")) continue;
      if (variable) setOwn(values, name, settle(name, variable, node, node.value, reader));
      else if (!hasUnknownVariables) {
        const hint = suggestChoice(name, [...variables.keys()]) ?? "declare it in the class's `variables`";
        const message = `the class declares no variable ${quote(name)}`;
        reader.report("unknown-name", message, node.parent!.get("name").span, hint);
      }
    }
    return values;
  });
}

/** Also those that are not in the list but have a default. The required ones must then be set. */
export function clusterWideValues(declared: DeclaredVariables): Field<DataMap> {
  return refined(variableValues(declared), (values, list, reader) => {
    for (const [name, variable] of declared.variables) {
      if (dig(values, name) !== undefined) continue;
      const written = variable.node.get("schema", "openAPIV3Schema", "default");
      const value = settle(name, variable, written, undefined, reader);
      if (value !== undefined) setOwn(values, name, value);
      else if (variable.isRequired) {
        const hint = "set it in `spec.topology.variables`; an override is not enough";
        reader.report("missing-variable", `the required variable ${quote(name)} is not set`, list.keySpan, hint);
      }
    }
    return values;
  });
}
