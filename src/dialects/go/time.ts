// What templates, CEL and Troubleshoot's structs share of Go's `time` package.
import { GO_UNITS, parseDuration, SECOND, type Duration } from "../../base/values/duration.js";
import { memoize } from "../../base/values/memo.js";
import { fitsInt64 } from "./numbers.js";

/** The zero value of `time.Time`, in nanoseconds since 1970. */
export const YEAR_ONE = -62_135_596_800n * SECOND;

const DAY_IN_MILLISECONDS = 86_400_000;

/** `time.ParseDuration` */
export function parseGoDuration(text: string): Duration | undefined {
  const duration = parseDuration(text, GO_UNITS);
  return duration && fitsInt64(duration.nanoseconds) ? duration : undefined;
}

/** The whole units in a time. It rounds down before 1970 too, where `/` would round up. */
export function wholeUnits(nanoseconds: bigint, unit: bigint): bigint {
  return nanoseconds / unit - (nanoseconds % unit < 0n ? 1n : 0n);
}

/** With the rounding of `Duration.Seconds` and its kin. */
export function fractionalUnits(nanoseconds: bigint, unit: bigint): number {
  return Number(nanoseconds / unit) + Number(nanoseconds % unit) / Number(unit);
}

/** From 1, in UTC. */
export function dayOfYear(date: Date): number {
  return (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_IN_MILLISECONDS + 1;
}

/** `-08:00` or `+05:53:28`, as seconds east of UTC. */
export function parseOffset(text: string): number | undefined {
  const [, sign, hours, minutes, seconds = 0] = /^([+-]?)(\d{1,9}):(\d{1,9})(?::(\d\d))?$/.exec(text) ?? [];
  if (!hours) return undefined;
  return (sign === "-" ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

const zoneFormatter = memoize(64, (timeZone): { format?: Intl.DateTimeFormat } => {
  try {
    return { format: new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }) };
  } catch {
    return {};
  }
});

/** Seconds east of UTC at some moment in a zone such as `Europe/Oslo`. Undefined if there is no such zone. */
export function zoneOffset(zone: string, moment: Date): number | undefined {
  const written = zoneFormatter(zone).format?.format(moment);
  return written === undefined ? undefined : parseOffset(written.split("GMT")[1] || "0:0");
}
