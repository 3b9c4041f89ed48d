// IP addresses and CIDRs.
import {
  formatAddress,
  isMapped,
  mask,
  parseAddress,
  parseNetwork,
  type Address,
  type Network,
} from "../../../base/values/address.js";
import { perObject } from "../../../base/values/memo.js";
import { goQuote } from "../../go/quote.js";
import { fail, noOverload, Opaque } from "../values.js";
import { bySize, fixed, ONE_PASS, scan, TWO_PASSES } from "./costs.js";
import { define, PARSING, taking, type Overload } from "./overload.js";

const mappedComplaint = (text: string): string => `IPv4-mapped IPv6 address ${goQuote(text)} is not allowed`;

function readAddress(text: string): Address | string {
  const [bare = "", zone] = text.split("%", 2);
  const address = parseAddress(bare, "strict");
  if (address?.bits === 128 && zone) return `IP address ${goQuote(text)} with zone value is not allowed`;
  if (address && zone === undefined) return isMapped(address) ? mappedComplaint(text) : address;
  return `IP Address ${goQuote(text)} parse error during conversion from string: ParseAddr(${goQuote(text)}): unable to parse IP`;
}

const NETWORK_ERROR = "network address parse error during conversion from string: ";

function readNetwork(text: string): Network | string {
  const network = parseNetwork(text, "strict");
  if (network) return isMapped(network) ? mappedComplaint(text) : network;
  return `${NETWORK_ERROR}netip.ParsePrefix(${goQuote(text)}): ${text.includes("/") ? "unable to parse CIDR" : "no '/'"}`;
}

function toIp(given: Address | string): Opaque<Address> {
  const address = typeof given === "string" ? readAddress(given) : given;
  return typeof address === "string" ? fail(address) : new Opaque("net.IP", address, formatAddress(address));
}

function toCidr(given: Network | string): Opaque<Network> {
  const network = typeof given === "string" ? readNetwork(given) : given;
  if (typeof network === "string") return fail(NETWORK_ERROR + network);
  return new Opaque("net.CIDR", network, `${formatAddress(network)}/${network.prefixLength}`);
}

function contains(network: Network, address: Address): boolean {
  return network.bits === address.bits && mask(network, network.prefixLength) === mask(address, network.prefixLength);
}

const containsNetwork = (outer: Network, inner: Network): boolean =>
  outer.prefixLength <= inner.prefixLength && contains(outer, inner);

const UNSPECIFIED = ["0.0.0.0/32", "::/128"];
const LOOPBACK = ["127.0.0.0/8", "::1/128"];
const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"];
const LINK_LOCAL_MULTICAST = ["224.0.0.0/24"];
const NOT_GLOBAL_UNICAST = [
  ...UNSPECIFIED,
  ...LOOPBACK,
  ...LINK_LOCAL,
  "224.0.0.0/4",
  "ff00::/8",
  "255.255.255.255/32",
];

const networksOf = perObject((ranges: readonly string[]) => ranges.map((range) => parseNetwork(range, "strict")!));

const isIn = (address: Address, ranges: readonly string[]): boolean =>
  networksOf(ranges).some((network) => contains(network, address));

const ADDRESS_TESTS: Record<string, (address: Address) => boolean> = {
  isUnspecified: (address) => isIn(address, UNSPECIFIED),
  isLoopback: (address) => isIn(address, LOOPBACK),
  isLinkLocalUnicast: (address) => isIn(address, LINK_LOCAL),
  // An IPv6 multicast address has its scope in the fourth digit, after its flags.
  isLinkLocalMulticast: (address) =>
    isIn(address, LINK_LOCAL_MULTICAST) || ((address.value >> 112n) & 0xff0fn) === 0xff02n,
  isGlobalUnicast: (address) => !isIn(address, NOT_GLOBAL_UNICAST),
};

type Ip = Opaque<Address>;
type Cidr = Opaque<Network>;

/** Comparing addresses of 16 bytes, and for a CIDR masking one too. */
const [IP_TEST_COST, CIDR_TEST_COST] = [4, 7];

export const NETWORK: readonly Overload[] = taking(PARSING, [
  define("isIP(string): bool", ([text]: [string]) => typeof readAddress(text) !== "string", ONE_PASS),
  define("ip(string): IP", ([text]: [string]) => toIp(text), ONE_PASS),
  define("ip.isCanonical(string): bool", ([text]: [string]) => toIp(text).identity === text, TWO_PASSES),
  define("string(IP): string", ([ip]: [Ip]) => ip.identity),
  define(".family(IP): int", ([{ data }]: [Ip]) => (data.bits === 32 ? 4n : 6n)),
  ...Object.entries(ADDRESS_TESTS).map(([name, test]) =>
    define(`.${name}(IP): bool`, ([{ data }]: [Ip]) => test(data)),
  ),

  define("isCIDR(string): bool", ([text]: [string]) => typeof readNetwork(text) !== "string", ONE_PASS),
  define("cidr(string): CIDR", ([text]: [string]) => toCidr(text), ONE_PASS),
  define("string(CIDR): string", ([cidr]: [Cidr]) => cidr.identity),
  define(".ip(CIDR): IP", ([{ data }]: [Cidr]) => toIp(data)),
  define(".prefixLength(CIDR): int", ([{ data }]: [Cidr]) => BigInt(data.prefixLength)),
  define(".masked(CIDR): CIDR", ([{ data }]: [Cidr]) => toCidr({ ...data, value: mask(data, data.prefixLength) })),
  define(".containsIP(CIDR, IP): bool", ([cidr, ip]: [Cidr, Ip]) => contains(cidr.data, ip.data), fixed(IP_TEST_COST)),
  define(
    ".containsIP(CIDR, string): bool",
    ([cidr, text]: [Cidr, string]) => {
      const address = readAddress(text);
      return typeof address === "string" ? noOverload() : contains(cidr.data, address);
    },
    bySize((_, text) => IP_TEST_COST + scan(text)),
  ),
  define(
    ".containsCIDR(CIDR, CIDR): bool",
    ([outer, inner]: [Cidr, Cidr]) => containsNetwork(outer.data, inner.data),
    fixed(CIDR_TEST_COST),
  ),
  define(
    ".containsCIDR(CIDR, string): bool",
    ([outer, text]: [Cidr, string]) => containsNetwork(outer.data, toCidr(text).data),
    bySize((_, text) => CIDR_TEST_COST + scan(text)),
  ),
]);
