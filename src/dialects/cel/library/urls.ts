import { groupBy } from "../../../base/values/group-by.js";
import {
  escapedPath,
  parseUrl,
  queryPairs,
  requestUriComplaint,
  splitHost,
  type Url,
} from "../../openapi/formats/url.js";
import { BuiltMap, fail, List, Opaque, type Value } from "../values.js";
import { REWRITE } from "./costs.js";
import { define, PARSING, taking, type Overload } from "./overload.js";

function toUrl(text: string): Opaque<Url> {
  const url = requestUriComplaint(text) ?? parseUrl(text);
  if (typeof url === "string") return fail(`URL parse error during conversion from string: ${url}`);
  return new Opaque("kubernetes.URL", url, text.replace(/^[a-z][^:/]*:/i, `${url.scheme}:`));
}

function query(url: Url): Value {
  const groups = groupBy(queryPairs(url), ([key]) => key);
  return new BuiltMap(Array.from(groups, ([key, pairs]) => [key, new List(pairs.map(([, value]) => value))]));
}

const URL_PARTS: Record<string, (url: Url) => string> = {
  getScheme: ({ scheme }) => scheme,
  getHost: ({ host }) => host,
  getHostname: (url) => splitHost(url)[0],
  getPort: (url) => splitHost(url)[1],
  getEscapedPath: escapedPath,
};

export const URLS: readonly Overload[] = taking(PARSING, [
  define("isURL(string): bool", ([text]: [string]) => requestUriComplaint(text) === undefined),
  define("url(string): URL", ([text]: [string]) => toUrl(text), REWRITE),
  ...Object.entries(URL_PARTS).map(([name, read]) =>
    define(`.${name}(URL): string`, ([{ data }]: [Opaque<Url>]) => read(data)),
  ),
  define(".getQuery(URL): map<string, list<string>>", ([{ data }]: [Opaque<Url>]) => query(data)),
]);
