import { isMap, own } from "../../base/values/data.js";
import { isSlip, typeOfField, type Slip } from "../../eval/slips.js";
import { elementOf, type Type } from "../../eval/types.js";

/**
 * Troubleshoot's `path` and `yamlPath`: parts split at dots, with an index as a part of its own (`a.[0].b`). A missing
 * last key is null. Undefined for a bad path: one that goes on from null, names a key of a list or is past its end.
 */
export function valueAtPath(root: unknown, path: string): unknown {
  let value = root;
  for (const part of path === "" ? [] : path.split(".")) {
    const index = /^\[(\d+)\]$/.exec(part)?.[1];
    if (index !== undefined) value = Array.isArray(value) ? value[Number(index)] : undefined;
    else value = isMap(value) ? (own(value, part) ?? null) : undefined;
    if (value === undefined) return undefined;
  }
  return value;
}

/** The type of the value at such a path, or what is wrong with the path. */
export function typeAtPath(root: Type, path: string): Type | Slip {
  let type = root;
  for (const part of path === "" ? [] : path.split(".")) {
    const found = /^\[\d+\]$/.test(part) ? elementOf(type) : typeOfField(type, part);
    if (isSlip(found))
      return type.kind === "list" ? { ...found, hint: `give an index first, as in \`[0].${part}\`` } : found;
    type = found;
  }
  return type;
}
