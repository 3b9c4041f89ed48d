export interface Address {
  readonly bits: 32 | 128;
  readonly value: bigint;
}

export interface Network extends Address {
  readonly prefixLength: number;
}

/** Older parts of Kubernetes still take leading zeros, which Go no longer does. */
export type Strictness = "strict" | "leading-zeros";

const pack = (parts: readonly number[], width: bigint): bigint =>
  parts.reduce((value, part) => (value << width) | BigInt(part), 0n);

function parseDecimal(text: string, most: number, strictness: Strictness): number | undefined {
  const spelling = strictness === "strict" ? /^(?:0|[1-9]\d*)$/ : /^\d+$/;
  return spelling.test(text) && Number(text) <= most ? Number(text) : undefined;
}

function parseV4(text: string, strictness: Strictness): bigint | undefined {
  const parts = text.split(".", 5).map((part) => parseDecimal(part, 255, strictness));
  return parts.length === 4 && parts.every((part) => part !== undefined) ? pack(parts, 8n) : undefined;
}

function parseV6(text: string, strictness: Strictness): bigint | undefined {
  const tailAt = text.lastIndexOf(":") + 1;
  const tail = parseV4(text.slice(tailAt), strictness);
  const inGroups = tail === undefined ? text : `${text.slice(0, tailAt)}0:0`;
  const halves = inGroups.split("::", 3).map((half) => (half ? half.split(":", 9) : []));
  const [before = [], after = []] = halves;
  const missing = 8 - before.length - after.length;
  if (halves.length > 2 || (halves.length === 2 ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...before, ...Array<string>(missing).fill("0"), ...after];
  const spelling = strictness === "strict" ? /^[\da-f]{1,4}$/i : /^0*[\da-f]{1,4}$/i;
  if (!groups.every((group) => spelling.test(group))) return undefined;
  const numbers = groups.map((group) => parseInt(group, 16));
  return pack(numbers, 16n) | (tail ?? 0n);
}

export function parseAddress(text: string, strictness: Strictness): Address | undefined {
  const bits = text.includes(":") ? 128 : 32;
  const value = bits === 32 ? parseV4(text, strictness) : parseV6(text, strictness);
  return value === undefined ? undefined : { bits, value };
}

export function parseNetwork(text: string, strictness: Strictness): Network | undefined {
  const [first = "", length = "", extra] = text.split("/", 3);
  const address = extra === undefined ? parseAddress(first, strictness) : undefined;
  const prefixLength = address && parseDecimal(length, address.bits, strictness);
  return prefixLength === undefined ? undefined : { ...address!, prefixLength };
}

/** The canonical form of RFC 5952: lower case, and the first longest run of two or more zero groups left out. */
export function formatAddress({ bits, value }: Address): string {
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 255n).join(".");
  const groups = Array.from({ length: 8 }, (_, index) => ((value >> BigInt(112 - 16 * index)) & 0xffffn).toString(16));
  const full = groups.join(":");
  const [longest] = [...full.matchAll(/\b0(?::0)+\b/g)].sort((a, b) => b[0].length - a[0].length);
  if (!longest) return full;
  return `${full.slice(0, Math.max(0, longest.index - 1))}::${full.slice(longest.index + longest[0].length + 1)}`;
}

/** Six, eight or twenty bytes: in pairs of digits between colons or dashes, or in fours between dots. */
export function isMac(text: string): boolean {
  const isGrouped = text.length < 60 && /^(?:\w\w([:-])(?:\w\w\1)+\w\w|(?:\w{4}\.)+\w{4})$/.test(text);
  const digits = text.replaceAll(/[:.-]/g, "");
  return isGrouped && /^[\da-f]+$/i.test(digits) && [12, 16, 40].includes(digits.length);
}

/** An IPv4 address inside an IPv6 one: `::ffff:10.0.0.1`. */
export const isMapped = ({ bits, value }: Address): boolean => bits === 128 && value >> 32n === 0xffffn;
/** The address with all but its first bits set to zero. */
export function mask({ bits, value }: Address, prefixLength: number): bigint {
  const hostBits = BigInt(bits - prefixLength);
  return (value >> hostBits) << hostBits;
}

const MAPPED_PREFIX_LENGTH = 96;

function unmapped(network: Network): Network {
  const prefixLength = network.prefixLength - MAPPED_PREFIX_LENGTH;
  return isMapped(network) && prefixLength >= 0
    ? { bits: 32, value: network.value & 0xffffffffn, prefixLength }
    : network;
}

/** Whether every address of one network is in the other. As in Go, a mapped address is an IPv4 one. */
export function isWithin(network: Network, other: Network): boolean {
  const [inner, outer] = [unmapped(network), unmapped(other)];
  const { bits, prefixLength } = outer;
  return (
    inner.bits === bits && inner.prefixLength >= prefixLength && mask(inner, prefixLength) === mask(outer, prefixLength)
  );
}
