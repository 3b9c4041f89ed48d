// Go's `int64`, and how its `strconv` package reads numbers and booleans.

const INTEGER = /^([+-]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i;
const DIGITS = String.raw`\d(?:_?\d)*`;
const HEX_DIGITS = String.raw`[\da-f](?:_?[\da-f])*`;
const DECIMAL_FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const HEX_FLOAT = new RegExp(String.raw`^[+-]?0x(_?${HEX_DIGITS})?(?:\.(${HEX_DIGITS})?)?p([+-]?${DIGITS})$`, "i");
export const LONGEST_NUMBER = 1000;
export const SMALLEST_INT64 = -(2n ** 63n);

export const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

/** `int64(value)`. As on amd64, what is out of range becomes the lowest integer. */
export function truncateToInt64(value: number): bigint {
  return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : SMALLEST_INT64;
}

/** An integer as Go source writes it: with `0x`, `0o`, `0b` or a leading zero for octal, and `_` between digits. */
export function parseInteger(text: string): bigint | undefined {
  const [, sign, digits] = (text.length <= LONGEST_NUMBER && INTEGER.exec(text)) || [];
  if (!digits) return undefined;
  const size = BigInt(digits.replaceAll("_", "").replace(/^0(?=\d)/, "0o"));
  return sign === "-" ? -size : size;
}

const ifFinite = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);

function parseHexFloat(text: string): number {
  const [, whole = "", fraction = "", power = ""] = (HEX_FLOAT.exec(text) ?? []).map((part) =>
    part?.replaceAll("_", ""),
  );
  const size = parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length);
  return text.startsWith("-") ? -size : size;
}

/** `strconv.ParseFloat` without its hexadecimal form. Undefined for bad text, and for a number that is too large. */
function parseDecimalFloat(text: string): number | undefined {
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const digits = text.replaceAll(/(?<=\d)_(?=\d)/g, "");
  return DECIMAL_FLOAT.test(digits) ? ifFinite(Number(digits)) : undefined;
}

/** `strconv.ParseFloat` */
export function parseFloat64(text: string): number | undefined {
  return text.length > LONGEST_NUMBER ? undefined : (parseDecimalFloat(text) ?? ifFinite(parseHexFloat(text)));
}

export const TRUE_SPELLINGS = ["1", "t", "T", "true", "True", "TRUE"];
export const FALSE_SPELLINGS = ["0", "f", "F", "false", "False", "FALSE"];

/** `strconv.ParseBool` */
export function parseGoBoolean(text: string): boolean | undefined {
  if (TRUE_SPELLINGS.includes(text)) return true;
  return FALSE_SPELLINGS.includes(text) ? false : undefined;
}
