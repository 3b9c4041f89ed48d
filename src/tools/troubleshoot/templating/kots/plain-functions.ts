// KOTS's own functions that depend on their arguments alone.
import type { Budget } from "../../../../base/values/budget.js";
import { writeYaml } from "../../../../base/yaml/write.js";
import { base64Fault } from "../../../../dialects/go/base64.js";
import { fromBytes } from "../../../../dialects/go/bytes.js";
import {
  LARGEST_INT64,
  LONGEST_NUMBER,
  parseFloat64,
  parseGoBoolean,
  parseInteger,
  SMALLEST_INT64,
} from "../../../../dialects/go/numbers.js";
import { renderError } from "../../../../dialects/template/errors.js";
import { printf } from "../../../../dialects/template/format/printf.js";
import {
  onText,
  onValue,
  templateFunction,
  type TemplateFunction,
} from "../../../../dialects/template/functions/define.js";
import { TROUBLESHOOT_DIALECT } from "../../../../dialects/template/index.js";
import { goInt, Int, int64, type Value } from "../../../../dialects/template/values/types.js";

/** The body of one of Sprig's or Go's functions. */
const sprig = (name: string): TemplateFunction["run"] => TROUBLESHOOT_DIALECT.functions.get(name)!.run;

/** Empty for what is not base64. */
export const decodeOrEmpty = (text: string): string => (base64Fault(text) === undefined ? fromBytes(atob(text)) : "");

/** Digits with no sign. Base 0 takes the base from a prefix. */
function parseDigits(digits: string, base = 10): bigint | undefined {
  if (digits.length > LONGEST_NUMBER || !/^\w+$/.test(digits)) return undefined;
  if (base === 0) return parseInteger(digits);
  const values = [...digits].map((digit) => parseInt(digit, base));
  if (values.some(Number.isNaN)) return undefined;
  return values.reduce((total, value) => total * BigInt(base) + BigInt(value), 0n);
}

/** `strconv` gives the nearest number that fits with its error, which KOTS ignores. */
const clamped = (value: bigint, least: bigint, most: bigint): bigint =>
  value < least ? least : value > most ? most : value;

function parseSigned(text: string, [base]: number[]): Value {
  const size = parseDigits(text.replace(/^[+-]/, ""), base) ?? 0n;
  return int64(clamped(text.startsWith("-") ? -size : size, SMALLEST_INT64, LARGEST_INT64));
}

function parseUnsigned(text: string, [base]: number[]): Value {
  return goInt(clamped(parseDigits(text, base) ?? 0n, 0n, 2n ** 64n - 1n), "uint64");
}

const toFloat = (value: Value): number =>
  value instanceof Int ? Number(value.value) : typeof value === "number" ? value : 0;

function arithmetic(
  name: string,
  onFloats: (a: number, b: number) => number,
  onIntegers: (a: bigint, b: bigint) => bigint,
): TemplateFunction {
  return templateFunction(name, ["a:any", "b:any"], "A float if either is one. Text counts as 0.", (a, b) => {
    if (typeof a === "number" || typeof b === "number") return onFloats(toFloat(a), toFloat(b));
    if (!(a instanceof Int)) return goInt(0);
    const result = onIntegers(a.value, b instanceof Int ? b.value : 0n);
    return a.type.startsWith("uint") ? goInt(BigInt.asUintN(64, result), "uint64") : int64(result);
  });
}

function divide(a: bigint, b: bigint): bigint {
  if (b === 0n) throw renderError("cannot divide by zero", "text counts as 0: read it with `ParseInt` first");
  return a / b;
}

const SIZE_UNITS = ["B", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"];

function humanSize(bytes: Value, budget: Budget): string {
  let [size, unit] = [toFloat(bytes), 0];
  for (; size >= 1000 && unit < SIZE_UNITS.length - 1; unit++) size /= 1000;
  return printf("%.4g%s", [size, SIZE_UNITS[unit]], budget);
}

export function plainFunctions(): TemplateFunction[] {
  return [
    onText("ToLower", "In small letters.", sprig("lower")),
    onText("ToUpper", "In capitals.", sprig("upper")),
    onText("TrimSpace", "Drops white space from both ends.", sprig("trim")),
    templateFunction(
      "Trim",
      ["text:string", "...characters:string"],
      "Drops these from both ends.",
      (text, [cut], budget) => (cut === undefined ? sprig("trim")(text, budget) : sprig("trimAll")(cut, text, budget)),
    ),
    templateFunction(
      "Split",
      ["text:string", "separator:string"],
      "The pieces, as a list.",
      (text, separator, budget) => sprig("splitList")(separator, text, budget),
    ),
    onText("UrlEncode", "Escaped for a URL's query.", (text, budget) => sprig("urlquery")([text], budget)),
    onText("Base64Encode", "Base64.", sprig("b64enc")),
    onText("Base64Decode", "Decodes base64, or is empty.", decodeOrEmpty),
    onText("ParseBool", "A boolean, or false.", (text) => parseGoBoolean(text) ?? false),
    onText("ParseFloat", "A float, or 0.", (text) => parseFloat64(text) ?? 0),
    templateFunction("ParseInt", ["text:string", "...base:int"], "An integer, or 0.", parseSigned),
    templateFunction("ParseUint", ["text:string", "...base:int"], "An integer with no sign, or 0.", parseUnsigned),
    arithmetic(
      "Add",
      (a, b) => a + b,
      (a, b) => a + b,
    ),
    arithmetic(
      "Sub",
      (a, b) => a - b,
      (a, b) => a - b,
    ),
    arithmetic(
      "Mult",
      (a, b) => a * b,
      (a, b) => a * b,
    ),
    arithmetic("Div", (a, b) => a / b, divide),
    onValue("HumanSize", "Bytes in powers of 1000, to four digits.", humanSize),
    onText("YamlEscape", "As a YAML scalar and a line break, indented by 20.", (text, budget) =>
      sprig("indent")(20, writeYaml(text, { budget }), budget),
    ),
    onText("ConfigOptionName", "The name itself.", (name) => name),
    onText("ConfigOptionIndex", "Always empty.", () => ""),
  ];
}
