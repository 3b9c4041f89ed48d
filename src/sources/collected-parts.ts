// An object of which `kwhen collect` saved only some parts.
import { PartNotCollected } from "../base/diagnostics/error.js";
import { shown, worded, type Message } from "../base/diagnostics/wording.js";
import { objectLabel } from "../base/secrets/preview.js";
import { dig, digList, isContainer, own, type DataMap } from "../base/values/data.js";
import { perObject, remembered } from "../base/values/memo.js";
import { viewOf } from "../base/values/view.js";
import { printField } from "../parser/print.js";

/** Many objects have the same notes. */
const emptyKeysOf = perObject((notes: object) => new Set(digList(notes, "empty")));

/** `notes` are `PartNotes`, if nobody has changed the record. What they do not tell of is refused. */
export function withOnlyParts(object: DataMap, notes: unknown, bundle: string): DataMap {
  const refuse = (subject: Message): never => {
    const message = worded`${subject} of ${objectLabel(object) ?? "an object"} was not collected: ${bundle} holds only what its specs read`;
    throw new PartNotCollected(message, { hint: "run `kwhen collect` with this rule too, or with --whole-objects" });
  };

  function guarded(data: unknown, known: unknown, path: string): unknown {
    if (known === true || !isContainer(data)) return data;
    const hasAllKeys = dig(known, "allKeys") === true;
    const inner = new Map<string, unknown>();
    const pathTo = (key: string): string => path + (Array.isArray(data) ? `[${key}]` : printField(key));
    const requireEmpty = (key: string): void => {
      if (!isContainer(known) || !emptyKeysOf(known).has(key)) refuse(shown(key, `\`${pathTo(key)}\``));
    };
    const ask = (key: string): void => {
      if (!hasAllKeys && !Object.hasOwn(data, key)) requireEmpty(key);
    };
    return viewOf(data, {
      ask,
      read(key) {
        ask(key);
        const value = own(data as DataMap, key);
        if (value === null) requireEmpty(key);
        if (!isContainer(value)) return value;
        return remembered(inner, key, () => guarded(value, dig(known, "within", key), pathTo(key)));
      },
      list: () => hasAllKeys || refuse(path ? `the whole \`${path}\`` : "the whole"),
    });
  }

  return guarded(object, notes, "") as DataMap;
}
