import { shown, worded } from "../../../base/diagnostics/wording.js";
import type { Budget } from "../../../base/values/budget.js";
import { ELEMENT_STEPS } from "../../../base/values/text.js";
import { renderError } from "../errors.js";
import { toText } from "../format/print.js";
import { describe, Dict, isTrue, List, NIL_DICT, type Value } from "../values/types.js";
import { onValue, templateFunction, withMust, type TemplateFunction } from "./define.js";

const MISSING_MAP_HINT = "give it a fallback with `default dict`";

/** The entries, for a function that visits them all. */
function entriesOf(dict: Dict, budget: Budget): Map<string, Value> {
  budget.charge(ELEMENT_STEPS * (1 + dict.entries.size));
  return dict.entries;
}

function sortedKeys(dict: Dict, budget: Budget): string[] {
  budget.charge(ELEMENT_STEPS * dict.entries.size);
  return dict.sortedKeys(budget);
}

function fromPairs(words: readonly Value[], budget: Budget): Dict {
  budget.charge(ELEMENT_STEPS);
  const entries = new Map<string, Value>();
  for (let at = 0; at < words.length; at += 2) {
    const key = toText(words[at], budget);
    budget.scanText(key.length);
    entries.set(key, at + 1 < words.length ? words[at + 1] : "");
  }
  return new Dict(entries);
}

function allKeys(dicts: readonly Dict[], budget: Budget): List {
  const keys = dicts.flatMap((dict) => sortedKeys(dict, budget));
  return new List(keys, "[]string");
}

function set(dict: Dict, key: string, value: Value, budget: Budget): Dict {
  if (dict === NIL_DICT) throw renderError("cannot `set` a key of a missing map", MISSING_MAP_HINT);
  budget.charge(ELEMENT_STEPS);
  dict.entries.set(key, value);
  return dict;
}

function unset(dict: Dict, key: string): Dict {
  dict.entries.delete(key);
  return dict;
}

function dig(args: readonly Value[], budget: Budget): Value {
  const usage = 'write `dig "a" "b" fallback map`';
  if (args.length < 3) throw renderError(`\`dig\` takes at least 3 arguments, not ${args.length}`, usage);
  const keys = args.slice(0, -2);
  if (!keys.every((key) => typeof key === "string")) throw renderError("the keys of `dig` must be strings", usage);
  let value = args.at(-1);
  for (const key of keys) {
    if (!(value instanceof Dict) || value.type === "map[string]string") {
      throw renderError(worded`\`dig\` needs a map to look for ${shown(key)} in, not ${describe(value)}`, usage);
    }
    budget.scanText(key.length);
    value = value.get(key);
    if (value === undefined) return args.at(-2);
  }
  return value;
}

/** Maps inside the source are adopted, not copied. */
function mergeInto(target: Dict, source: Dict, overwrites: boolean, budget: Budget): void {
  for (const [key, value] of entriesOf(source, budget)) {
    const present = target.get(key);
    if (present instanceof Dict && value instanceof Dict && present !== NIL_DICT) {
      mergeInto(present, value, overwrites, budget);
      if (isTrue(present)) continue;
    }
    if (overwrites || (value !== null && !isTrue(present))) target.entries.set(key, value);
  }
}

function merger(name: string, doc: string, overwrites: boolean): TemplateFunction {
  return templateFunction(name, ["target:map", "...sources:map"], doc, (first, sources, budget) => {
    const target = first === NIL_DICT && sources.some((source) => source !== NIL_DICT) ? new Dict() : first;
    for (const source of sources) mergeInto(target, source, overwrites, budget);
    return target;
  });
}

function deepCopy(value: Value, budget: Budget): Value {
  if (value instanceof List) {
    budget.charge(ELEMENT_STEPS + value.items.length);
    const items = value.items.map((item) => deepCopy(item, budget));
    return new List(items, value.type, value.isNil);
  }
  if (!(value instanceof Dict) || value === NIL_DICT) return value;
  const entries = new Map(Array.from(entriesOf(value, budget), ([key, item]) => [key, deepCopy(item, budget)]));
  return new Dict(entries, value.type);
}

export const DICT_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction("dict", ["...pairs:any"], "A map of keys and values in turn.", fromPairs),
  templateFunction("get", ["map:map", "key:string"], 'The value, or `""` for an absent key.', (dict, key) => {
    const value = dict.get(key);
    return value === undefined ? "" : value;
  }),
  templateFunction(
    "hasKey",
    ["map:map", "key:string"],
    "Whether the key is there.",
    (dict, key) => dict.get(key) !== undefined,
  ),
  templateFunction(
    "dig",
    ["...keys:any"],
    "Takes keys, a fallback for an absent key, and a map: the nested value.",
    dig,
  ),
  templateFunction("set", ["map:map", "key:string", "value:any"], "Changes the map, and returns it.", set),
  templateFunction("unset", ["map:map", "key:string"], "Removes the key from the map, and returns the map.", unset),
  templateFunction("keys", ["...maps:map"], "The keys of each map, sorted. Go's order is random.", allKeys),
  templateFunction(
    "values",
    ["map:map"],
    "The values, by sorted key. Go's order is random.",
    (dict, budget) => new List(sortedKeys(dict, budget).map((key) => dict.get(key))),
  ),
  templateFunction("pick", ["map:map", "...keys:string"], "A new map with just these keys.", (dict, keys) => {
    const present = keys.filter((key) => dict.get(key) !== undefined);
    return new Dict(new Map(present.map((key) => [key, dict.get(key)])));
  }),
  templateFunction("omit", ["map:map", "...keys:string"], "A new map without these keys.", (dict, keys, budget) => {
    const entries = new Map(entriesOf(dict, budget));
    for (const key of keys) entries.delete(key);
    return new Dict(entries);
  }),
  templateFunction(
    "pluck",
    ["key:string", "...maps:map"],
    "The key's value in each map that has it.",
    (key, dicts) => new List(dicts.map((dict) => dict.get(key)).filter((value) => value !== undefined)),
  ),
  ...[
    merger("merge", "Fills the target's absent and empty values, at any depth, and returns it.", false),
    merger("mergeOverwrite", "Puts the sources' values into the target, at any depth, and returns it.", true),
    onValue("deepCopy", "A copy that shares no map with the value.", (value, budget) => {
      if (value == null) throw renderError("cannot copy a missing or null value", MISSING_MAP_HINT);
      return deepCopy(value, budget);
    }),
  ].flatMap(withMust),
];
