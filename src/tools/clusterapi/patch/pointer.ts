// JSON Pointer (RFC 6901).
import { isMap, own } from "../../../base/values/data.js";

export type Pointer = readonly string[];

/** The text is empty, or starts with `/`. */
export function parsePointer(text: string): Pointer {
  const segments = text.split("/").slice(1);
  return segments.map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function formatPointer(pointer: Pointer): string {
  return pointer.map((segment) => `/${segment.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

/** For two pointers as text: whether the first is the second, or below it. */
export function isWithin(path: string, outer: string): boolean {
  return path.startsWith(outer) && (path.length === outer.length || path[outer.length] === "/");
}

export function overlap(a: string, b: string): boolean {
  return isWithin(a, b) || isWithin(b, a);
}

export function toIndex(segment: string): number | undefined {
  return /^(?:0|[1-9]\d*)$/.test(segment) ? Number(segment) : undefined;
}

export function childOf(parent: unknown, segment: string): unknown {
  if (Array.isArray(parent)) return parent[toIndex(segment) ?? parent.length];
  return isMap(parent) ? own(parent, segment) : undefined;
}

/** Undefined if there is nothing at the path. */
export function valueAt(root: unknown, pointer: Pointer): unknown {
  return pointer.reduce(childOf, root);
}
