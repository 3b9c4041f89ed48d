import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { copyData, dig, setOwn, type DataMap } from "../../../base/values/data.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { Reader } from "../reader.js";
import { reportFaults, type Variable, type Variables } from "./variables.js";

/** A copy of the value with its defaults, or undefined if it has none and its schema gives none. */
function settle(name: string, { schema }: Variable, node: YamlNode, given: unknown, reader: Reader): unknown {
  const value = schema.applyDefaults(copyData(given));
  if (value === undefined) return undefined;
  const unknownFields = schema.prune(value, { name });
  reportFaults(
    unknownFields.length > 0 ? unknownFields : schema.check(value, { name }).errors,
    node,
    "invalid-variable",
    reader,
  );
  return value;
}

/** Defaults and validates the variables that a Cluster sets. */
export class VariableValues {
  private readonly variables: Variables;
  private readonly reader: Reader;
  private readonly allowsUndeclared: boolean;

  /** `allowsUndeclared` is for when an extension that is not at hand may declare more. */
  constructor(variables: Variables, allowsUndeclared: boolean, reader: Reader) {
    this.variables = variables;
    this.allowsUndeclared = allowsUndeclared;
    this.reader = reader;
  }

  /** Those of one list of `{name, value}`. */
  given(list: YamlNode): DataMap {
    const { variables, reader } = this;
    const values: DataMap = {};
    for (const [name, item] of reader.named(list, "name", "variable")) {
      const node = reader.closedMap(item, ["name", "value", "definitionFrom"]).get("value");
      const variable = variables.get(name);
      if (node.value !== "" && !reader.required(node, "give a value, or leave the variable out")) continue;
      if (variable) setOwn(values, name, settle(name, variable, node, node.value, reader));
      else if (!this.allowsUndeclared) {
        const hint = suggestChoice(name, [...variables.keys()]) ?? "declare it in the class's `variables`";
        reader.report("unknown-name", `the class declares no variable ${quote(name)}`, item.get("name").span, hint);
      }
    }
    return values;
  }

  /** Also those that are not in the list but have a default. The required ones must then be set. */
  clusterWide(list: YamlNode): DataMap {
    const values = this.given(list);
    for (const [name, variable] of this.variables) {
      if (dig(values, name) !== undefined) continue;
      const value = settle(
        name,
        variable,
        variable.node.get("schema", "openAPIV3Schema", "default"),
        undefined,
        this.reader,
      );
      if (value !== undefined) setOwn(values, name, value);
      else if (variable.isRequired) {
        const hint = "set it in `spec.topology.variables`; an override is not enough";
        this.reader.report("missing-variable", `the required variable ${quote(name)} is not set`, list.keySpan, hint);
      }
    }
    return values;
  }
}
