import { beforeLargeParse, hasRoom, reserve } from "../diagnostics/heap.js";
import type { Limits } from "../diagnostics/limits.js";
import type { Source } from "../diagnostics/source.js";
import { own, setOwn, type DataMap } from "../values/data.js";
import { skip } from "../values/text.js";
import { JsonPieces, type ParsePiece } from "./json-pieces.js";
import { resolvePlainScalar } from "./scalars.js";
import { tooDeep } from "./tree.js";

export const isInexact = (value: unknown): boolean =>
  typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;

/** What parsed JSON may have wrong, as bits. */
const [LOST_DIGITS, TOO_DEEP] = [1, 2];

/** The one walk over every file's values. As a closure, or with `for…of`, it takes half as long again. */
function flawsOf(value: unknown, levelsLeft: number): number {
  if (typeof value !== "object" || value === null) return isInexact(value) ? LOST_DIGITS : 0;
  if (levelsLeft <= 0) return TOO_DEEP;
  let flaws = 0;
  if (Array.isArray(value))
    for (let index = 0; index < value.length; index++) flaws |= flawsOf(value[index], levelsLeft - 1);
  else {
    for (const key in value) {
      // Most values are text, and are not worth a call.
      const item = (value as DataMap)[key];
      if (typeof item !== "string") flaws |= flawsOf(item, levelsLeft - 1);
    }
  }
  return flaws;
}

const LARGE_JSON = 2 ** 20;

/** `JSON.parse` takes 100 bytes for each level before the depth can be checked, so a look at the start comes first. */
function startsTooDeep(json: string, limits: Limits): boolean {
  let depth = 0;
  for (const [token] of json.slice(0, 8 * limits.documentDepth).matchAll(/"(?:[^"\\]|\\.)*"?|[[\]{}]/g)) {
    if (token === "]" || token === "}") depth--;
    else if ((token === "[" || token === "{") && ++depth > limits.documentDepth) return true;
  }
  return false;
}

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

function parseAtOnce(json: string, depth: number, source: Source, limits: Limits): unknown {
  reserve(2 * json.length, source.name);
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return undefined;
  }
  const flaws = flawsOf(value, limits.documentDepth - depth);
  if (flaws & TOO_DEEP) throw tooDeep(source, limits);
  return flaws & LOST_DIGITS ? withEveryDigit(value, JSON.parse(quoteLargeNumbers(json))) : value;
}

/** What nothing but brackets takes. Objects of Kubernetes take one or two. */
const MOST_BYTES_PER_CHARACTER = 32;

/** Undefined if the text, which may be a part of the source, is no JSON. */
export function tryJson(source: Source, limits: Limits, text: string = source.text): unknown {
  const json = text.replace(/^\ufeff/, "");
  if (json.length > LARGE_JSON) {
    if (startsTooDeep(json, limits)) throw tooDeep(source, limits);
    beforeLargeParse(json.length);
  }
  const parse: ParsePiece = (piece, depth) => parseAtOnce(piece, depth, source, limits);
  // Large numbers have it parsed twice.
  const fits = hasRoom(2 * json.length * MOST_BYTES_PER_CHARACTER);
  return fits ? parse(json, 0) : new JsonPieces(source.name, json, parse).read();
}

/** The end of the braces that open after any blanks at an offset, or undefined. */
function endOfObject(text: string, start: number): number | undefined {
  const token = /\\.|["{}]/g;
  token.lastIndex = skip(/\s*\{/y, text, start);
  if (token.lastIndex === start) return undefined;
  for (let depth = 1, isInText = false, match; (match = token.exec(text));) {
    if (match[0] === '"') isInText = !isInText;
    else if (!isInText && match[0] === "{") depth++;
    else if (!isInText && match[0] === "}" && --depth === 0) return token.lastIndex;
  }
  return undefined;
}

/** The JSON objects that a text starts with, back to back as `jq` writes them, and where the last one ends. */
export function leadingObjects(source: Source, limits: Limits): { objects: unknown[]; end: number } {
  const { text } = source;
  const objects: unknown[] = [];
  for (let end = 0; ;) {
    const next = endOfObject(text, end);
    const object = next && tryJson(source, limits, text.slice(end, next));
    if (!object) return { objects, end };
    objects.push(object);
    end = next;
  }
}
