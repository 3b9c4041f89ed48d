import { KwhenError } from "../diagnostics/error.js";
import { DEFAULT_LIMITS, limitError, type Limits } from "../diagnostics/limits.js";
import { startOf, type Source } from "../diagnostics/source.js";
import { isContainer, own, setOwn, type DataMap } from "../values/data.js";
import { loadYaml, type Loaded } from "./load.js";
import { findPlace, findPlaces, type Place } from "./places.js";
import { resolvePlainScalar } from "./scalars.js";
import { withoutStandIns, withStandIns } from "./stand-ins.js";

function tooDeep(source: Source, limits: Limits): KwhenError {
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

/** Makes loaded YAML a plain tree: each alias becomes a copy, so that changing one place changes no other. */
function toTree(documents: unknown[], source: Source, limits: Limits, parsed: string): unknown[] {
  const hasStandIns = parsed !== source.text;
  let mayHaveMapAsKey = false;
  const seen = new Set<unknown>();
  const mayHaveAliases = source.text.includes("&");
  let aliasNodes = 0;
  const tooFar = (): KwhenError => limitError(limits, "aliasNodes", "the YAML aliases expand too far", startOf(source));
  // Only aliases can make more text than the file has.
  let characters = -source.text.length;
  const copyText = (text: string): string => {
    if (mayHaveAliases && (characters += text.length) > limits.aliasNodes * CHARACTERS_PER_NODE) throw tooFar();
    return hasStandIns ? withoutStandIns(text) : text;
  };
  const copy = (value: unknown, depth: number, inAlias: boolean): unknown => {
    if (inAlias && ++aliasNodes > limits.aliasNodes) throw tooFar();
    if (typeof value === "string") return copyText(value);
    if (typeof value === "number" && !Number.isFinite(value)) throw notFinite(source, parsed);
    if (!isContainer(value)) return value;
    if (depth >= limits.documentDepth) throw tooDeep(source, limits);
    const repeated = inAlias || seen.has(value);
    if (mayHaveAliases) seen.add(value);
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1, repeated));
    const map: DataMap = {};
    for (const key of Object.keys(value)) {
      mayHaveMapAsKey ||= key.includes(MAP_AS_KEY);
      setOwn(map, copyText(key), copy(value[key], depth + 1, repeated));
    }
    return map;
  };
  const trees = documents.map((document) => copy(document, 0, false));
  if (!mayHaveMapAsKey) return trees;
  const key = findPlace(findPlaces(parsed), ({ entries }, isKey) => isKey && entries !== undefined);
  if (key || !parsed.includes(MAP_AS_KEY)) throw mapAsKey(source, key);
  return trees;
}

/** Walks parsed JSON once, to check its depth and to learn whether a number has lost digits. */
function keepsEveryDigit(root: unknown, source: Source, limits: Limits): boolean {
  let exact = true;
  const visit = (value: unknown, depth: number): void => {
    if (typeof value === "number") exact &&= Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    if (typeof value !== "object" || value === null) return;
    if (depth >= limits.documentDepth) throw tooDeep(source, limits);
    if (Array.isArray(value)) for (const item of value) visit(item, depth + 1);
    else for (const key in value) visit((value as DataMap)[key], depth + 1);
  };
  visit(root, 0);
  return exact;
}

function checkSize(source: Source, limits: Limits): void {
  if (source.text.length > limits.documentSize) throw limitError(limits, "documentSize", `${source.name} is too large`);
}

function parseSlowly(source: Source, limits: Limits, text: string): Loaded {
  const { documents, hasDuplicateKeys } = loadYaml(source, limits, text);
  return { documents: toTree(documents, source, limits, text), hasDuplicateKeys };
}

const LARGE_JSON = 2 ** 20;

/** `JSON.parse` takes 100 bytes for each level before the depth can be checked, so a look at the start comes first. */
function startsTooDeep(json: string, limits: Limits): boolean {
  let depth = 0;
  for (const [token] of json.slice(0, 2 ** 15).matchAll(/"(?:[^"\\]|\\.)*"?|[[\]{}]/g)) {
    if (token === "]" || token === "}") depth--;
    else if ((token === "[" || token === "{") && ++depth > limits.documentDepth) return true;
  }
  return false;
}

const isInexact = (value: unknown): boolean => typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;

/** The same JSON, with quotes around each number that a double cannot hold. */
function quoteLargeNumbers(json: string): string {
  const token = /\\.|"|-?\d[\d.eE+-]*/g;
  let [quoted, copied, isInText] = ["", 0, false];
  for (let match; (match = token.exec(json));) {
    if (match[0] === '"') isInText = !isInText;
    if (isInText || !isInexact(Number(match[0]))) continue;
    quoted += `${json.slice(copied, match.index)}"${match[0]}"`;
    copied = token.lastIndex;
  }
  return quoted + json.slice(copied);
}

/** `spelled` is the same tree as `value`, with those numbers as text. */
function withEveryDigit(value: unknown, spelled: unknown): unknown {
  if (isInexact(value)) return resolvePlainScalar(spelled as string);
  if (typeof value !== "object" || value === null) return value;
  for (const [key, item] of Object.entries(value)) {
    setOwn(value as DataMap, key, withEveryDigit(item, own(spelled as DataMap, key)));
  }
  return value;
}

/** Undefined if the text is no JSON. */
export function tryJson(source: Source, limits: Limits): unknown {
  const json = source.text.replace(/^\ufeff/, "");
  if (json.length > LARGE_JSON && startsTooDeep(json, limits)) throw tooDeep(source, limits);
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return undefined;
  }
  return keepsEveryDigit(value, source, limits) ? value : withEveryDigit(value, JSON.parse(quoteLargeNumbers(json)));
}

/**
 * The documents of a YAML or JSON text as Kubernetes reads them, without the empty ones. `text` is the source with its
 * stand-ins, if the caller has made them.
 */
export function parseDocuments(source: Source, limits: Limits = DEFAULT_LIMITS, text?: string): Loaded {
  checkSize(source, limits);
  const json = /^\s*[{[]/.test(source.text) ? tryJson(source, limits) : undefined;
  return json === undefined ? parseSlowly(source, limits, text ?? withStandIns(source.text)) : { documents: [json] };
}

/** The first document of a YAML or JSON text, or null if there is none. */
export function parseYaml(source: Source, limits: Limits = DEFAULT_LIMITS): unknown {
  return parseDocuments(source, limits).documents[0] ?? null;
}

/** For text that must be JSON, where YAML would take a stray word for a value. */
export function parseJson(source: Source, limits: Limits = DEFAULT_LIMITS): unknown {
  checkSize(source, limits);
  const value = tryJson(source, limits);
  if (value !== undefined) return value;
  // The YAML parser finds the place of most mistakes, which `JSON.parse` does not always give.
  loadYaml(source, limits, withStandIns(source.text));
  throw new KwhenError("json", source.text.trim() ? "not valid JSON" : "not valid JSON: it is empty", {
    span: startOf(source),
    hint: "JSON needs double quotes around texts and keys, and allows no comment or final comma",
  });
}
