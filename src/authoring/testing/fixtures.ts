// A test whose objects had the same slip as its rule would prove the slip. They may leave any field out.
import { KwhenError } from "../../base/diagnostics/error.js";
import { isContainer } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { kindOf } from "../../eval/kinds.js";
import { isSlip, neverFits, typeOfField, wordSlip } from "../../eval/slips.js";
import { describeKind, describeType, elementOf, type Type, type ValueKind } from "../../eval/types.js";
import type { Schemas } from "../../kubernetes/schemas.js";

function slipIn(node: YamlNode, type: Type): KwhenError | undefined {
  const { value } = node;
  if (typeof value === "string") {
    const slip = wordSlip(type, value);
    if (slip) return node.error(slip.code, slip.message, slip.hint);
  }
  // YAML's scalars are let be, so that `value: 1` needs no quotes.
  const isOfSameShape = (kind: ValueKind): boolean =>
    isContainer(value) ? kind === kindOf(value) : kind !== "list" && kind !== "map";
  if (value != null && neverFits(type, isOfSameShape)) {
    return node.error(
      "type",
      `this must be ${describeType(type)}, not ${describeKind(kindOf(value))}`,
      "check its indentation",
    );
  }
  for (const inner of [...node.items(), ...node.fields()]) {
    const found = typeof inner.key === "number" ? elementOf(type) : typeOfField(type, inner.key);
    const error = isSlip(found)
      ? new KwhenError("unknown-field", found.message, { span: inner.keySpan, hint: found.hint })
      : slipIn(inner, found);
    if (error) return error;
  }
  return undefined;
}

/** Raises the first field or word that the kind of one of a test's objects lacks. */
export function checkFixtures(objects: readonly YamlNode[], kinds: Schemas): void {
  for (const object of objects) {
    const error = slipIn(object, kinds.ofData(object.value));
    if (error) throw error;
  }
}
