// What a type refuses: a field that it lacks, a word that it never is, a value that it never equals. What some object of
// the source really has is never refused, since a cluster may be newer or older than the schemas.
import { attempt, type Severity } from "../base/diagnostics/error.js";
import { asGuess, didYouMean, respell, slipOf, suggest, type Hint } from "../base/diagnostics/suggest.js";
import { listSome, quote, shorten, withArticle } from "../base/diagnostics/wording.js";
import { HIDDEN } from "../base/secrets/secrets.js";
import { isMap } from "../base/values/data.js";
import { perObject } from "../base/values/memo.js";
import { printField } from "../parser/print.js";
import { kindOf, readNumber } from "./kinds.js";
import { fieldHint, VERSION_PARTS } from "./paths.js";
import { alternativesOf, declaredField, describeType, narrowed, T, type Type, type ValueKind } from "./types.js";

export interface Slip {
  readonly code: string;
  readonly message: string;
  readonly hint: Hint | undefined;
  readonly severity?: Severity;
  /** The word that is wrong, which may be one of a list. */
  readonly word?: string;
}

export const isSlip = (found: Type | Slip): found is Slip => "message" in found;

/** A source may have only some parts of an object, and the others show nothing. */
function isReal({ origins = [] }: Type, test: (value: unknown) => boolean): boolean {
  for (const origin of origins)
    for (const value of origin.realValues()) if (attempt(() => test(value)) === true) return true;
  return false;
}

/** Whether no value of the type, null aside, is of a kind that fits. */
export function neverFits(type: Type, fits: (kind: ValueKind) => boolean): boolean {
  const alternatives = alternativesOf(type);
  if (!alternatives || alternatives.some(({ kind }) => fits(kind as ValueKind))) return false;
  return !isReal(type, (value) => value != null && fits(kindOf(value)));
}

/** "a Pod's `.spec`", "a Pod or a Deployment". Of several paths, the first. */
export function describeOrigin({ origins = [] }: Type): string | undefined {
  const [first] = origins;
  const there = origins.filter(({ path }) => path === first!.path);
  const kinds = [...new Set(there.map(({ kind }) => withArticle(kind)))].slice(0, 3).join(" or ");
  return first && (first.path ? `${kinds}'s \`${first.path}\`` : kinds);
}

/** A CRD may have far more places than anybody waits for. */
const MOST_SEARCHED = 5000;

/** The maps and lists at and below a type, nearest first. */
const placesBelow = perObject((from: Type): { type: Type; path: string }[] => {
  const places = [{ type: from, path: "" }];
  for (const { type, path } of places) {
    if (places.length > MOST_SEARCHED) break;
    if (type.kind === "list" && type.element) places.push({ type: type.element, path: `${path}[*]` });
    for (const [key, field] of Object.entries(type.fields ?? {})) {
      if (field.kind === "map" || field.kind === "list") places.push({ type: field, path: path + printField(key) });
    }
  }
  return places;
});

/** The shortest path down from a type to a field of this name. */
function pathDown(from: Type, name: string): string | undefined {
  const holder = placesBelow(from).find(({ type }) => declaredField(type, name));
  return holder && holder.path + printField(name);
}

/** Where the field really is: below this place, or else below one of those around it. */
function placeHint(type: Type, name: string): Hint | undefined {
  for (let around: Type | undefined = type; around; around = around.origins?.[0]?.outer) {
    const below = pathDown(around, name);
    if (!below) continue;
    const origin = around.origins?.[0];
    const text = `${origin ? `${withArticle(origin.kind)} has it` : "it is"} at \`${origin?.path ?? ""}${below}\``;
    return around === type && !below.includes("[") ? asGuess(suggest(name, below.slice(1), text)) : text;
  }
  return undefined;
}

function unknownField(map: Type, name: string): Slip {
  const names = Object.keys(map.fields!);
  const holder = describeOrigin(map);
  const escape = holder ? `; for a field that is newer than the schema, write \`['${name}']\`` : "";
  const found = slipOf(name, names) ?? placeHint(map, name) ?? didYouMean(name, names);
  return {
    code: "unknown-name",
    message: holder ? `${holder} has no field \`${shorten(name)}\`` : `there is no field \`${shorten(name)}\` here`,
    hint: found ?? `it has ${listSome(names, 12) || "none"}${escape}`,
  };
}

const SIZES = ["length", "size", "len", "count"];

export function typeOfField(type: Type, name: string): Type | Slip {
  if (type.kind === "null") return T.any;
  const isVersionPart = VERSION_PARTS.includes(name);
  const map = narrowed(type, "map");
  if (!map) {
    if (isVersionPart && narrowed(type, "version")) return T.count;
    if (!neverFits(type, (kind) => kind === "map")) return T.any;
    const isSize = SIZES.includes(name) && (type.kind === "list" || type.kind === "text");
    const hint = isSize ? respell(name, "length()", "write `.length()`") : fieldHint(type.kind, name);
    return { code: "type", message: `${describeType(type)} has no field \`${shorten(name)}\``, hint };
  }
  const field = declaredField(map, name);
  if (field) return field;
  if (!map.fields || map.open || map.isPlainData) return map.element ?? T.any;
  return isReal(map, (value) => isMap(value) && Object.hasOwn(value, name)) ? T.any : unknownField(map, name);
}

export function wordSlip(type: Type, word: string): Slip | undefined {
  const text = narrowed(type, "text");
  const choices = text?.words ?? text?.usualWords;
  if (!text || !choices || choices.includes(word) || word === HIDDEN) return undefined;
  const hint = text.words
    ? (didYouMean(word, choices) ?? `it is one of: ${listSome(choices, 20)}`)
    : asGuess(slipOf(word, choices));
  if (!hint || isReal(text, (value) => value === word)) return undefined;
  const holder = describeOrigin(text);
  const message = `${holder ?? "the value"} is ${text.words ? "never" : "not likely to be"} ${quote(word)}`;
  // A collector may write a word that its analyzer's declaration does not know, and no object shows which.
  return { code: "unknown-value", message, hint, word, severity: holder ? "error" : "warning" };
}

const STRICT_KINDS: readonly ValueKind[] = ["boolean", "list", "map"];

/** Text and written numbers are read as what they meet, so only these kinds have no way to equal another. */
const mayEqual = (a: ValueKind, b: ValueKind): boolean =>
  a === b || a === "null" || b === "null" || !(STRICT_KINDS.includes(a) || STRICT_KINDS.includes(b));

const NEVER_EQUAL_HINTS: Partial<Record<Type["kind"], string>> = {
  boolean: "write `true` or `false`, without quotes",
  list: "test its elements, with `any(...)` or `in`",
  map: "compare one of its fields",
  text: "text goes in quotes, as in `'True'`",
};

/** Why a value of one type can never equal one of the other, which is written as `written`. */
export function equalitySlips(type: Type, other: Type, written: string): Slip[] {
  const never = (hint: string | undefined): Slip[] => [
    {
      code: "type",
      message: `${describeOrigin(type) ?? "this"} is ${describeType(type)}, so it never equals ${written}`,
      hint,
    },
  ];
  if (type.kind === "null") return [];
  if (neverFits(type, (kind) => !neverFits(other, (otherKind) => mayEqual(kind, otherKind)))) {
    return never(NEVER_EQUAL_HINTS[type.kind] ?? "compare it with a value of its own kind");
  }
  const literals = narrowed(other, "text")?.literals ?? [];
  const isAmount = type.isQuantity || (type.kind === "number" && !type.isSpelled);
  const isNoAmount = (text: string): boolean =>
    text !== HIDDEN && readNumber(text) === undefined && !isReal(type, (value) => value === text);
  if (isAmount && other.kind === "text" && literals.length > 0 && literals.every(isNoAmount)) {
    return never("write a number or a quantity");
  }
  return literals.flatMap((word) => wordSlip(type, word) ?? []);
}
