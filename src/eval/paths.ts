import { shown, worded } from "../base/diagnostics/wording.js";
import { isMap, own } from "../base/values/data.js";
import { refuseRemoved } from "../base/values/removed.js";
import { notAVersion, undecidedSeries, Version } from "../base/values/version.js";
import { printField } from "../parser/print.js";
import type { Frame } from "./frame.js";
import { describe, typeError } from "./kinds.js";

export const VERSION_PARTS = ["major", "minor", "patch"];

function versionPart(version: Version, index: number): number {
  if (version.isLabel) throw notAVersion(shown(version.spelling));
  if (version.isSeries && index >= version.numbers.length) throw undecidedSeries(version);
  return version.numbers[index] ?? 0;
}

export function fieldHint(kind: string, name: string): string | undefined {
  if (kind === "list") {
    return `write \`[*]${printField(name)}\` for every element, or \`[0]${printField(name)}\` for the first`;
  }
  return kind === "version" ? "a version has `.major`, `.minor` and `.patch`" : undefined;
}

export function fieldOf(value: unknown, name: string): unknown {
  if (isMap(value)) return own(value, name) ?? null;
  if (value == null) return null;
  if (value instanceof Version && VERSION_PARTS.includes(name)) return versionPart(value, VERSION_PARTS.indexOf(name));
  const kind = Array.isArray(value) ? "list" : value instanceof Version ? "version" : "";
  throw typeError(worded`${describe(value)} has no field \`${shown(name, name)}\``, fieldHint(kind, name));
}

export function elementAt(value: unknown, index: unknown, frame: Frame): unknown {
  refuseRemoved(index, frame);
  if (typeof index === "string") {
    frame.scanText(index.length);
    return fieldOf(value, index);
  }
  if (!Number.isInteger(index)) throw typeError(worded`an index is a whole number or text, not ${describe(index)}`);
  if (Array.isArray(value)) return value.at(index as number) ?? null;
  if (value == null) return null;
  const hint = isMap(value) ? "put quotes around a map's key" : undefined;
  throw typeError(worded`${describe(value)} has no element ${String(index)}`, hint);
}

export function elementsOf(value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  if (value == null) return [];
  const hint = isMap(value) ? "use `| values` for a map" : undefined;
  throw typeError(worded`\`[*]\` needs a list, not ${describe(value)}`, hint);
}
