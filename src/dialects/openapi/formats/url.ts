// What the API server takes for a URL, and its words for what it does not.
import { parseAddress } from "../../../base/values/address.js";
import { Budget } from "../../../base/values/budget.js";
import { goQuote } from "../../go/quote.js";
import { cut } from "../../go/strings.js";
import {
  BAD_ESCAPE,
  ESCAPED_IN_PATH,
  hasColonInFirstSegment,
  isPort,
  isUserinfo,
  percentDecode,
  percentEncode,
  portOf,
  splitUrl,
  type UrlParts,
} from "../../go/url.js";

/** Its `host` is decoded. */
export interface Url extends UrlParts {
  readonly fragment: string;
}

function escapeComplaint(text: string): string | undefined {
  const bad = BAD_ESCAPE.exec(text);
  return bad ? `invalid URL escape ${goQuote(bad[0])}` : undefined;
}

/** CEL has no strings of stray bytes. */
const unescape = (text: string): string => percentDecode(text, new Budget()).toWellFormed();

function hostComplaint(host: string): string | undefined {
  const isBracketed = host.startsWith("[");
  if (isBracketed && !host.includes("]")) return "missing ']' in host";
  const port = portOf(host);
  if (!isPort(port)) return `invalid port ${goQuote(port)} after host`;
  // Only the bytes of other scripts may be escaped, and the percent sign before a zone.
  const escape = BAD_ESCAPE.exec(host) ?? /%(?!25)[0-7]./.exec(host);
  if (escape) return `invalid URL escape ${goQuote(escape[0])}`;
  const stray = /[ #/?@\\^`{|}]/.exec(host);
  if (stray) return `invalid character ${goQuote(stray[0])} in host name`;
  const isV6 = (text: string): boolean => parseAddress(text.split("%25")[0]!, "strict")?.bits === 128;
  return isBracketed && !isV6(host.slice(1, host.lastIndexOf("]"))) ? "invalid IP-literal" : undefined;
}

function parse(text: string, fragment: string, mayBeRelative: boolean): Url | string {
  if (/[\0-\x1f\x7f]/.test(text)) return "net/url: invalid control character in URL";
  if (text === "" && !mayBeRelative) return "empty url";
  if (text.startsWith(":")) return "missing protocol scheme";
  const url = splitUrl(text, !mayBeRelative);
  const { scheme, user = "", host, path } = url;
  if (!scheme && text !== "*" && !text.startsWith("/")) {
    if (!mayBeRelative) return "invalid URI for request";
    if (hasColonInFirstSegment(path)) return "first path segment in URL cannot contain colon";
  }
  const complaint =
    hostComplaint(host) ??
    (isUserinfo(user) ? escapeComplaint(user) : "net/url: invalid userinfo") ??
    escapeComplaint(path);
  return complaint ?? { ...url, host: unescape(host), fragment };
}

const withContext = (text: string, result: Url | string): Url | string =>
  typeof result === "string" ? `parse ${goQuote(text)}: ${result}` : result;

/** Any URL, a relative one too; or what is wrong with it. */
export function parseUrl(text: string): Url | string {
  const [rest, fragment = ""] = cut(text, "#");
  return withContext(text, escapeComplaint(fragment) ?? parse(rest, fragment, true));
}

/** What keeps a text from being an absolute URL or an absolute path. A `#` has no meaning here. */
export function requestUriComplaint(text: string): string | undefined {
  const result = withContext(text, parse(text, "", false));
  return typeof result === "string" ? result : undefined;
}

export function splitHost({ host }: Url): [hostname: string, port: string] {
  const port = /:\d*$/.exec(host);
  return [host.slice(0, port?.index).replace(/^\[(.*)\]$/, "$1"), port?.[0].slice(1) ?? ""];
}

/** The path as written if that is a valid encoding, and else encoded anew. */
export function escapedPath({ path }: Url): string {
  if (/^[\w.~!$&'()*+,;=:@[\]%/-]*$/.test(path)) return path;
  const budget = new Budget();
  return percentEncode(percentDecode(path, budget), ESCAPED_IN_PATH, budget);
}

/** A pair that cannot be read is left out. */
export function queryPairs({ query }: Url): (readonly [key: string, value: string])[] {
  const pairs = query.split("&").filter((pair) => pair && !pair.includes(";") && !BAD_ESCAPE.test(pair));
  return pairs.map((pair) => {
    const [key, value = ""] = cut(pair.replaceAll("+", " "), "=");
    return [unescape(key), unescape(value)];
  });
}
