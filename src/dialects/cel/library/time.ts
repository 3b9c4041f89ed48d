import type { Budget } from "../../../base/values/budget.js";
import { HOUR, MILLISECOND, MINUTE, SECOND, type Duration } from "../../../base/values/duration.js";
import type { Time } from "../../../base/values/time.js";
import { dayOfYear, parseOffset, wholeUnits, YEAR_ONE, zoneOffset } from "../../go/time.js";
import { ZonedTime } from "../../openapi/formats/time.js";
import { fail, type Value } from "../values.js";
import { define, PARSING, taking, type Overload } from "./overload.js";

const YEAR_10000 = 253_402_300_800n * SECOND;

/** It keeps the zone of the time that it was worked out from. */
export function checkedTime(nanoseconds: bigint, origin?: Value): Time {
  if (nanoseconds < YEAR_ONE || nanoseconds >= YEAR_10000) fail("timestamp overflow");
  return new ZonedTime(nanoseconds, origin instanceof ZonedTime ? origin.offset : 0);
}

/** The rules of a zone may have to be loaded first. */
const NAMED_ZONE_STEPS = 1500;

/** `zone` is a name such as `Europe/Paris`, or an offset such as `-08:00`. */
function offsetSeconds(zone: string, milliseconds: number, budget: Budget): number {
  const isNamed = !zone.includes(":");
  if (isNamed) budget.charge(NAMED_ZONE_STEPS);
  const offset = isNamed ? zoneOffset(zone || "UTC", new Date(milliseconds)) : parseOffset(zone);
  return offset ?? fail(`unknown time zone ${zone}`);
}

/** Each reads a date whose UTC fields show the local time. */
const TIME_PARTS: Record<string, (date: Date) => number> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDayOfYear: (date) => dayOfYear(date) - 1,
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDate: (date) => date.getUTCDate(),
  getDayOfWeek: (date) => date.getUTCDay(),
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

const DURATION_UNITS = {
  getHours: HOUR,
  getMinutes: MINUTE,
  getSeconds: SECOND,
  getMilliseconds: MILLISECOND,
};

export const TIME: readonly Overload[] = taking(PARSING, [
  ...Object.entries(TIME_PARTS).flatMap(([name, read]) => {
    const run = ([time, zone = "0:0"]: [Time, string?], budget: Budget): bigint => {
      const milliseconds = Number(wholeUnits(time.nanoseconds, MILLISECOND));
      return BigInt(read(new Date(milliseconds + offsetSeconds(zone, milliseconds, budget) * 1000)));
    };
    return [define(`.${name}(timestamp): int`, run), define(`.${name}(timestamp, string): int`, run)];
  }),
  ...Object.entries(DURATION_UNITS).map(([name, unit]) =>
    define(`.${name}(duration): int`, ([duration]: [Duration]) => duration.nanoseconds / unit),
  ),
]);
