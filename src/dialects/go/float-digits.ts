// The digits of a float for each verb of `printf`. `toFixed` will not do: it rounds ties up, where Go rounds to even.

/** The number 0.`digits` times ten to the power of `point`. The digits end in no zero. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

const ZERO: Decimal = { digits: "", point: 0 };

function toBinary(size: number): [mantissa: bigint, power: number] {
  const bits = new BigUint64Array(Float64Array.of(size).buffer)[0]!;
  const exponent = Number(bits >> 52n);
  const fraction = BigInt.asUintN(52, bits);
  return exponent === 0 ? [fraction, -1074] : [fraction | (1n << 52n), exponent - 1075];
}

function decimalOf(whole: bigint, power: number): Decimal {
  const digits = String(whole);
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return end === 0 ? ZERO : { digits: digits.slice(0, end), point: digits.length + power };
}

function exactDecimal(size: number): Decimal {
  const [mantissa, power] = toBinary(size);
  return power >= 0 ? decimalOf(mantissa << BigInt(power), 0) : decimalOf(mantissa * 5n ** BigInt(-power), power);
}

function shortestDecimal(size: number): Decimal {
  const [mantissa, power] = size.toExponential().split("e");
  return size === 0 ? ZERO : { digits: mantissa!.replace(".", ""), point: Number(power) + 1 };
}

function keepDigits(decimal: Decimal, count: number): Decimal {
  const { digits, point } = decimal;
  if (count >= digits.length) return decimal;
  if (count < 0) return ZERO;
  const [kept, rest] = [BigInt(digits.slice(0, count)), digits.slice(count)];
  const roundsUp = rest === "5" ? kept % 2n === 1n : rest > "5";
  return decimalOf(roundsUp ? kept + 1n : kept, point - count);
}

const withPoint = (whole: string, fraction: string): string => (fraction ? `${whole}.${fraction}` : whole);

const signed = (power: number, width: number): string =>
  (power < 0 ? "-" : "+") + String(Math.abs(power)).padStart(width, "0");

function scientific({ digits, point }: Decimal, places: number): string {
  return `${withPoint(digits[0] ?? "0", digits.slice(1).padEnd(places, "0"))}e${signed(digits ? point - 1 : 0, 2)}`;
}

function fixed({ digits, point }: Decimal, places: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  const fraction = point < 0 ? "0".repeat(-point) + digits : digits.slice(point);
  return withPoint(whole, fraction.padEnd(places, "0"));
}

function general(size: number, precision: number | undefined): string {
  const count = precision === undefined ? undefined : Math.max(precision, 1);
  const decimal = count === undefined ? shortestDecimal(size) : keepDigits(exactDecimal(size), count);
  const power = decimal.point - 1;
  return power < -4 || power >= (count ?? 6) ? scientific(decimal, 0) : fixed(decimal, 0);
}

function hexadecimal(size: number, places: number | undefined): string {
  let [mantissa, power] = size === 0 ? [0n, -52] : toBinary(size);
  for (; mantissa > 0n && mantissa < 1n << 52n; power--) mantissa <<= 1n;
  if (places !== undefined && places < 13) {
    const unit = 1n << BigInt(52 - 4 * places);
    mantissa = ((mantissa + unit / 2n - 1n + ((mantissa / unit) % 2n)) / unit) * unit;
    if (mantissa === 1n << 53n) [mantissa, power] = [1n << 52n, power + 1];
  }
  const digits = mantissa.toString(16);
  const fraction = digits.slice(1).replace(/0+$/, "");
  return `0x${withPoint(digits[0]!, fraction.padEnd(places ?? 0, "0"))}p${signed(power + 52, 2)}`;
}

/** `size` is finite and has no sign. `verb` is one of `b e f g x`. */
export function floatDigits(size: number, verb: string, precision: number | undefined): string {
  if (verb === "g") return general(size, precision);
  if (verb === "x") return hexadecimal(size, precision);
  if (verb === "b") {
    const [mantissa, power] = toBinary(size);
    return `${mantissa}p${signed(power, 1)}`;
  }
  const [decimal, places] = [exactDecimal(size), precision ?? 6];
  if (verb === "e") return scientific(keepDigits(decimal, places + 1), places);
  return fixed(keepDigits(decimal, decimal.point + places), places);
}
