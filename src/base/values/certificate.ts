// The few fields of X.509 certificates (RFC 5280) that rules ask for. No signature is checked.
import { KwhenError } from "../diagnostics/error.js";
import { decodeBase64, decodeBase64Bytes } from "./base64.js";
import { parseTime, type Time } from "./time.js";

export interface Certificate {
  /** The common name, if it has one. */
  readonly subject: string | null;
  readonly issuer: string | null;
  readonly notBefore: Time;
  readonly notAfter: Time;
  readonly dnsNames: readonly string[];
  readonly isCA: boolean;
}

/** One value of DER, the encoding of a certificate. */
interface Element {
  readonly tag: number;
  readonly content: Uint8Array;
}

const TAG = {
  boolean: 0x01,
  octets: 0x04,
  identifier: 0x06,
  teletexText: 0x14,
  shortTime: 0x17,
  longTime: 0x18,
  wideText: 0x1e,
  sequence: 0x30,
  set: 0x31,
  dnsName: 0x82,
  version: 0xa0,
  extensions: 0xa3,
};

/** The bytes of 2.5.4.3, 2.5.29.17 and 2.5.29.19. */
const IDENTIFIER = { commonName: [85, 4, 3], alternativeNames: [85, 29, 17], basicConstraints: [85, 29, 19] };
const LONG_LENGTH = 0x80;

function damaged(): never {
  throw new KwhenError("type", "a certificate in this text is damaged", {
    hint: "it may be cut short or partly redacted; `openssl x509 -noout` says what is wrong",
  });
}

function readElements(bytes: Uint8Array): Element[] {
  const elements: Element[] = [];
  for (let at = 0; at < bytes.length;) {
    const tag = bytes[at++]!;
    let length = bytes[at++] ?? damaged();
    if (length === LONG_LENGTH) damaged();
    if (length > LONG_LENGTH) {
      const digits = bytes.subarray(at, (at += length - LONG_LENGTH));
      length = digits.reduce((sum, digit) => sum * 256 + digit, 0);
    }
    if (at + length > bytes.length) damaged();
    elements.push({ tag, content: bytes.subarray(at, (at += length)) });
  }
  return elements;
}

function elementsIn(element: Element | undefined, tag = TAG.sequence): Element[] {
  return element?.tag === tag ? readElements(element.content) : damaged();
}

/** Attributes and extensions are sequences that start with an identifier and end with a value. */
function valueOf(entries: readonly Element[], identifier: readonly number[]): Element | undefined {
  const isWanted = ([first]: Element[]): boolean =>
    first?.tag === TAG.identifier && first.content.join() === identifier.join();
  return entries
    .map((entry) => elementsIn(entry))
    .findLast(isWanted)
    ?.at(-1);
}

function readText({ tag, content }: Element): string {
  return new TextDecoder(tag === TAG.wideText ? "utf-16be" : tag === TAG.teletexText ? "latin1" : "utf-8").decode(
    content,
  );
}

function commonName(name: Element | undefined): string | null {
  const attributes = elementsIn(name).flatMap((set) => elementsIn(set, TAG.set));
  const value = valueOf(attributes, IDENTIFIER.commonName);
  return value ? readText(value) : null;
}

function readTime(element: Element | undefined): Time {
  if (element?.tag !== TAG.shortTime && element?.tag !== TAG.longTime) damaged();
  const text = readText(element);
  // A year of two digits is between 1950 and 2049.
  const century = element.tag === TAG.longTime ? "" : text < "50" ? "20" : "19";
  const [, year, month, day, hour, minute, second] =
    /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)Z$/.exec(century + text) ?? damaged();
  return parseTime(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`) ?? damaged();
}

function readCertificate(bytes: Uint8Array): Certificate {
  const fields = elementsIn(elementsIn(readElements(bytes)[0])[0]);
  const [_serial, _algorithm, issuer, validity, subject, _key, ...optional] = fields.slice(
    fields[0]?.tag === TAG.version ? 1 : 0,
  );
  const [notBefore, notAfter] = elementsIn(validity);
  const wrapper = optional.find(({ tag }) => tag === TAG.extensions);
  const extensions = wrapper ? elementsIn(elementsIn(wrapper, TAG.extensions)[0]) : [];
  const extension = (identifier: readonly number[]): Element[] => {
    const value = valueOf(extensions, identifier);
    return value ? elementsIn(elementsIn(value, TAG.octets)[0]) : [];
  };
  return {
    subject: commonName(subject),
    issuer: commonName(issuer),
    notBefore: readTime(notBefore),
    notAfter: readTime(notAfter),
    dnsNames: extension(IDENTIFIER.alternativeNames)
      .filter(({ tag }) => tag === TAG.dnsName)
      .map(readText),
    isCA: extension(IDENTIFIER.basicConstraints).some(({ tag, content }) => tag === TAG.boolean && content[0]! > 0),
  };
}

const BEGIN = "-----BEGIN CERTIFICATE-----";
const END = "-----END CERTIFICATE-----";

/** Of PEM text, or base64 that holds it. Other blocks are passed over, and no error shows the text: it may hold a key. */
export function parseCertificates(text: string): Certificate[] {
  const pem = text.includes(BEGIN) ? text : (decodeBase64(text) ?? "");
  const blocks = pem.split(BEGIN).slice(1);
  if (blocks.length === 0) {
    throw new KwhenError("type", "there is no certificate in this text", {
      hint: `give PEM text, which has a line \`${BEGIN}\`, or base64 of it`,
    });
  }
  if (pem.split(END).length - 1 !== blocks.length) damaged();
  return blocks.map((block) => {
    const [encoded, after] = block.split(END);
    return readCertificate((after !== undefined && decodeBase64Bytes(encoded!)) || damaged());
  });
}
