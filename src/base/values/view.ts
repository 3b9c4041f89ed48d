// A map or a list whose every read is seen. `collect` notes the reads, and its bundle refuses all others. Both use
// these views, so no function can read a part unseen, and plain data pays nothing for it.

export interface Watcher {
  /** Gives the value under an index or a key. A map need not have the key. */
  read(key: string): unknown;
  /** Somebody asks whether a map has the key. */
  ask(key: string): void;
  /** Somebody asks for all the keys of a map. */
  list(): void;
}

/** `await` and `JSON.stringify` look for these on any object. */
const HOOKS = ["then", "toJSON"];

const viewed = new WeakMap<object, object>();

/** The length of a list is not watched. */
export function viewOf<Data extends object>(data: Data, watcher: Watcher): Data {
  const isList = Array.isArray(data);
  const isField = (key: string | symbol): key is string => {
    if (typeof key === "symbol") return false;
    if (isList) return key !== "length" && Object.hasOwn(data, key);
    return Object.hasOwn(data, key) || !(key in data || HOOKS.includes(key));
  };
  const asking =
    <Answer>(answer: (data: Data, key: string | symbol) => Answer) =>
    (_: Data, key: string | symbol): Answer => {
      if (!isList && typeof key === "string") watcher.ask(key);
      return answer(data, key);
    };
  const view = new Proxy(data, {
    get: (_, key) => (isField(key) ? watcher.read(key) : Reflect.get(data, key)),
    has: asking(Reflect.has),
    getOwnPropertyDescriptor: asking(Reflect.getOwnPropertyDescriptor),
    ownKeys() {
      if (!isList) watcher.list();
      return Reflect.ownKeys(data);
    },
  });
  viewed.set(view, data);
  return view;
}

/** What is behind a view, for code that looks at a value without a rule having asked. Any other value is itself. */
export function unwatched(value: unknown): unknown {
  return viewed.get(value as object) ?? value;
}

export const isView = (value: unknown): boolean => viewed.has(value as object);

/** `{...map, ...fields}`, which would read every value of a view. */
export function withFields(map: Record<string, unknown>, fields: Record<string, unknown>): Record<string, unknown> {
  if (!isView(map)) return { ...map, ...fields };
  const holderOf = (key: string): Record<string, unknown> => (Object.hasOwn(fields, key) ? fields : map);
  return viewOf(
    { ...(unwatched(map) as object), ...fields },
    { read: (key) => holderOf(key)[key], ask: (key) => key in holderOf(key), list: () => Object.keys(map) },
  );
}
