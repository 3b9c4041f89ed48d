import { isMap, own } from "../../../base/values/data.js";
import { groupBy } from "../../../base/values/group-by.js";
import { dataKey, sameData } from "../../../base/values/identity.js";
import { formatPointer, type Pointer } from "./pointer.js";

/** One difference. What was added has no `before`, and what was removed no `after`. */
export interface Change {
  /** A removed element has its old index, and any other its new one. */
  readonly path: string;
  readonly before?: unknown;
  readonly after?: unknown;
}

/**
 * Pairs the indexes of equal elements, in order. Beyond the common start and end it takes the first match, which
 * is linear where the longest common subsequence would be quadratic.
 */
function pairEqual(before: readonly unknown[], after: readonly unknown[]): [old: number, now: number][] {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && sameData(before[start], after[start])) start++;
  let tail = 0;
  while (start + tail < shorter && sameData(before.at(-1 - tail), after.at(-1 - tail))) tail++;

  const middle = Array.from({ length: before.length - tail - start }, (_, index) => before.length - tail - 1 - index);
  const places = groupBy(middle, (index) => dataKey(before[index]));
  const pairs = Array.from({ length: start }, (_, index): [number, number] => [index, index]);
  let last = -1;
  for (let now = start; now < after.length - tail; now++) {
    const candidates = places.get(dataKey(after[now])) ?? [];
    while (candidates.length > 0 && candidates.at(-1)! <= last) candidates.pop();
    if (candidates.length > 0) pairs.push([(last = candidates.pop()!), now]);
  }
  for (let left = tail; left > 0; left--) pairs.push([before.length - left, after.length - left]);
  return pairs;
}

/** The differences between two values, at the deepest paths that tell them. */
export function changesBetween(original: unknown, patched: unknown, root: Pointer): Change[] {
  const changes: Change[] = [];

  const compareLists = (before: readonly unknown[], after: readonly unknown[], path: Pointer): void => {
    let [old, now] = [0, 0];
    for (const [oldEnd, nowEnd] of [...pairEqual(before, after), [before.length, after.length] as const]) {
      const wereEdited = oldEnd - old === nowEnd - now;
      for (; !wereEdited && old < oldEnd; old++) compare(before[old], undefined, [...path, String(old)]);
      for (; now < nowEnd; now++) compare(wereEdited ? before[old++] : undefined, after[now], [...path, String(now)]);
      [old, now] = [oldEnd + 1, nowEnd + 1];
    }
  };

  const compare = (before: unknown, after: unknown, path: Pointer): void => {
    if (before === after) return;
    if (Array.isArray(before) && Array.isArray(after)) return compareLists(before, after, path);
    if (isMap(before) && isMap(after)) {
      const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
      for (const key of keys) compare(own(before, key), own(after, key), [...path, key]);
    } else if (!sameData(before, after)) {
      changes.push({ path: formatPointer(path), before, after });
    }
  };

  compare(original, patched, root);
  return changes;
}
