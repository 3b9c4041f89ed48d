// Go's layouts, which show how one reference time, Mon Jan 2 15:04:05 MST 2006, would be written.
import { dayOfYear } from "../../go/time.js";
import { renderError } from "../errors.js";

export interface Zone {
  /** Seconds east of UTC. */
  readonly offset: number;
  /** Empty if it has none. */
  readonly name: string;
}

export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
export const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
/** For each character of a layout. */
export const LAYOUT_STEPS = 8;

/** One element of a layout, as a group. What lies between elements stands for itself. */
export const ELEMENT =
  /(January|Monday|(?:Jan|Mon)(?![a-z])|MST|0[1-6]|002|15|2006|__2|_2(?!006)|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0+|9+)(?!\d))/g;

const digits = (value: number, width: number): string =>
  (value < 0 ? "-" : "") + String(Math.abs(value)).padStart(width, "0");

function formatOffset(element: string, offset: number): string {
  if (element.startsWith("Z") && offset === 0) return "Z";
  const size = Math.abs(offset);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60];
  return (offset < 0 ? "-" : "+") + element.slice(1).replace(/\d\d/g, () => digits(parts.shift()!, 2));
}

function formatFraction(element: string, nanoseconds: number): string {
  const shown = digits(nanoseconds, 9).slice(0, element.length - 1);
  const fraction = element[1] === "9" ? shown.replace(/0+$/, "") : shown;
  return fraction && element[0] + fraction;
}

function formatElement(element: string, date: Date): string {
  const width = element.length;
  switch (element) {
    case "January":
    case "Jan":
      return MONTHS[date.getUTCMonth()]!.slice(0, width === 3 ? 3 : undefined);
    case "Monday":
    case "Mon":
      return WEEKDAYS[date.getUTCDay()]!.slice(0, width === 3 ? 3 : undefined);
    case "2006":
      return digits(date.getUTCFullYear(), 4);
    case "06":
      return digits(Math.max(0, date.getUTCFullYear()) % 100, 2);
    case "_2":
      return String(date.getUTCDate()).padStart(2);
    case "002":
    case "__2":
      return String(dayOfYear(date)).padStart(3, element === "002" ? "0" : " ");
    case "15":
      return digits(date.getUTCHours(), 2);
    case "PM":
    case "pm":
      return date.getUTCHours() >= 12 ? element : element === "PM" ? "AM" : "am";
    default: {
      // The rest are 1 to 5, with or without a zero before them.
      const clock = [date.getUTCHours() % 12 || 12, date.getUTCMinutes(), date.getUTCSeconds()];
      const parts = [date.getUTCMonth() + 1, date.getUTCDate(), ...clock];
      return digits(parts[Number(element) - 1]!, width);
    }
  }
}

/** `Date` does the calendar, so a time must be within its reach. */
export function toDate(seconds: number): Date {
  const date = new Date(seconds * 1000);
  if (Math.abs(seconds) < 8e12) return date;
  throw renderError("the time is out of range", "a number is read as seconds since 1970");
}

export function formatTime(layout: string, seconds: number, nanoseconds: number, zone: Zone): string {
  const date = toDate(seconds + zone.offset);
  return layout.replace(ELEMENT, (element) => {
    if (element === "MST") return zone.name || formatOffset("-0700", zone.offset);
    if (/^[-Z]/.test(element)) return formatOffset(element, zone.offset);
    return /^[.,]/.test(element) ? formatFraction(element, nanoseconds) : formatElement(element, date);
  });
}
