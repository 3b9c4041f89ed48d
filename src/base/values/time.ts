import { KwhenError } from "../diagnostics/error.js";
import { MILLISECOND, SECOND } from "./duration.js";
import { Scalar } from "./scalar.js";

/** The reach of `Date`, which does the calendar. */
const FURTHEST = 8_640_000_000_000_000n * MILLISECOND;

export class Time extends Scalar {
  /** Since 1970, in UTC. */
  readonly nanoseconds: bigint;

  constructor(nanoseconds: bigint) {
    super();
    if (nanoseconds > FURTHEST || nanoseconds < -FURTHEST) {
      throw new KwhenError("arithmetic", "the time is out of range");
    }
    this.nanoseconds = nanoseconds;
  }

  static fromDate(date: Date): Time {
    return new Time(BigInt(date.getTime()) * MILLISECOND);
  }

  get kind(): "time" {
    return "time";
  }

  toJSON(): string {
    return this.toString();
  }

  /** RFC 3339, in UTC. */
  toString(): string {
    const fraction = ((this.nanoseconds % SECOND) + SECOND) % SECOND;
    const whole = new Date(Number((this.nanoseconds - fraction) / MILLISECOND)).toISOString().slice(0, -5);
    return `${whole}${`.${String(fraction).padStart(9, "0")}`.replace(/\.?0*$/, "")}Z`;
  }
}

const RFC_3339 = /^(\d{4}-\d\d-\d\d)(?:T((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(?:\.(\d{1,100}))?(Z|[+-]\d\d:\d\d))?$/i;

/** An RFC 3339 time, or a date, which stands for its midnight in UTC. */
export function parseTime(text: string): Time | undefined {
  const match = RFC_3339.exec(text);
  if (!match) return undefined;
  const [, date, clock = "00:00:00", fraction = "", zone = "Z"] = match;
  const milliseconds = Date.parse(`${date}T${clock}${zone.toUpperCase()}`);
  // `Date` rolls 30 February over into March.
  if (Number.isNaN(milliseconds) || !new Date(date!).toISOString().startsWith(date!)) return undefined;
  return new Time(BigInt(milliseconds) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, "0")));
}
