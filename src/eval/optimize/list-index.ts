// An index splits a list by one key, and each of the groups by the next, when that group is first asked for.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { plain } from "../../base/values/literal.js";
import { remembered } from "../../base/values/memo.js";
import { isMark } from "../../base/values/removed.js";
import type { Frame, SharedWork } from "../frame.js";

type List = readonly unknown[];

/** Two of the same type are equal just if they are identical, null equals only itself, and neither is an error. */
export type Key = string | number | boolean | null;

/** A shorter list is as quickly gone through. */
const SHORTEST_INDEXED = 8;
/** An engine may hash a longer text by its length alone. */
const LONGEST_KEY = 1000;

export function toKey(operand: unknown): Key | undefined {
  const value = plain(operand) ?? null;
  if (typeof value === "string") return value.length > LONGEST_KEY || isMark(value) ? undefined : value;
  return value === null || typeof value === "boolean" || Number.isFinite(value) ? (value as Key) : undefined;
}

/** Gives undefined for an error, which the loop itself will raise if it gets that far. */
export function unlessFailing<Value>(work: () => Value): Value | undefined {
  const value = attempt(work);
  if (!(value instanceof KwhenError)) return value;
  // These say nothing of the data, so an index must not remember them.
  if (value.code === "limit" || value.code === "not-loaded") throw value;
  return undefined;
}

/** One test of the elements: it is false, with no error, for each that has a key other than those `wanted`. */
export interface Lookup {
  /** Tells it from the lookups of the same index that have another `keyOf`. */
  readonly name: string;
  readonly stepsPerElement: number;
  /** Undefined if the test has to be evaluated. An element that has a key passes it or not, but with no error. */
  keyOf(element: unknown, frame: Frame): Key | undefined;
  readonly wanted: readonly Key[];
}

/** For a test that `valueOf` equals the key. Text may equal a number, or be refused against a boolean. */
export function equalTo(key: Key, valueOf: (element: unknown, frame: Frame) => unknown, steps: number): Lookup {
  const type = typeof (key ?? "");
  const keyOf = (element: unknown, frame: Frame): Key | undefined => {
    const found = toKey(valueOf(element, frame));
    return found === null || typeof found === type ? found : undefined;
  };
  return { name: type, stepsPerElement: steps, keyOf, wanted: [key] };
}

interface Split {
  readonly byKey: ReadonlyMap<Key, Group>;
  readonly withoutKey: Group;
}

/** Some of a list's elements, in their order. */
export interface Group {
  readonly elements: unknown[];
  /** Where each is in the list. */
  readonly positions: number[];
  splits?: Map<string, SharedWork<Split>>;
}

const emptyGroup = (): Group => ({ elements: [], positions: [] });

function split(group: Group, { name, stepsPerElement, keyOf }: Lookup, frame: Frame): Split {
  return frame.share((group.splits ??= new Map()), name, () => {
    frame.charge(group.elements.length * (stepsPerElement + 1));
    const [byKey, withoutKey] = [new Map<Key, Group>(), emptyGroup()];
    group.elements.forEach((element, at) => {
      const key = unlessFailing(() => keyOf(element, frame));
      const into = key === undefined ? withoutKey : remembered(byKey, key, emptyGroup);
      into.elements.push(element);
      into.positions.push(group.positions[at]!);
    });
    return { byKey, withoutKey };
  });
}

/** The groups whose elements may pass all the lookups, or fail one with an error. */
export function candidates(whole: Group, lookups: Iterable<Lookup>, frame: Frame): { open: Group[]; found: Group[] } {
  const open: Group[] = [];
  let found = [whole];
  for (const lookup of lookups) {
    frame.charge(found.length * (lookup.wanted.length + 1));
    found = found.flatMap((group) => {
      const parts = group.elements.length < SHORTEST_INDEXED ? undefined : split(group, lookup, frame);
      open.push(parts?.withoutKey ?? group);
      return lookup.wanted.flatMap((key) => parts?.byKey.get(key) ?? []);
    });
    if (found.length === 0) break;
  }
  return { open, found };
}

/** The elements of the groups, in the order of their list. */
export function merged(groups: readonly Group[], list: List, frame: Frame): List {
  const filled = groups.filter(({ elements }) => elements.length > 0);
  if (filled.length <= 1) return filled[0]?.elements ?? [];
  for (const { elements } of filled) frame.charge(elements.length);
  return filled
    .flatMap(({ positions }) => positions)
    .sort((a, b) => a - b)
    .map((position) => list[position]);
}

const wholeOf = (list: List): Group => ({ elements: [...list], positions: [...list.keys()] });

/**
 * The indexes of one place in a rule. A list that the documents gave has one for all evaluations. Any other has one
 * from the second time that an evaluation meets it, and only for that evaluation: a host may change its input.
 */
export function listIndexes(): (list: List, frame: Frame) => Group | undefined {
  const shared = new WeakMap<List, Group>();
  return (list, frame) => {
    if (list.length < SHORTEST_INDEXED) return undefined;
    if (frame.isShared(list)) return remembered(shared, list, () => wholeOf(list));
    const met = remembered(frame.reused().indexes, shared, () => new WeakMap()) as WeakMap<List, Group | undefined>;
    if (!met.has(list)) return void met.set(list, undefined);
    return met.get(list) ?? met.set(list, wholeOf(list)).get(list);
  };
}

/** For `in`: as much of a list as decides whether it has the item. */
export function narrowingMembership(): (item: unknown, container: unknown, frame: Frame) => unknown {
  const indexOf = listIndexes();
  return (item, list, frame) => {
    const key = toKey(item);
    if (key === undefined || !Array.isArray(list)) return list;
    const whole = indexOf(list, frame);
    if (!whole) return list;
    const { open, found } = candidates(whole, [equalTo(key, (element) => element, 0)], frame);
    const first = found.map(({ elements, positions }) => ({ elements: [elements[0]], positions: [positions[0]!] }));
    return merged([...open, ...first], list, frame);
  };
}
