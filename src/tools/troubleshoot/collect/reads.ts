import { isContainer, own, type Container, type DataMap } from "../../../base/values/data.js";
import { remembered } from "../../../base/values/memo.js";
import { viewOf, type Watcher } from "../../../base/values/view.js";
import type { PartNotes } from "../../../sources/collected-record.js";

export interface Part {
  readonly data: unknown;
  readonly notes: PartNotes;
}

/** What the rules have read of one map or list, through its `view`. */
export class Reads<Data extends Container = Container> implements Watcher {
  readonly view: Data;
  private readonly data: DataMap;
  /** The keys whose values were read. */
  private readonly values = new Map<string, Reads | undefined>();
  private readonly asked = new Set<string>();
  private isListed = false;

  constructor(data: Data) {
    this.data = data as DataMap;
    this.view = viewOf(data, this);
  }

  read(key: string): unknown {
    this.ask(key);
    const value = own(this.data, key);
    return remembered(this.values, key, () => (isContainer(value) ? new Reads(value) : undefined))?.view ?? value;
  }

  ask(key: string): void {
    this.asked.add(key);
  }

  list(): void {
    this.isListed = true;
  }

  /** What to save. Null stands where a key or an element is known to be there, and was not read. */
  part(): Part {
    const { data, values, asked, isListed } = this;
    const isComplete = isListed || Array.isArray(data);
    const keys = Object.keys(data).filter((key) => isComplete || asked.has(key));
    const inner = new Map(keys.map((key) => [key, values.get(key)?.part()]));
    if (isComplete && keys.every((key) => values.has(key) && (inner.get(key)?.notes ?? true) === true)) {
      return { data, notes: true };
    }
    const valueAt = (key: string): unknown => inner.get(key)?.data ?? (values.has(key) ? data[key] : null);
    const isEmpty = (key: string): boolean =>
      Object.hasOwn(data, key) ? values.has(key) && data[key] === null : !isListed;
    const empty = [...asked].filter(isEmpty).sort();
    const within = [...inner].flatMap(([key, part]) =>
      part && (part.notes === true || Object.keys(part.notes).length > 0) ? [[key, part.notes] as const] : [],
    );
    return {
      data: Array.isArray(data) ? keys.map(valueAt) : Object.fromEntries(keys.map((key) => [key, valueAt(key)])),
      notes: {
        ...(isListed && { allKeys: true }),
        ...(empty.length > 0 && { empty }),
        ...(within.length > 0 && { within: Object.fromEntries(within) }),
      },
    };
  }
}
