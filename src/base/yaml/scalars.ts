import { fromFraction, type Numeric } from "../values/number.js";

const spellings = (...words: string[]): string[] =>
  words.flatMap((word) => [word, word.toUpperCase(), word.replace(/[a-z]/, (first) => first.toUpperCase())]);

const WORDS = new Map<string, boolean | number | null>([
  ...spellings("y", "yes", "on", "true").map((word) => [word, true] as const),
  ...spellings("n", "no", "off", "false").map((word) => [word, false] as const),
  ...["", "~", ...spellings("null")].map((word) => [word, null] as const),
  ...spellings(".inf", "+.inf").map((word) => [word, Infinity] as const),
  ...spellings("-.inf").map((word) => [word, -Infinity] as const),
  ...[".nan", ".NaN", ".NAN"].map((word) => [word, NaN] as const),
]);

const INTEGER = /^([+-]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const SMALL_INTEGER = /^(?:0|[1-9]\d{0,14})$/;
const FLOAT = /^[+-]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[+-]?\d+)?$/i;
const LONGEST_INTEGER = 70;

function resolveNumber(text: string): Numeric | undefined {
  const [, sign, digits] = (text.length <= LONGEST_INTEGER && INTEGER.exec(text)) || [];
  if (digits) {
    const size = BigInt(digits.replace(/^0(?=\d)/, "0o"));
    if (sign === "-" ? size <= 2n ** 63n : size < 2n ** 64n) return fromFraction(sign === "-" ? -size : size);
  }
  return FLOAT.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** What an unquoted scalar means to Kubernetes, which is neither YAML 1.1 nor 1.2. Text stays the same text. */
export function resolvePlainScalar(text: string): string | boolean | Numeric | null {
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  // Most scalars start with a letter, and a number starts with a sign, a point or a digit.
  if (text[0]! > "9") return text;
  if (SMALL_INTEGER.test(text)) return Number(text);
  // After a leading point, Go allows an underscore only between digits.
  if (text.startsWith(".") && /\D_|_(?!\d)/.test(text)) return text;
  return /^[+\-.\d]/.test(text) ? (resolveNumber(text.replaceAll("_", "")) ?? text) : text;
}
