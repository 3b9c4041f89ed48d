// `'%s has %d'.format([name, count])`. It is not Go's `printf`: it has no flags or widths, and a misfit is an error.
import { groupDigits } from "../../../base/diagnostics/wording.js";
import type { Budget } from "../../../base/values/budget.js";
import { formatFloat } from "../../../base/values/float.js";
import { compareText, hex, utf8 } from "../../../base/values/text.js";
import { floatDigits } from "../../go/float-digits.js";
import { goQuote } from "../../go/quote.js";
import type { Kind } from "../types.js";
import { fail, keysOf, kindOf, List, Mapping, runtimeName, textLengthOf, Uint, type Value } from "../values.js";
import { readDouble, toText } from "./conversions.js";
import { PARSING } from "./overload.js";

interface Clause {
  readonly verb: string;
  readonly precision: number;
}

const WHOLE: readonly Kind[] = ["int", "uint"];
const HEX = [
  [...WHOLE, "string", "bytes"],
  "only integers, byte buffers, and strings can be formatted as hex",
] as const;

/** What each verb takes, and what the server says to anything else. */
const VERBS: Record<string, readonly [readonly Kind[], string]> = {
  s: [
    [...WHOLE, "double", "bool", "string", "bytes", "list", "map", "type", "null", "duration", "timestamp"],
    "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and timestamps",
  ],
  d: [WHOLE, "decimal clause can only be used on integers"],
  f: [["double", "string"], "fixed-point clause can only be used on doubles"],
  e: [["double", "string"], "scientific clause can only be used on doubles"],
  b: [[...WHOLE, "bool"], "only integers and bools can be formatted as binary"],
  o: [WHOLE, "octal clause can only be used on integers"],
  x: HEX,
  X: HEX,
};

function complaint(verb: string, kind: Kind): string {
  return `error during formatting: ${VERBS[verb]![1]}, was given ${runtimeName(kind)}`;
}

export function clauseComplaint(verb: string, kind: Kind): string | undefined {
  return kind === "dyn" || VERBS[verb]![0].includes(kind) ? undefined : complaint(verb, kind);
}

/** Plain text and clauses in turn; or what is wrong. */
export function parseFormat(format: string): (string | Clause)[] | string {
  const parts: (string | Clause)[] = [];
  for (const [written, precision = "6", verb] of format.matchAll(/[^%]+|%%|%(?:\.(\d+))?([^]?)/g)) {
    if (verb === undefined) parts.push(written === "%%" ? "%" : written);
    else if (Object.hasOwn(VERBS, verb)) parts.push({ verb, precision: Number(precision) });
    else if (verb === "") return "unexpected end of string";
    else return `could not parse formatting clause: unrecognized formatting clause "${verb}"`;
  }
  return parts;
}

/** Inside a list or a map, a value is written as CEL would spell it. */
function spell(value: Value, budget: Budget): string {
  const kind = kindOf(value);
  budget.charge(PARSING.perCall + textLengthOf([value]));
  if (typeof value === "number") return Number.isFinite(value) ? value.toFixed(6) : goQuote(formatFloat(value));
  const text = plain(value, budget);
  if (kind === "duration" || kind === "timestamp") return `${kind}(${goQuote(text)})`;
  return kind === "string" ? goQuote(text) : kind === "bytes" ? `b${goQuote(text)}` : text;
}

function plain(value: Value, budget: Budget): string {
  const refusal = clauseComplaint("s", kindOf(value));
  if (refusal) fail(refusal);
  budget.buildText(textLengthOf([value]));
  if (value instanceof List) return `[${value.items.map((item) => spell(item, budget)).join(", ")}]`;
  if (!(value instanceof Mapping)) return toText(value);
  const entries = keysOf(value, budget).map(
    (key) => [spell(key, budget), spell(value.find(key) ?? null, budget)] as const,
  );
  return `{${entries
    .sort(([a], [b]) => compareText(a, b))
    .map((entry) => entry.join(":"))
    .join(", ")}}`;
}

/** A higher precision is cut to this. */
const MOST_DIGITS = 100;
/** All of a double's digits are worked out, and it may have a thousand. */
const FIXED_POINT_STEPS = 200;

/** The server writes `%f` and `%e` the way American English does. */
function writeDouble(value: number, { verb, precision }: Clause): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value < 0 ? "-∞" : "∞";
  if (verb === "f") {
    const [whole = "", fraction] = floatDigits(Math.abs(value), "f", Math.min(precision, MOST_DIGITS)).split(".");
    return (value < 0 ? "-" : "") + groupDigits(whole) + (fraction ? `.${fraction}` : "");
  }
  const [digits, power = ""] = value.toExponential(6).split("e");
  const raised = power
    .slice(1)
    .padStart(2, "0")
    .replaceAll(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]!);
  return `${digits}×10${power.startsWith("-") ? "⁻" : ""}${raised}`;
}

const RADIXES: Record<string, number> = { d: 10, b: 2, o: 8, x: 16, X: 16 };

function digitsOf(value: Value, verb: string, budget: Budget): string {
  if (value instanceof Uint8Array) {
    budget.buildText(2 * value.length);
    return Array.from(value, (byte) => hex(byte, 2)).join("");
  }
  const whole = value instanceof Uint ? value.value : BigInt(value as bigint | boolean);
  return whole.toString(RADIXES[verb]);
}

function write(value: Value, clause: Clause, budget: Budget): string {
  const { verb } = clause;
  budget.charge(PARSING.perCall + (verb === "f" ? FIXED_POINT_STEPS : 0));
  if (verb === "s") return plain(value, budget);
  const isDouble = verb === "f" || verb === "e";
  const isStrayText = isDouble && typeof value === "string" && !/^(?:NaN|-?Infinity)$/.test(value);
  if (isStrayText || clauseComplaint(verb, kindOf(value))) fail(complaint(verb, kindOf(value)));
  if (isDouble) return writeDouble(typeof value === "string" ? readDouble(value) : (value as number), clause);
  const digits = digitsOf(typeof value === "string" ? utf8(value) : value, verb, budget);
  return verb === "X" ? digits.toUpperCase() : digits;
}

export function formatText([format, { items }]: [string, List], budget: Budget): string {
  const parts = parseFormat(format);
  if (typeof parts === "string") return fail(parts);
  let used = 0;
  const next = (): Value => (used < items.length ? items[used++]! : fail(`index ${used} out of range`));
  return parts.map((part) => (typeof part === "string" ? part : write(next(), part, budget))).join("");
}
