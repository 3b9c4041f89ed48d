import type { Budget } from "../../base/values/budget.js";
import type { DataMap } from "../../base/values/data.js";
import { defineFunction } from "../define.js";
import { P } from "../parameters.js";
import { elementOf, narrowed, T, type Type } from "../types.js";
import { union } from "../union.js";

function keysOf(map: DataMap, budget: Budget): string[] {
  const keys = Object.keys(map);
  budget.listKeys(keys.length);
  return keys;
}

function valueOf(input: Type): Type {
  const map = narrowed(input, "map");
  return map?.fields && !map.open ? union(Object.values(map.fields)) : elementOf(input);
}

export const mapFunctions = [
  defineFunction({
    name: "keys",
    doc: "The keys of a map.",
    input: P.map,
    returns: T.list(T.text),
    examples: [["{a: 1, b: 2} | keys", ["a", "b"]]],
    run: keysOf,
  }),
  defineFunction({
    name: "values",
    doc: "The values of a map.",
    input: P.map,
    returns: (input) => T.list(valueOf(input)),
    examples: [["{a: 1, b: 2} | values", [1, 2]]],
    spelledDepth: (map) => map,
    run: (map, budget) => keysOf(map, budget).map((key) => map[key] ?? null),
  }),
  defineFunction({
    name: "entries",
    doc: "A `{key, value}` for each entry of a map.",
    input: P.map,
    returns: (input) => T.list(T.map({ key: T.text, value: valueOf(input) })),
    examples: [["{a: 1} | entries", [{ key: "a", value: 1 }]]],
    spelledDepth: (map) => map + 1,
    run: (map, budget) => keysOf(map, budget).map((key) => ({ key, value: map[key] ?? null })),
  }),
];
