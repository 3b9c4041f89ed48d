// An external patch that is skipped may have added what a later operation needs.
import { isMap } from "../../../base/values/data.js";
import type { JsonOperation } from "./json-patch.js";
import type { Operation } from "./model.js";
import { childOf, formatPointer } from "./pointer.js";

const isListPlace = (segment: string): boolean => segment === "-" || segment === "0";

/** What adds the least that the operation needs. Undefined if all is there, or if a value of another kind is in its way. */
export function assumePath({ op, path }: Operation, root: unknown): JsonOperation | undefined {
  const needsEnd = op === "replace" || op === "remove";
  const needed = needsEnd ? path : path.slice(0, -1);
  let parent = root;
  for (const [depth, segment] of needed.entries()) {
    const child = childOf(parent, segment);
    const isEnd = depth === path.length - 1;
    if (child === undefined || (child === null && !isEnd)) {
      if (!isMap(parent) || needed.slice(depth + 1).some(isListPlace)) return undefined;
      const innermost: unknown = needsEnd ? null : isListPlace(path.at(-1)!) ? [] : {};
      const value = needed.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), innermost);
      return { op: "add", path: formatPointer(needed.slice(0, depth + 1)), value };
    }
    parent = child;
  }
  return undefined;
}
