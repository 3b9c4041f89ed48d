import { KwhenError } from "../diagnostics/error.js";
import { reserve, VALUE_BYTES } from "../diagnostics/heap.js";
import { limitError, type Limits } from "../diagnostics/limits.js";
import { startOf, type Source } from "../diagnostics/source.js";
import { isContainer, isMap, setOwn, type DataMap } from "../values/data.js";
import type { Parsed } from "./load.js";
import { findPlace, findPlaces, type Place } from "./places.js";
import { MERGE_KEY, withoutStandIns } from "./stand-ins.js";

export function tooDeep(source: Source, limits: Limits): KwhenError {
  return limitError(limits, "documentDepth", "the document is nested too deep", startOf(source));
}

/** What the YAML library makes of a key that is a map, as in an unrendered `name: {{ .Values.name }}`. */
const MAP_AS_KEY = "[object Object]";

function mapAsKey(source: Source, key: Place | undefined): KwhenError {
  const start = key ? key.start - (source.text[key.start - 1] === "{" ? 1 : 0) : 0;
  return new KwhenError("yaml", "a map is used as a key, which has no JSON form, so Kubernetes cannot take it", {
    span: { source, start, end: start },
    hint: "if this is a template, render it first, or put quotes around the value",
  });
}

function notFinite(source: Source, text: string): KwhenError {
  const isNotFinite = ({ start, end }: Place, isKey: boolean): boolean =>
    !isKey && /^[+-]?\.(?:inf|nan)$/i.test(text.slice(start, end));
  const { start, end } = findPlace(findPlaces(text), isNotFinite) ?? startOf(source);
  return new KwhenError("yaml", "`.inf` and `.nan` have no JSON form, so Kubernetes cannot take them", {
    span: { source, start, end },
    hint: "put quotes around the value if it is text",
  });
}

const CHARACTERS_PER_NODE = 32;

/** The maps that a `<<` merges. Of a list the first wins, so it comes last. */
function mapsToMerge(key: string, value: unknown, source: Source): DataMap[] {
  const maps = [value].flat().toReversed();
  if (maps.every(isMap)) return maps;
  const start = Number(key.slice(MERGE_KEY.length));
  throw new KwhenError("yaml", "`<<` can merge only a map, or a list of maps", {
    span: { source, start, end: start },
    hint: "if it is meant as an ordinary key, put quotes around it",
  });
}

/**
 * Makes loaded YAML a plain tree: each alias becomes a copy, so that changing one place changes no other. A `<<`
 * replaces the keys above it, and yields to those below.
 */
export function toTree(
  { documents, hasStandIns, hasAliases }: Parsed,
  source: Source,
  limits: Limits,
  parsed: string,
): unknown[] {
  let mayHaveMapAsKey = false;
  const seen = new Set<unknown>();
  let [aliasNodes, mergedKeys] = [0, 0];
  const tooFar = (): KwhenError => limitError(limits, "aliasNodes", "the YAML aliases expand too far", startOf(source));
  // Only aliases can make more text than the file has.
  let characters = -source.text.length;
  const copyText = (text: string): string => {
    if (hasAliases && (characters += text.length) > limits.aliasNodes * CHARACTERS_PER_NODE) throw tooFar();
    return hasStandIns ? withoutStandIns(text) : text;
  };
  const merge = (map: DataMap, others: readonly DataMap[]): void => {
    for (const [key, item] of others.flatMap((other) => Object.entries(other))) {
      if (++mergedKeys > limits.aliasNodes) throw tooFar();
      setOwn(map, key, item);
    }
  };
  const copy = (value: unknown, depth: number, inAlias: boolean): unknown => {
    if (inAlias && ++aliasNodes > limits.aliasNodes) throw tooFar();
    reserve(VALUE_BYTES + (Array.isArray(value) ? value.length * 8 : 0), source.name);
    if (typeof value === "string") return copyText(value);
    if (typeof value === "number" && !Number.isFinite(value)) throw notFinite(source, parsed);
    if (!isContainer(value)) return value;
    if (depth >= limits.documentDepth) throw tooDeep(source, limits);
    const repeated = inAlias || seen.has(value);
    if (hasAliases) seen.add(value);
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1, repeated));
    // Most files need their maps only checked.
    const map: DataMap = hasAliases || hasStandIns ? {} : value;
    for (const key of Object.keys(value)) {
      mayHaveMapAsKey ||= key.includes(MAP_AS_KEY);
      if (map === value && typeof value[key] === "string") continue;
      const item = copy(value[key], depth + 1, repeated);
      if (hasStandIns && key.startsWith(MERGE_KEY)) merge(map, mapsToMerge(key, item, source));
      else if (map !== value) setOwn(map, copyText(key), item);
    }
    return map;
  };
  const trees = documents.map((document) => copy(document, 0, false));
  if (!mayHaveMapAsKey) return trees;
  const key = findPlace(findPlaces(parsed), ({ entries }, isKey) => isKey && entries !== undefined);
  if (key || !parsed.includes(MAP_AS_KEY)) throw mapAsKey(source, key);
  return trees;
}
