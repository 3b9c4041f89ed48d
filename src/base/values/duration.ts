import { decimalFraction } from "./number.js";
import { Scalar } from "./scalar.js";

export const MILLISECOND = 1_000_000n;
export const SECOND = 1_000_000_000n;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

type Units = ReadonlyMap<string, bigint>;

/** The units of Go's `time.ParseDuration`. */
export const GO_UNITS: Units = new Map([
  ["ns", 1n],
  ["us", 1000n],
  ["µs", 1000n],
  ["μs", 1000n],
  ["ms", MILLISECOND],
  ["s", SECOND],
  ["m", MINUTE],
  ["h", HOUR],
]);

const LANGUAGE_UNITS: Units = new Map([...GO_UNITS, ["min", MINUTE], ["d", 24n * HOUR]]);
const DURATION = /^[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)[a-zµμ]+)+$/;
const LONGEST_DURATION = 100;

/** `value / unit` as a decimal without trailing zeros. The unit is a power of ten. */
function decimal(value: bigint, unit: bigint): string {
  const fraction = String(unit + (value % unit))
    .slice(1)
    .replace(/0+$/, "");
  return `${value / unit}${fraction && `.${fraction}`}`;
}

export class Duration extends Scalar {
  readonly nanoseconds: bigint;

  constructor(nanoseconds: bigint) {
    super();
    this.nanoseconds = nanoseconds;
  }

  get kind(): "duration" {
    return "duration";
  }

  toJSON(): string {
    return this.toString();
  }

  /** As Go prints it: `444.416µs`, `1h30m0s`. */
  toString(): string {
    const total = this.nanoseconds;
    if (total < 0n) return `-${new Duration(-total)}`;
    if (total === 0n) return "0s";
    if (total < 1000n) return `${total}ns`;
    if (total < MILLISECOND) return `${decimal(total, 1000n)}µs`;
    if (total < SECOND) return `${decimal(total, MILLISECOND)}ms`;
    const hours = total >= HOUR ? `${total / HOUR}h` : "";
    const minutes = total >= MINUTE ? `${(total % HOUR) / MINUTE}m` : "";
    return `${hours}${minutes}${decimal(total % MINUTE, SECOND)}s`;
  }
}

/** `1h30m`, `0.5s` or `0`. The default units are Go's, with `min` and `d`. */
export function parseDuration(text: string, units: Units = LANGUAGE_UNITS): Duration | undefined {
  if (/^[+-]?0$/.test(text)) return new Duration(0n);
  if (text.length > LONGEST_DURATION || !DURATION.test(text)) return undefined;
  let total = 0n;
  for (const [, amount, name] of text.matchAll(/([\d.]+)([a-zµμ]+)/g)) {
    const unit = units.get(name!);
    if (unit === undefined) return undefined;
    const [numerator, denominator] = decimalFraction(amount!);
    total += (numerator * unit) / denominator;
  }
  return new Duration(text.startsWith("-") ? -total : total);
}
