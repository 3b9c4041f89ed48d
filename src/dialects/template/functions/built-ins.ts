import type { Budget } from "../../../base/values/budget.js";
import { hex, joinTexts, rewrite } from "../../../base/values/text.js";
import { byteLength, isBrokenByte, mendText, toBytes } from "../../go/bytes.js";
import { isPrintable } from "../../go/quote.js";
import { percentEncode } from "../../go/url.js";
import { ConversionError, renderError } from "../errors.js";
import { toText } from "../format/print.js";
import { printf } from "../format/printf.js";
import { describe, Dict, goInt, Int, List, type Value } from "../values/types.js";
import { onValue, templateFunction, type TemplateFunction } from "./define.js";

function print(values: readonly Value[], budget: Budget): string {
  const texts = values.map((value, at) => {
    const isSpaced = at > 0 && typeof value !== "string" && typeof values[at - 1] !== "string";
    return (isSpaced ? " " : "") + toText(value, budget);
  });
  return mendText(joinTexts(texts, "", budget), budget);
}

function printLine(values: readonly Value[], budget: Budget): string {
  const texts = values.map((value) => toText(value, budget));
  return `${joinTexts(texts, " ", budget)}\n`;
}

function escaper(name: string, doc: string, escape: (text: string, budget: Budget) => string): TemplateFunction {
  return templateFunction(name, ["...values:any"], doc, (values, budget) => {
    const shown = values.map((value) => value ?? "<no value>");
    return escape(print(shown, budget), budget);
  });
}

const ENTITIES: Readonly<Record<string, string>> = {
  "<": "&lt;",
  ">": "&gt;",
  "&": "&amp;",
  '"': "&#34;",
  "'": "&#39;",
  "\0": "\ufffd",
};

function escapeForJs(character: string): string {
  if ("\\'\"".includes(character)) return `\\${character}`;
  const code = character.codePointAt(0)!;
  const isKept = code > 0x7f && (isPrintable(character) || isBrokenByte(code));
  return isKept ? character : `\\u${hex(code, 4).toUpperCase()}`;
}

function position(key: Value, length: number, argument: number): number {
  if (!(key instanceof Int)) {
    const message = `an index must be an integer, not ${describe(key)}`;
    throw key == null ? renderError(message) : new ConversionError(message, argument, "int");
  }
  if (key.value >= 0 && key.value < length) return Number(key.value);
  const hint = "indexes count from 0; test `len` first";
  throw renderError(`the index ${key} is out of range: the length is ${length}`, hint);
}

function elementOf(collection: Value, key: Value, argument: number, budget: Budget): Value {
  if (collection instanceof List) return collection.items[position(key, collection.items.length, argument)];
  if (typeof collection === "string") {
    budget.scanText(collection.length);
    const bytes = toBytes(collection, budget);
    return goInt(bytes.charCodeAt(position(key, bytes.length, argument)), "uint8");
  }
  if (!(collection instanceof Dict)) throw cannotIndex(collection);
  if (typeof key !== "string") {
    const message = `the key of a map must be a string, not ${describe(key)}`;
    throw key == null ? renderError(message) : new ConversionError(message, argument, "toString");
  }
  budget.scanText(key.length);
  return collection.get(key) ?? (collection.type === "map[string]string" ? "" : null);
}

function cannotIndex(value: Value): Error {
  const hint = value == null ? "guard it with `with`, or use `dig`" : "`index` takes a list, a map or a string";
  return renderError(`cannot index ${describe(value)}`, hint);
}

function lengthOf(value: Value, budget: Budget): number {
  if (value instanceof List) return value.items.length;
  if (value instanceof Dict) return value.entries.size;
  if (typeof value !== "string") {
    const hint = value == null ? "give it a fallback: `len (default list .value)`" : undefined;
    throw renderError(`${describe(value)} has no length`, hint);
  }
  budget.scanText(value.length);
  return byteLength(value);
}

export const BUILT_IN_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction("print", ["...values:any"], "Joins values, with a space where neither is a string.", print),
  templateFunction("println", ["...values:any"], "Joins values with spaces, and adds a newline.", printLine),
  templateFunction("printf", ["format:string", "...values:any"], "Go's `fmt.Sprintf`.", (format, values, budget) =>
    mendText(printf(format, values, budget), budget),
  ),
  escaper("html", "As `print`, escaped for HTML.", (text, budget) =>
    rewrite(text, /[<>&"'\0]/g, budget, (character) => ENTITIES[character]!),
  ),
  escaper("js", "As `print`, escaped for a JavaScript string.", (text, budget) =>
    rewrite(text, /[\\'"<>&=]|[^ -\x7f]/gu, budget, escapeForJs),
  ),
  escaper("urlquery", "As `print`, escaped for a URL's query.", (text, budget) =>
    percentEncode(text, /[^\w.~ -]/g, budget).replaceAll(" ", "+"),
  ),
  onValue("len", "The count of elements, keys or bytes.", (value, budget) => goInt(lengthOf(value, budget))),
  templateFunction(
    "index",
    ["collection:any", "...keys:any"],
    "The element at each key or index in turn; nil for an absent key.",
    (collection, keys, budget) => {
      if (collection == null) throw cannotIndex(collection);
      return keys.reduce<Value>((outer, key, at) => elementOf(outer, key, at + 1, budget), collection);
    },
  ),
  templateFunction("call", ["function:any", "...arguments:any"], "Fails, as data holds no functions.", (callee) => {
    throw renderError(`cannot call ${describe(callee)}`, "call a function by its name alone");
  }),
];
