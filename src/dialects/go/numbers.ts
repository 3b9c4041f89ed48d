// Go's `int64`, and how its `strconv` package reads numbers and booleans.

const INTEGER = /^([+-]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i;
const DECIMAL_FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const HEX_FLOAT = /^[+-]?0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i;
export const LONGEST_NUMBER = 1000;
export const SMALLEST_INT64 = -(2n ** 63n);
export const LARGEST_INT64 = 2n ** 63n - 1n;

export const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;
export const fitsUint64 = (value: bigint): boolean => BigInt.asUintN(64, value) === value;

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

/** More than a double holds. Of the rest, rounding needs only to know whether they are all zeros. */
const KEPT_HEX_DIGITS = 16;
/** Past this power of two, a number of those digits is zero or too large. */
const FURTHEST_POWER = 1200;

/** NaN for bad text. */
function parseHexFloat(text: string): number {
  const [, whole, fraction = "", exponent] = HEX_FLOAT.exec(text.replaceAll(/(?<=[\da-fx])_(?=[\da-f])/gi, "")) ?? [];
  if (whole === undefined) return NaN;
  const digits = (whole + fraction).replace(/^0+/, "");
  const kept = digits.slice(0, KEPT_HEX_DIGITS) + (/[^0]/.test(digits.slice(KEPT_HEX_DIGITS)) ? "1" : "0");
  const scale = Number(exponent) + 4 * (digits.length - kept.length - fraction.length);
  const power = BigInt(Math.max(-FURTHEST_POWER, Math.min(scale, FURTHEST_POWER)));
  // Written out as an exact decimal, it is rounded only once.
  const size = Number(power < 0n ? `${BigInt(`0x${kept}`) * 5n ** -power}e${power}` : BigInt(`0x${kept}`) << power);
  return text.startsWith("-") ? -size : size;
}

/** `strconv.ParseFloat`. Undefined for bad text, and for a number that is too large. */
export function parseFloat64(text: string): number | undefined {
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const digits = text.replaceAll(/(?<=\d)_(?=\d)/g, "");
  const value = DECIMAL_FLOAT.test(digits) ? Number(digits) : parseHexFloat(text);
  return Number.isFinite(value) ? value : undefined;
}

export const TRUE_SPELLINGS = ["1", "t", "T", "true", "True", "TRUE"];
export const FALSE_SPELLINGS = ["0", "f", "F", "false", "False", "FALSE"];

/** `strconv.ParseBool` */
export function parseGoBoolean(text: string): boolean | undefined {
  if (TRUE_SPELLINGS.includes(text)) return true;
  return FALSE_SPELLINGS.includes(text) ? false : undefined;
}
