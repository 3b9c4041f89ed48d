import { compareBigInts, toDouble, toFraction } from "../../../base/values/number.js";
import { parseQuantity } from "../../../base/values/quantity.js";
import { fitsInt64, LARGEST_INT64 } from "../../go/numbers.js";
import { fail, Opaque } from "../values.js";
import { ONE_PASS } from "./costs.js";
import { define, ordering, PARSING, taking, type Overload } from "./overload.js";

interface Amount {
  /** Billionths. Anything finer is rounded away from zero. */
  readonly nanos: bigint;
  /**
   * The power of ten that the server counts it in, or undefined where it uses a big decimal. Only ones and larger units
   * make an integer, which `1000m`, `1.0` and `1.5Gi` therefore are not.
   */
  readonly scale: number | undefined;
}

type Quantity = Opaque<Amount>;

const NANO = -9;
const BILLION = 10n ** 9n;
const PARTS = /^([+-]?)0*(\d*)(?:\.(\d*))?(.*)$/s;

function scaleOf(whole: string, decimals: string, suffix: string): number | undefined {
  const digits = (whole.length || 1) + decimals.length;
  const isSmallBinary = decimals === "" && digits + 3 * ("KMGTPE".indexOf(suffix[0]!) + 1) <= 14;
  if (suffix.endsWith("i")) return isSmallBinary ? 0 : undefined;
  const scale = Math.round(Math.log10(toDouble(parseQuantity(`1${suffix}`)!))) - decimals.length;
  return digits <= 18 && scale >= NANO ? scale : undefined;
}

function readAmount(text: string): Amount | string {
  const [, sign = "", whole = "", decimals = "", suffix = ""] = PARTS.exec(text)!;
  if (text === "" || !/^[eEinumkKMGTP]*[+-]?\d*$/.test(suffix)) {
    return "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
  }
  // The server takes a missing number for zero.
  const value = parseQuantity(`${whole || 0}.${decimals}${suffix}`);
  if (value === undefined) return "unable to parse quantity's suffix";
  const [numerator, denominator] = toFraction(value);
  const size = (numerator * BILLION + denominator - 1n) / denominator;
  const capped = suffix.endsWith("i") && size > LARGEST_INT64 * BILLION ? LARGEST_INT64 * BILLION : size;
  return { nanos: sign === "-" ? -capped : capped, scale: scaleOf(whole, decimals, suffix) };
}

export const isQuantity = (text: string): boolean => typeof readAmount(text) !== "string";

function toQuantity(amount: Amount | string): Quantity {
  return typeof amount === "string" ? fail(amount) : new Opaque("kubernetes.Quantity", amount, String(amount.nanos));
}

function asInteger({ nanos, scale = NANO }: Amount): bigint | undefined {
  const whole = nanos / BILLION;
  return scale >= 0 && fitsInt64(whole) ? whole : undefined;
}

/** With the server's rounding, by which `700m` is a little more than 0.7. */
function asFloat({ nanos, scale = NANO }: Amount): number {
  return Number(nanos / 10n ** BigInt(scale - NANO)) * Number(`1e${scale}`);
}

/** The finer of the two. A zero has no say. */
function scaleOfSum(a: Amount, b: Amount): number | undefined {
  const scales = [a, b].filter(({ nanos }) => nanos !== 0n).map(({ scale }) => scale);
  if (scales.length === 0) return a.scale;
  return scales.every((scale) => scale !== undefined) ? Math.min(...scales) : undefined;
}

function combine(sign: bigint): Overload["run"] {
  return ([{ data }, given]: [Quantity, Quantity | bigint]) => {
    const other = typeof given === "bigint" ? { nanos: given * BILLION, scale: 0 } : given.data;
    return toQuantity({ nanos: data.nanos + sign * other.nanos, scale: scaleOfSum(data, other) });
  };
}

export const QUANTITY: readonly Overload[] = taking(PARSING, [
  define("isQuantity(string): bool", ([text]: [string]) => isQuantity(text), ONE_PASS),
  define("quantity(string): Quantity", ([text]: [string]) => toQuantity(readAmount(text)), ONE_PASS),
  define("sign(Quantity): int", ([{ data }]: [Quantity]) => BigInt(compareBigInts(data.nanos, 0n))),
  define(".isInteger(Quantity): bool", ([{ data }]: [Quantity]) => asInteger(data) !== undefined),
  define(
    ".asInteger(Quantity): int",
    ([{ data }]: [Quantity]) => asInteger(data) ?? fail("cannot convert value to integer"),
  ),
  define(".asApproximateFloat(Quantity): double", ([{ data }]: [Quantity]) => asFloat(data)),
  ...["Quantity", "int"].flatMap((type) => [
    define(`.add(Quantity, ${type}): Quantity`, combine(1n)),
    define(`.sub(Quantity, ${type}): Quantity`, combine(-1n)),
  ]),
  ...ordering<Quantity>("Quantity", (a, b) => compareBigInts(a.data.nanos, b.data.nanos)),
]);
