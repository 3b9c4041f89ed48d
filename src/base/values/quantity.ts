import { decimalFraction, fromFraction, round, toFraction, type Numeric } from "./number.js";

const BINARY_PREFIXES = "KMGTPE";
const DECIMAL_EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d{1,3}))?$/;
const LONGEST_QUANTITY = 100;
const LARGEST_EXPONENT = 200;
const BINARY_FACTORS = Array.from(BINARY_PREFIXES, (_, index) => 1024 ** (index + 1));

/** Nearly every quantity in a cluster is digits, with or without a binary suffix. */
function parseCommonQuantity(text: string): number | undefined {
  let value = 0;
  let at = 0;
  for (; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) break;
    value = value * 10 + digit;
  }
  if (at === 0) return undefined;
  if (at < text.length) {
    if (at + 2 !== text.length || text[at + 1] !== "i") return undefined;
    value *= text[at] === "K" ? 1024 : (BINARY_FACTORS[BINARY_PREFIXES.indexOf(text[at]!)] ?? NaN);
  }
  return value <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

/** A number or a Kubernetes quantity (`500m`, `8Gi`, `1e3`), exactly. Undefined for any other text. */
export function parseQuantity(text: string): Numeric | undefined {
  return text.length > LONGEST_QUANTITY ? undefined : (parseCommonQuantity(text) ?? parseAnyQuantity(text));
}

/** `80%` is 0.8. */
export function parsePercentage(text: string): Numeric | undefined {
  return text.length <= LONGEST_QUANTITY && /^[\d.]+%$/.test(text)
    ? parseQuantity(`${text.slice(0, -1)}e-2`)
    : undefined;
}

function parseAnyQuantity(text: string): Numeric | undefined {
  const match = QUANTITY.exec(text);
  if (!match) return undefined;
  const [, digits, binary, decimal, written] = match;
  const exponent = decimal ? DECIMAL_EXPONENTS[decimal]! : Number(written ?? 0);
  if (Math.abs(exponent) > LARGEST_EXPONENT) return undefined;
  // Up to 15 digits survive the trip through a double.
  if (!binary && digits!.length <= 15) return Number(`${digits}e${exponent}`) + 0;
  const [numerator, denominator] = decimalFraction(`${digits}e${exponent}`);
  return fromFraction(numerator * 1024n ** BigInt(binary ? BINARY_PREFIXES.indexOf(binary) + 1 : 0), denominator);
}

/** In the largest binary unit that it fills, to at most two decimals: `1.19Gi`. */
export function formatBytes(amount: Numeric): string {
  const [numerator, denominator] = toFraction(amount);
  const whole = (numerator < 0n ? -numerator : numerator) / denominator;
  const power = BINARY_FACTORS.filter((factor) => whole >= factor).length;
  const [hundredths] = toFraction(round(fromFraction(numerator * 100n, denominator * 1024n ** BigInt(power))));
  return `${fromFraction(hundredths, 100n)}${power > 0 ? `${BINARY_PREFIXES[power - 1]}i` : ""}`;
}
