import { isMac, parseAddress, parseNetwork } from "../../../base/values/address.js";
import { isLongerInUtf8 } from "../../../base/values/text.js";
import { dnsLabel, dnsSubdomain } from "../names.js";
import { isEmail } from "./email.js";
import { isDateTime, parseDate, parseLenientDuration } from "./time.js";
import { requestUriComplaint } from "./url.js";

type Format = (text: string) => boolean;

function isHostname(text: string): boolean {
  const labels = text.split(".");
  if (isLongerInUtf8(text, 255) || labels.some((label) => isLongerInUtf8(label, 63))) return false;
  if (labels.length === 1) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(text);
  return /^\p{L}{2,}$/u.test(labels.pop()!) && labels.every((label) => /^(?!-)[-\d\p{S}\p{L}]+(?<!-)$/u.test(label));
}

function uuid(version = "[\\da-f]", variant = "[\\da-f]"): Format {
  const digits = (count: number): string => `[\\da-f]{${count}}`;
  const groups = [digits(8), digits(4), version + digits(3), variant + digits(3), digits(12)];
  const spelling = new RegExp(`^${groups.join("-?")}$`, "i");
  return (text) => spelling.test(text);
}

function checksum(digits: string, weigh: (digit: number, index: number) => number): number {
  return Array.from(digits).reduce((sum, digit, index) => sum + weigh(digit === "X" ? 10 : Number(digit), index), 0);
}

function isbn(spelling: RegExp, modulus: number, weight: (index: number) => number): Format {
  return (text) => {
    const digits = text.replaceAll(/[ \t\n\f\r-]/g, "");
    return spelling.test(digits) && checksum(digits, (digit, index) => digit * weight(index)) % modulus === 0;
  };
}

const isIsbn10 = isbn(/^\d{9}[\dX]$/, 11, (index) => index + 1);
const isIsbn13 = isbn(/^\d{13}$/, 10, (index) => (index % 2 ? 3 : 1));

/** How the numbers of the known issuers start, by their length. */
const CARD_PREFIXES = new Map([
  [13, /^4/],
  [14, /^3(?:0[0-5]|[68])/],
  [15, /^(?:3[47]|2131|1800)/],
  [16, /^(?:4|5[1-5]|6011|65|35)/],
]);

function isCreditCard(text: string): boolean {
  const digits = text.replaceAll(/\D/g, "");
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return CARD_PREFIXES.get(digits.length)?.test(digits) === true && checksum(digits, luhn) % 10 === 0;
}

function isRgbColor(text: string): boolean {
  const parts = /^rgb\((.*)\)$/s.exec(text)?.[1]?.split(",", 4) ?? [];
  const isByte = (part: string): boolean => /^[ \t\n\f\r]*(?:0|[1-9]\d*)[ \t\n\f\r]*$/.test(part) && Number(part) < 256;
  return parts.length === 3 && parts.every(isByte);
}

const FORMATS = new Map<string, Format>(
  Object.entries({
    bsonobjectid: (text) => /^[\da-f]{24}$/i.test(text),
    byte: (text) => text.length % 4 === 0 && /^[A-Za-z0-9+/]+={0,2}$/.test(text),
    cidr: (text) => parseNetwork(text, "leading-zeros") !== undefined,
    creditcard: isCreditCard,
    date: (text) => parseDate(text) !== undefined,
    datetime: isDateTime,
    duration: (text) => parseLenientDuration(text) !== undefined,
    email: isEmail,
    hexcolor: (text) => /^#?(?:[\da-f]{3}){1,2}$/i.test(text),
    hostname: isHostname,
    ipv4: (text) => text.includes(".") && parseAddress(text, "leading-zeros") !== undefined,
    ipv6: (text) => parseAddress(text, "strict")?.bits === 128,
    isbn: (text) => isIsbn10(text) || isIsbn13(text),
    isbn10: isIsbn10,
    isbn13: isIsbn13,
    mac: isMac,
    password: () => true,
    rgbcolor: isRgbColor,
    ssn: (text) => /^\d{3}[- ]\d\d[- ]\d{4}$/.test(text),
    uri: (text) => requestUriComplaint(text) === undefined,
    uuid: uuid(),
    uuid3: uuid("3"),
    uuid4: uuid("4", "[89ab]"),
    uuid5: uuid("5", "[89ab]"),
  } satisfies Record<string, Format>),
);

/** New in 1.34. A server turns an addition on one release late, except where it checks a CRD's defaults. */
const NEW_FORMATS = new Map<string, Format>([
  ["k8sshortname", (text) => dnsLabel(text).length === 0],
  ["k8slongname", (text) => dnsSubdomain(text).length === 0],
]);

/** Undefined for a format that the server ignores. */
export function findFormat(name: string | undefined, withNew = false): Format | undefined {
  if (name === undefined) return undefined;
  const key = name.replaceAll("-", "");
  return FORMATS.get(key) ?? (withNew ? NEW_FORMATS.get(key) : undefined);
}
