// What each verb of Go's `fmt` does to a string or a number. Undefined means that the verb does not fit the type.
import type { Budget } from "../../../base/values/budget.js";
import { formatFloat } from "../../../base/values/float.js";
import { countCodePoints, ELEMENT_STEPS, hex } from "../../../base/values/text.js";
import { hexByte, toBytes } from "../../go/bytes.js";
import { floatDigits } from "../../go/float-digits.js";
import { goQuote, isPrintable } from "../../go/quote.js";
import type { Int } from "../values/types.js";

export interface Directive {
  readonly verb: string;
  /** Any of `+`, `-`, `#`, `0` and a space, each once. */
  readonly flags: string;
  readonly width?: number | undefined;
  readonly precision?: number | undefined;
}

/** With `%v`, the flags `+` and `#` choose how values are laid out, and do not touch numbers. */
const has = ({ verb, flags }: Directive, flag: "+" | "#"): boolean => verb !== "v" && flags.includes(flag);

export const wantsGoSyntax = ({ verb, flags }: Directive): boolean => verb === "v" && flags.includes("#");

const padsWithZeros = ({ flags }: Directive): boolean => flags.includes("0") && !flags.includes("-");

export function pad(text: string, directive: Directive, filler = padsWithZeros(directive) ? "0" : " "): string {
  if (!directive.width) return text;
  const padding = filler.repeat(Math.max(0, directive.width - countCodePoints(text)));
  return directive.flags.includes("-") ? text + padding : padding + text;
}

function signOf(isNegative: boolean, directive: Directive): string {
  return isNegative ? "-" : has(directive, "+") ? "+" : directive.flags.includes(" ") ? " " : "";
}

function hexText(text: string, directive: Directive, budget: Budget): string {
  const prefix = has(directive, "#") ? "0x" : "";
  const bytes = toBytes(text, budget).slice(0, directive.precision);
  budget.charge(bytes.length * ELEMENT_STEPS);
  const pairs = Array.from(bytes, hexByte);
  const digits = pairs.length > 0 ? prefix + pairs.join(directive.flags.includes(" ") ? ` ${prefix}` : "") : "";
  return directive.verb === "X" ? digits.toUpperCase() : digits;
}

function firstCharacters(text: string, count: number): string {
  const characters = Array.from(text.slice(0, 2 * count));
  return characters.slice(0, count).join("");
}

export function formatText(whole: string, directive: Directive, budget: Budget): string | undefined {
  const { verb, precision } = directive;
  if (verb === "x" || verb === "X") return pad(hexText(whole, directive, budget), directive);
  budget.charge(Math.min(precision ?? 0, whole.length));
  budget.scanText(whole.length);
  const text = precision === undefined ? whole : firstCharacters(whole, precision);
  if (verb === "q" || wantsGoSyntax(directive)) {
    const isRaw = has(directive, "#") && !/[\0-\x08\n-\x1f`\x7f\ufeff]/.test(text) && text.isWellFormed();
    return pad(isRaw ? `\`${text}\`` : goQuote(text, budget, '"', has(directive, "+")), directive);
  }
  return verb === "s" || verb === "v" ? pad(text, directive) : undefined;
}

function formatCodePoint(value: bigint, directive: Directive, budget: Budget): string {
  const isValid = value >= 0n && value <= 0x10ffffn;
  const character = isValid ? String.fromCodePoint(Number(value)) : "\ud800";
  if (directive.verb === "c") return pad(character.toWellFormed(), directive);
  if (directive.verb === "q")
    return pad(goQuote(character.toWellFormed(), budget, "'", has(directive, "+")), directive);
  const digits = hex(BigInt.asUintN(64, value), Math.max(4, directive.precision ?? 0)).toUpperCase();
  return pad(`U+${digits}${has(directive, "#") && isPrintable(character) ? ` '${character}'` : ""}`, directive, " ");
}

const BASES: Readonly<Record<string, number>> = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 };

export function formatInteger({ value, type }: Int, directive: Directive, budget: Budget): string | undefined {
  const { verb, width, precision } = directive;
  if ("cqU".includes(verb)) return formatCodePoint(value, directive, budget);
  if (wantsGoSyntax(directive) && type.startsWith("u")) {
    return formatInteger({ value, type }, { ...directive, verb: "x", flags: directive.flags.replace("+", "") }, budget);
  }
  const base = BASES[verb];
  if (!base) return undefined;
  if (precision === 0 && value === 0n) return pad("", directive, " ");

  const sign = signOf(value < 0n, directive);
  const leastDigits = precision ?? (width && padsWithZeros(directive) ? width - sign.length : 0);
  let digits = (value < 0n ? -value : value).toString(base).padStart(leastDigits, "0");
  if (has(directive, "#") && base !== 10) digits = base === 8 ? digits.replace(/^0?/, "0") : `0${verb}${digits}`;
  if (verb === "O") digits = `0o${digits}`;
  return pad(sign + (verb === "X" ? digits.toUpperCase() : digits), directive, " ");
}

/** The `#` flag: always a point, and zeros up to a count of significant digits. */
function keepPoint(digits: string, { verb, precision = 6 }: Directive): string {
  const tailStart = digits.search(/[xX]/.test(verb) ? /p/ : /e|$/);
  const number = digits.slice(0, tailStart);
  const significant = number === "0" ? 1 : number.replace(".", "").replace(/^0+/, "").length;
  const zeros = "gGx".includes(verb) ? "0".repeat(Math.max(0, precision - significant)) : "";
  return `${number}${number.includes(".") ? "" : "."}${zeros}${digits.slice(tailStart)}`;
}

export function formatReal(value: number, directive: Directive): string | undefined {
  const { verb, width = 0 } = directive;
  if (!"vbeEfFgGxX".includes(verb)) return undefined;
  const sign = signOf(value < 0 || Object.is(value, -0), directive);
  if (Number.isNaN(value)) return pad(`${sign}NaN`, directive, " ");
  if (!Number.isFinite(value)) return pad(sign ? `${sign}Inf` : formatFloat(value), directive, " ");

  let digits = floatDigits(Math.abs(value), verb === "v" ? "g" : verb.toLowerCase(), directive.precision);
  if (has(directive, "#") && verb !== "b") digits = keepPoint(digits, directive);
  if (verb < "a") digits = digits.toUpperCase();
  return pad(sign + (padsWithZeros(directive) ? digits.padStart(width - sign.length, "0") : digits), directive);
}
