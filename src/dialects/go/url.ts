// How Go's `net/url` divides a URL. JavaScript's `URL` would tidy up hosts, ports and paths, and take other texts.
// Templates and the validator each check the parts, as only the validator must answer in Go's words.
import type { Budget } from "../../base/values/budget.js";
import { rewrite } from "../../base/values/text.js";
import { fromBytes, hexByte, toBytes } from "./bytes.js";
import { cut } from "./strings.js";

/** All but the scheme are as written. */
export interface UrlParts {
  /** In lower case. */
  readonly scheme: string;
  /** What follows a scheme that has no slash after it, as in `mailto:me`. */
  readonly opaque: string;
  /** With the password. Undefined if there is no `@`. */
  readonly user: string | undefined;
  /** With its port, and with the brackets of an IPv6 address. */
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

/** `text` has no fragment. In the URI of a request, `//` starts a host only after a scheme. */
export function splitUrl(text: string, isRequest = false): UrlParts {
  const [prefix = "", scheme = ""] = /^([a-z][a-z\d+.-]*):/i.exec(text) ?? [];
  const [rest, query = ""] = cut(text.slice(prefix.length), "?");
  const url = { scheme: scheme.toLowerCase(), opaque: "", user: undefined, host: "", path: "", query };
  if (scheme && !rest.startsWith("/")) return { ...url, opaque: rest };
  const hasAuthority = rest.startsWith("//") && (scheme !== "" || (!isRequest && !rest.startsWith("///")));
  if (!hasAuthority) return { ...url, path: rest };

  const [authority] = cut(rest.slice(2), "/");
  const at = authority.lastIndexOf("@");
  const user = at < 0 ? undefined : authority.slice(0, at);
  return { ...url, user, host: authority.slice(at + 1), path: rest.slice(2 + authority.length) };
}

/** What follows the name or the address in a host. A good one is empty, or a colon and digits. */
export function portOf(host: string): string {
  const start = host.startsWith("[") ? host.lastIndexOf("]") + 1 : host.lastIndexOf(":");
  return start < 0 ? "" : host.slice(start);
}

export const isPort = (text: string): boolean => /^(?::\d*)?$/.test(text);

export const isUserinfo = (text: string): boolean => !/[^\w.:~!$&'()*+,;=%@-]/.test(text);

/** A path that starts so could be taken for a scheme. */
export const hasColonInFirstSegment = (path: string): boolean => /^[^/:]*:/.test(path);

export const ESCAPED_IN_PATH = /[^\w.~$&+,/:;=@-]/g;
export const BAD_ESCAPE = /%(?![\da-f]{2})[^]{0,2}/i;

export function percentEncode(text: string, escaped: RegExp, budget: Budget): string {
  return rewrite(toBytes(text, budget), escaped, budget, (byte) => `%${hexByte(byte).toUpperCase()}`);
}

/** `text` has no `BAD_ESCAPE`. */
export function percentDecode(text: string, budget: Budget): string {
  const decode = (escape: string): string => String.fromCharCode(parseInt(escape.slice(1), 16));
  return fromBytes(rewrite(toBytes(text, budget), /%../g, budget, decode));
}
