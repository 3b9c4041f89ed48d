// A type for people to read.
import { printField } from "../parser/print.js";
import { writeText } from "../parser/text.js";
import type { Type } from "./types.js";

/** On one line: "list of Pod", "text: Pending or Running". */
export function typeText(type: Type): string {
  const { kind, element, words, origins, oneOf } = type;
  if (type.isQuantity) return "quantity";
  if (kind === "any") return oneOf?.length ? oneOf.map(typeText).join(" or ") : "any";
  if (words) return `one of ${words.map(writeText).join(", ")}`;
  if (element) return element.kind === "any" && !element.oneOf?.length ? kind : `${kind} of ${typeText(element)}`;
  return origins?.every(({ path }) => path === "")
    ? [...new Set(origins.map((origin) => origin.kind))].join(" or ")
    : kind;
}

/** That line, and one for each field of the map, or of the maps in the list. */
export function typeLines(type: Type): string[] {
  let inner = type;
  while (inner.element) inner = inner.element;
  const fields = Object.entries(inner.fields ?? {}).map(([name, field]) => `  ${printField(name)}: ${typeText(field)}`);
  return [typeText(type), ...fields, ...(inner.open && fields.length > 0 ? ["  and any other field"] : [])];
}
