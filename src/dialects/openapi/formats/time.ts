import { Duration, HOUR, MILLISECOND, MINUTE, SECOND } from "../../../base/values/duration.js";
import { parseTime, Time } from "../../../base/values/time.js";
import { parseGoDuration } from "../../go/time.js";

export function parseDate(text: string): Time | undefined {
  return text.length === "2006-01-02".length ? parseTime(text) : undefined;
}

/** A time that prints in the zone that it was written in. */
export class ZonedTime extends Time {
  /** Ahead of UTC, in minutes. */
  readonly offset: number;

  constructor(nanoseconds: bigint, offset: number) {
    super(nanoseconds);
    this.offset = offset;
  }

  override toString(): string {
    const { nanoseconds, offset } = this;
    const clock = [Math.abs(offset) / 60, Math.abs(offset) % 60].map((part) =>
      String(Math.floor(part)).padStart(2, "0"),
    );
    const zone = offset === 0 ? "Z" : (offset < 0 ? "-" : "+") + clock.join(":");
    return String(new Time(nanoseconds + BigInt(offset * 60) * SECOND)).replace("Z", zone);
  }
}

const GO_TIMESTAMP = /^(\d{4}-\d\d-\d\d)T(\d\d?)(:\d\d:\d\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;

/** RFC 3339 as Go reads it: capitals only, but the hour may have one digit, and a comma may start the fraction. */
export function parseTimestamp(text: string): Time | undefined {
  const [, date, hour, rest, fraction = "0", sign, zoneHours = 0, zoneMinutes = 0] = GO_TIMESTAMP.exec(text) ?? [];
  const local = date ? parseTime(`${date}T${hour!.padStart(2, "0")}${rest}.${fraction}Z`) : undefined;
  const offset = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return local && new ZonedTime(local.nanoseconds - BigInt(offset * 60) * SECOND, offset);
}

/** The `date-time` format, which takes more than a rule can then read. */
export function isDateTime(text: string): boolean {
  const [date = "", clock = ""] = text.split(/t/i, 2);
  return (
    parseDate(date) !== undefined && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^\n]\d+)?(?:z|[+-]\d\d:\d\d)$/iu.test(clock)
  );
}

const WORD_UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^(?:ns$|nano)/, 1n],
  [/^(?:[uµ]s$|micro)/, 1000n],
  [/^(?:ms$|milli)/, MILLISECOND],
  [/^(?:s$|sec)/, SECOND],
  [/^(?:m$|min)/, MINUTE],
  [/^(?:hr?$|hour)/, HOUR],
  [/^(?:d$|day)/, 86_400n * SECOND],
  [/^(?:wk?$|week)/, 604_800n * SECOND],
];

/** The `duration` format: a Go duration, or the sum of whatever amounts with a unit the text holds. */
export function parseLenientDuration(text: string): Duration | undefined {
  const exact = parseGoDuration(text);
  if (exact) return exact;
  let total: bigint | undefined;
  for (const [, digits, word] of text.matchAll(/(?<!\d)(\d+)[ \t\n\f\r]*([A-Za-zµ]+)/g)) {
    if (Number(digits) > 2 ** 63 || BigInt(digits!) >= 2n ** 63n) return undefined;
    const unit = WORD_UNITS.find(([spelling]) => spelling.test(word!.toLowerCase()))?.[1];
    if (unit) total = (total ?? 0n) + BigInt(digits!) * unit;
  }
  return total === undefined ? undefined : new Duration(BigInt.asIntN(64, total));
}
