import { shown, worded } from "../../../base/diagnostics/wording.js";
import type { Budget } from "../../../base/values/budget.js";
import { Duration, SECOND } from "../../../base/values/duration.js";
import { parseGoDuration, YEAR_ONE, zoneOffset } from "../../go/time.js";
import { renderError } from "../errors.js";
import { LAYOUT_STEPS, toDate, type Zone } from "../format/time.js";
import { clampToInt64, parseDigits } from "../values/numbers.js";
import { GoTime, UTC } from "../values/time.js";
import { describe, Int, type Value } from "../values/types.js";
import { templateFunction, type Context, type TemplateFunction, type TimeValue } from "./define.js";
import { parseWithLayout } from "./parse-time.js";

const HTML_DATE = "2006-01-02";
const ZONE_STEPS = 2000;

/** An unknown zone is UTC. Zones have no abbreviations here, so `MST` shows their offset. */
function zoneAt(name: string, time: TimeValue, budget: Budget): Zone {
  if (name === "UTC" || !/^[A-Z][\w/+-]{0,40}$/.test(name)) return UTC;
  budget.charge(ZONE_STEPS);
  const offset = zoneOffset(name, toDate(Number(time.seconds)));
  return offset ? { offset, name: "" } : UTC;
}

/** A time, or an integer as seconds since 1970. Sprig takes anything else for the present. */
function timeOf(value: Value, context: Context): TimeValue {
  if (value instanceof GoTime) return value;
  if (value instanceof Int && value.type.startsWith("int")) return new GoTime(value.value * SECOND);
  return clockFor(value, context);
}

function clockFor(value: Value, context: Context): TimeValue {
  if (context.hasClock) return context.now();
  throw renderError(
    `Sprig would read the clock for ${describe(value)}, and there is none here`,
    "read text with `toDate`, and a number with `int`",
  );
}

function format(layout: string, value: Value, zone: string, budget: Budget, context: Context): string {
  budget.charge(layout.length * LAYOUT_STEPS);
  const time = timeOf(value, context);
  return time.format(layout, zoneAt(zone, time, budget));
}

function parse(layout: string, text: string, budget: Budget): TimeValue | undefined {
  budget.charge(layout.length * 4 * LAYOUT_STEPS);
  return parseWithLayout(layout, text);
}

function parseOrFail(layout: string, text: string, budget: Budget): TimeValue {
  const time = parse(layout, text, budget);
  if (time) return time;
  const hint = "a layout looks like `2006-01-02T15:04:05Z07:00`";
  throw renderError(worded`${shown(text)} is no time in the layout ${shown(layout)}`, hint);
}

const shift = (time: TimeValue, nanoseconds: bigint): TimeValue =>
  new GoTime(time.nanoseconds + nanoseconds, time.zone);

function shiftOrFail(text: string, time: TimeValue): TimeValue {
  const duration = parseGoDuration(text);
  if (!duration) throw renderError(worded`${shown(text)} is not a duration`, "the largest unit is `h`");
  return shift(time, duration.nanoseconds);
}

const isInt64 = (value: Value): value is Int => value instanceof Int && value.type === "int64";

function durationOfSeconds(value: Value, budget: Budget): string {
  if (typeof value === "string") budget.charge(value.length);
  const seconds = typeof value === "string" ? clampToInt64(parseDigits(value, 10)) : isInt64(value) ? value.value : 0n;
  return new Duration(BigInt.asIntN(64, seconds * SECOND)).toString();
}

const ROUNDING_UNITS = { y: 365 * 86_400, mo: 30 * 86_400, d: 86_400, h: 3600, m: 60, s: 1 };

function roundDuration(value: Value, budget: Budget, context: Context): string {
  if (typeof value === "string") budget.charge(value.length);
  let nanoseconds =
    typeof value === "string" ? (parseGoDuration(value)?.nanoseconds ?? 0n) : isInt64(value) ? value.value : 0n;
  if (value instanceof GoTime) nanoseconds = clockFor(value, context).nanoseconds - value.nanoseconds;
  const size = nanoseconds < 0n ? -nanoseconds : nanoseconds;
  for (const [name, seconds] of Object.entries(ROUNDING_UNITS)) {
    const unit = BigInt(seconds) * SECOND;
    if (size > unit) return `${size / unit}${name}`;
  }
  return "0s";
}

export const DATE_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction(
    "date",
    ["layout:string", "time:any"],
    "A time or epoch seconds in UTC, in a Go layout.",
    (layout, time, ...rest) => format(layout, time, "UTC", ...rest),
  ),
  ...templateFunction(
    "dateInZone",
    ["layout:string", "time:any", "zone:string"],
    "As `date`, in a zone such as `Europe/Oslo`.",
    format,
  ).alsoNamed("date_in_zone"),
  templateFunction("htmlDate", ["time:any"], "As `date`, in the layout `2006-01-02`.", (time, ...rest) =>
    format(HTML_DATE, time, "UTC", ...rest),
  ),
  templateFunction("htmlDateInZone", ["time:any", "zone:string"], "As `htmlDate`, in a zone.", (time, zone, ...rest) =>
    format(HTML_DATE, time, zone, ...rest),
  ),
  templateFunction(
    "toDate",
    ["layout:string", "text:string"],
    "Reads a time. Bad text gives the year 1.",
    (layout, text, budget) => parse(layout, text, budget) ?? new GoTime(YEAR_ONE),
  ),
  templateFunction("mustToDate", ["layout:string", "text:string"], "The same, but bad text fails.", parseOrFail),
  ...templateFunction(
    "dateModify",
    ["duration:string", "time:time"],
    "Adds a duration such as `-1.5h`. A bad one is ignored.",
    (text, time) => shift(time, parseGoDuration(text)?.nanoseconds ?? 0n),
  ).alsoNamed("date_modify"),
  ...templateFunction(
    "mustDateModify",
    ["duration:string", "time:time"],
    "The same, but a bad duration fails.",
    shiftOrFail,
  ).alsoNamed("must_date_modify"),
  templateFunction("unixEpoch", ["time:time"], "Seconds since 1970, as text.", (time) => String(time.seconds)),
  templateFunction(
    "duration",
    ["seconds:any"],
    "Seconds, as text or an `int64`, in the form `1m35s`.",
    durationOfSeconds,
  ),
  templateFunction(
    "durationRound",
    ["duration:any"],
    "A duration in its largest unit, from `s` to `y`.",
    roundDuration,
  ),
];

export const CLOCK_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction("now", [], "The present time.", (_, context) => context.now()),
  templateFunction("ago", ["time:any"], "How long ago a time was, to the second.", (value, _, context) => {
    const elapsed = context.now().nanoseconds - timeOf(value, context).nanoseconds;
    return new Duration(((elapsed + (elapsed < 0n ? -SECOND : SECOND) / 2n) / SECOND) * SECOND).toString();
  }),
];
