// The paths of `valueFrom.variable`: `name`, then `.field` steps, each with at most one `[index]`.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { counted, quote } from "../../../base/diagnostics/wording.js";
import { dig, type DataMap } from "../../../base/values/data.js";

export function variableOf(path: string): string {
  return path.split(/[.[]/, 1)[0]!;
}

/** The value, or else why there is none. */
export function lookUp(variables: DataMap, path: string): { value: unknown } | { unset: string } {
  let value: unknown = variables;
  let walked = "";
  for (const step of path.split(".")) {
    const [, field, index] = /^([^[\]]+)(?:\[(\d+)\])?$/.exec(step) ?? [];
    if (field === undefined) {
      throw new KwhenError("bad-path", `${quote(step)} cannot be a step of a variable's path`, {
        hint: "write `name.field[0].field`, with an index from 0",
      });
    }
    walked += (walked && ".") + field;
    value = dig(value, field);
    if (value === undefined) return { unset: `${walked} is not set` };
    if (index === undefined) continue;
    if (!Array.isArray(value)) throw new KwhenError("type", `${walked} is no list, so it has no element ${index}`);
    if (Number(index) >= value.length) {
      return { unset: `${walked} has ${counted(value.length, "element")}, and none at ${index}` };
    }
    walked += `[${index}]`;
    value = value[Number(index)];
  }
  return { value };
}
