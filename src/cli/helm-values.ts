// `--values` and `--set`, by Helm's rules.
import { KwhenError } from "../base/diagnostics/error.js";
import { limitError, type Limits } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { Budget } from "../base/values/budget.js";
import { isMap, own, setOwn, type DataMap } from "../base/values/data.js";
import { parseYaml } from "../base/yaml/parse.js";
import { fitsInt64 } from "../dialects/go/numbers.js";
import { goInt } from "../dialects/template/index.js";
import { kindOf } from "../eval/kinds.js";
import { describeKind } from "../eval/types.js";
import { readSources } from "../sources/node/inputs.js";

/** Maps are merged key by key. Anything else, a list too, is replaced. */
function merge(base: unknown, overlay: unknown): unknown {
  if (!isMap(base) || !isMap(overlay)) return overlay;
  const merged = { ...base };
  for (const [key, value] of Object.entries(overlay)) setOwn(merged, key, merge(own(base, key), value));
  return merged;
}

function readFile(source: Source, limits: Limits): DataMap {
  const values = parseYaml({ ...source, holdsSecret: () => true }, limits) ?? {};
  if (isMap(values)) return values;
  throw new KwhenError("usage", `${source.name} must hold a map of values, not ${describeKind(kindOf(values))}`, {
    hint: "write it like a chart's values.yaml",
  });
}

const unescape = (text: string): string => text.replaceAll(/\\([^])/g, "$1");

/** `1.30` and `007` stay text. A whole number is an `int64`, where a file's is a `float64`. */
function typed(written: string): unknown {
  const text = unescape(written);
  if (/^(?:true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  const isInteger = /^(?:0|[1-9]\d*|[+-]\d+)$/.test(text) && fitsInt64(BigInt(text));
  return isInteger ? goInt(BigInt(text), "int64") : text;
}

/** What stands between the braces of `a={x,y}`. */
function typedItems(list: string): unknown[] {
  return Array.from(`${list},`.matchAll(/((?:\\[^]|[^\\,])*),/g), ([, item]) => typed(item!));
}

const KEY = String.raw`(?:\\[^]|[^\\=[,.])+`;
const STEP = new RegExp(String.raw`(${KEY})|\[(\d+)\]`, "g");
const INDEXED_KEY = String.raw`${KEY}(?:\[\d+\])*`;
const ASSIGNMENT = new RegExp(
  String.raw`(${INDEXED_KEY}(?:\.${INDEXED_KEY})*)=(?:\{((?:\\[^]|[^\\}])*)\},?|(?!\{)((?:\\[^]|[^\\,])*)(?:,|$))`,
  "y",
);
const LARGEST_INDEX = 65_536;

/** Changes `outer` where it is of the kind that the step needs, so that no list is copied for each assignment. */
function withValueAt(outer: unknown, [step, ...rest]: (string | number)[], value: unknown, budget: Budget): unknown {
  if (step === undefined) return value;
  if (typeof step === "string") {
    const map = isMap(outer) && Object.getPrototypeOf(outer) === Object.prototype ? outer : {};
    setOwn(map, step, withValueAt(own(map, step), rest, value, budget));
    return map;
  }
  const list: unknown[] = Array.isArray(outer) ? outer : [];
  budget.charge(Math.max(0, step - list.length));
  while (list.length <= step) list.push(null);
  list[step] = withValueAt(list[step], rest, value, budget);
  return list;
}

function applySet(values: unknown, written: string, order: number, budget: Budget): unknown {
  const { limits } = budget;
  const text = written.replace(/^Values\./, "");
  for (ASSIGNMENT.lastIndex = 0; ASSIGNMENT.lastIndex < text.length;) {
    const start = written.length - text.length + ASSIGNMENT.lastIndex;
    const [, path = "", list, scalar] = ASSIGNMENT.exec(text) ?? [];
    const steps = Array.from(path.matchAll(STEP), ([, key, index]) => (key ? unescape(key) : Number(index)));
    if (steps.length === 0 || steps.some((step) => typeof step === "number" && step > LARGEST_INDEX)) {
      // What follows a comma in a password looks like a key, so no part of it is quoted.
      const place = `--set number ${order + 1}, from its character ${start + 1} on,`;
      throw new KwhenError("usage", `${place} does not give a key a value`, {
        hint: "write it like `a.b=1,c[0]=x,d={x,y}`, with a backslash before a comma or a dot that is part of the text",
      });
    }
    if (steps.length > limits.documentDepth) {
      throw limitError(limits, "documentDepth", "the key is too long");
    }
    values = withValueAt(values, steps, list === undefined ? typed(scalar!) : typedItems(list), budget);
  }
  return values;
}

/** A file that is named again counts again, in its later place. */
export async function readValueFiles(names: readonly string[], limits: Limits): Promise<Source[]> {
  const files: Source[] = [];
  for (const name of names) files.push(...(await readSources([name], limits)));
  return files;
}

/** Later files win over earlier ones, and `--set` over all. Undefined if there is neither. */
export function readHelmValues(
  files: readonly Source[],
  assignments: readonly string[],
  limits: Limits,
): DataMap | undefined {
  if (files.length + assignments.length === 0) return undefined;
  const merged = files.map((file) => readFile(file, limits)).reduce(merge, {});
  const budget = new Budget(limits);
  return assignments.reduce((values, written, order) => applySet(values, written, order, budget), merged) as DataMap;
}
