import { SECOND } from "../../../base/values/duration.js";
import { ELEMENT, MONTHS, WEEKDAYS, type Zone } from "../format/time.js";
import { GoTime, UTC } from "../values/time.js";

interface Parts {
  year: number;
  month?: number;
  day?: number;
  dayOfYear?: number;
  hour: number;
  minute: number;
  second: number;
  nanoseconds: number;
  isAfternoon?: boolean;
  offset?: number;
  zoneName?: string;
}

/** What an element of a layout takes from the start of the text, and what it makes of that. */
type Reader = readonly [takes: RegExp, read: (taken: string) => Partial<Parts>];

const toNanoseconds = (fraction: string): number => Number(fraction.slice(1, 10).padEnd(9, "0"));

function nameReader(names: readonly string[], isShort: boolean, read: (index: number) => Partial<Parts>): Reader {
  const forms = names.map((name) => name.slice(0, isShort ? 3 : undefined).toLowerCase());
  return [new RegExp(`^(?:${forms.join("|")})`, "i"), (taken) => read(forms.indexOf(taken.toLowerCase()))];
}

function readOffset(taken: string): Partial<Parts> {
  if (taken === "Z") return { zoneName: "UTC" };
  const [hours = 0, minutes = 0, seconds = 0] = taken.match(/\d\d/g)!.map(Number);
  const size = hours > 24 || minutes > 60 || seconds > 60 ? NaN : hours * 3600 + minutes * 60 + seconds;
  return { offset: taken.startsWith("-") ? -size : size };
}

/** `next` is the element after it: seconds take a fraction along, unless the layout has one of its own. */
function readerOf(element: string, next = ""): Reader {
  const number = element.length === 1 || element === "15" ? /^\d\d?/ : /^\d\d/;
  switch (element) {
    case "January":
    case "Jan":
      return nameReader(MONTHS, element === "Jan", (index) => ({ month: index + 1 }));
    case "Monday":
    case "Mon":
      return nameReader(WEEKDAYS, element === "Mon", () => ({}));
    case "2006":
      return [/^\d{4}/, (taken) => ({ year: Number(taken) })];
    case "06":
      return [number, (taken) => ({ year: Number(taken) + (taken >= "69" ? 1900 : 2000) })];
    case "1":
    case "01":
      return [number, (taken) => ({ month: Number(taken) })];
    case "2":
    case "02":
    case "_2":
      return [element === "_2" ? /^ ?\d\d?/ : number, (taken) => ({ day: Number(taken) })];
    case "002":
    case "__2":
      return [element === "002" ? /^\d{3}/ : /^ {0,2}\d{1,3}/, (taken) => ({ dayOfYear: Number(taken) })];
    case "15":
    case "3":
    case "03":
      return [number, (taken) => ({ hour: Number(taken) <= (element === "15" ? 23 : 12) ? Number(taken) : NaN })];
    case "4":
    case "04":
      return [number, (taken) => ({ minute: Number(taken) })];
    case "5":
    case "05":
      return [
        /^[.,]/.test(next) ? number : new RegExp(String.raw`${number.source}(?:[.,]\d+)?`),
        (taken) => ({ second: parseInt(taken, 10), nanoseconds: toNanoseconds(taken.replace(/^\d+/, "")) }),
      ];
    case "PM":
    case "pm":
      return [element === "PM" ? /^[AP]M/ : /^[ap]m/, (taken) => ({ isAfternoon: taken === element })];
    case "MST":
      return [/^(?:UTC|[A-Z]{3,4}T(?![A-Z])|[A-Z]{3}(?![A-Z]))/, (zoneName) => ({ zoneName })];
  }
  if (/^[-Z]/.test(element)) {
    const signed = `[+-]${element.slice(1).replace(/\d/g, String.raw`\d`)}`;
    return [new RegExp(element.startsWith("Z") ? `^(?:Z|${signed})` : `^${signed}`), readOffset];
  }
  const fraction = element[1] === "9" ? /^(?:[.,]\d+)?/ : new RegExp(String.raw`^[.,]\d{${element.length - 1}}`);
  return [fraction, (taken) => ({ nanoseconds: toNanoseconds(taken) })];
}

/** The text after what the layout has between two elements. One space stands for any number. */
function skipLiteral(text: string, literal: string): string | undefined {
  for (const [piece] of literal.matchAll(/ +|[^ ]+/g)) {
    const isSpace = piece.startsWith(" ");
    if (isSpace ? !/^(?: |$)/.test(text) : !text.startsWith(piece)) return undefined;
    text = isSpace ? text.replace(/^ +/, "") : text.slice(piece.length);
  }
  return text;
}

function zoneOf({ offset = 0, zoneName }: Parts): Zone {
  return zoneName === "UTC" || (offset === 0 && !zoneName) ? UTC : { offset, name: zoneName ?? "" };
}

function assemble(parts: Parts): GoTime | undefined {
  const { year, dayOfYear, minute, second, isAfternoon } = parts;
  const date = new Date(0);
  if (dayOfYear === undefined) date.setUTCFullYear(year, (parts.month ?? 1) - 1, parts.day ?? 1);
  else date.setUTCFullYear(year, 0, dayOfYear);
  // `Date` rolls an impossible day over into the next month.
  const [month, day] = [date.getUTCMonth() + 1, date.getUTCDate()];
  if (date.getUTCFullYear() !== year || (parts.month ?? month) !== month || (parts.day ?? day) !== day) {
    return undefined;
  }

  let { hour } = parts;
  if (isAfternoon && hour < 12) hour += 12;
  if (isAfternoon === false && hour === 12) hour = 0;
  const zone = zoneOf(parts);
  const seconds = date.getTime() / 1000 + hour * 3600 + minute * 60 + second - zone.offset;
  if (minute > 59 || second > 59 || Number.isNaN(seconds)) return undefined;
  return new GoTime(BigInt(seconds) * SECOND + BigInt(parts.nanoseconds), zone);
}

/** Go's `time.Parse`. */
export function parseWithLayout(layout: string, text: string): GoTime | undefined {
  const parts: Parts = { year: 0, hour: 0, minute: 0, second: 0, nanoseconds: 0 };
  // Literal text and elements take turns.
  const pieces = layout.split(ELEMENT);
  let rest = skipLiteral(text, pieces[0]!);
  for (let at = 1; at < pieces.length && rest !== undefined; at += 2) {
    const [takes, read] = readerOf(pieces[at]!, pieces[at + 2]);
    const taken = takes.exec(rest)?.[0];
    if (taken === undefined) return undefined;
    Object.assign(parts, read(taken));
    rest = skipLiteral(rest.slice(taken.length), pieces[at + 1]!);
  }
  return rest === "" ? assemble(parts) : undefined;
}
