import { shown, worded, type Message } from "../../../base/diagnostics/wording.js";
import type { Budget } from "../../../base/values/budget.js";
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
} from "../../go/url.js";
import { renderError } from "../errors.js";
import { describe, Dict } from "../values/types.js";
import { templateFunction, type TemplateFunction } from "./define.js";

const ESCAPED_IN_USER = /[^\w.~$&+,;=-]/g;
const ESCAPED_IN_HOST = /[^\w.~!$&'()*+,;=:[\]<>"-]/g;
const ESCAPED_IN_FRAGMENT = /[^\w.~$&+,/:;=?@!()*-]/g;

const badUrl = (reason: Message): Error => renderError(worded`not a valid URL: ${reason}`);

function decode(text: string, budget: Budget): string {
  if (BAD_ESCAPE.test(text)) throw badUrl(worded`${shown(text)} has a \`%\` without two hexadecimal digits`);
  return percentDecode(text, budget);
}

/** Decoded, and encoded again in Go's way. */
function normalUserinfo(text: string, budget: Budget): string {
  if (!isUserinfo(text)) throw badUrl("the user's name or password has a character that needs escaping");
  const parts = cut(text, ":").filter((part) => part !== undefined);
  return parts.map((part) => percentEncode(decode(part, budget), ESCAPED_IN_USER, budget)).join(":");
}

function parseHost(written: string, budget: Budget): { host: string; hostname: string } {
  const isAddress = written.startsWith("[");
  if (isAddress && !/^\[[\da-f.]*:[\da-f:.]*(?:%25[^\]]+)?\]/i.test(written)) {
    throw badUrl("the brackets hold no IPv6 address");
  }
  const port = portOf(written);
  if (!isPort(port)) throw badUrl(worded`${shown(port)} is no port`);
  if (/[\0- #/?@\\^`{|}\x7f]|%(?!25)[0-7]|.\[/.test(written)) throw badUrl(worded`${shown(written)} is no host`);
  const host = decode(written, budget);
  const name = host.slice(0, host.length - port.length);
  return { host, hostname: isAddress ? name.slice(1, -1) : name };
}

const PARSE_STEPS = 200;

function parseUrl(text: string, budget: Budget): Record<string, string> {
  budget.charge(PARSE_STEPS);
  const [address, fragment = ""] = cut(text, "#");
  if (/[\0-\x1f\x7f]/.test(address)) throw badUrl("it has a control character");
  const { scheme, opaque, user = "", host, path, query } = splitUrl(address);
  const decodedFragment = decode(fragment, budget);
  if (hasColonInFirstSegment(path))
    throw badUrl(worded`${shown(text)} has a colon but no scheme, such as \`https://\``);
  return {
    scheme,
    ...parseHost(host, budget),
    userinfo: normalUserinfo(user, budget),
    path: decode(path, budget),
    query,
    opaque,
    fragment: decodedFragment,
  };
}

function joinUrl(parts: Dict, budget: Budget): string {
  const part = (key: string): string => {
    const value = parts.get(key);
    if (value === undefined || typeof value === "string") return value ?? "";
    throw renderError(`the \`${key}\` of a URL must be a string, not ${describe(value)}`);
  };
  const [scheme, host, query] = [part("scheme"), part("host"), part("query")];
  const [opaque, fragment] = [part("opaque"), part("fragment")];
  const user = part("userinfo") && `${normalUserinfo(part("userinfo"), budget)}@`;
  const path = part("path") === "*" ? "*" : percentEncode(part("path"), ESCAPED_IN_PATH, budget);

  let middle = path;
  if (host || user || (scheme && path)) {
    const slash = host && path && !path.startsWith("/") ? "/" : "";
    middle = `//${user}${percentEncode(host, ESCAPED_IN_HOST, budget)}${slash}${path}`;
  } else if (hasColonInFirstSegment(path)) {
    middle = `./${path}`;
  }
  const end = (query && `?${query}`) + (fragment && `#${percentEncode(fragment, ESCAPED_IN_FRAGMENT, budget)}`);
  return (scheme && `${scheme}:`) + (opaque || middle) + end;
}

export const URL_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction(
    "urlParse",
    ["url:string"],
    "A map of `scheme`, `userinfo`, `host`, `hostname`, `path`, `query`, `fragment` and `opaque`.",
    (text, budget) => new Dict(new Map(Object.entries(parseUrl(text, budget)))),
  ),
  templateFunction("urlJoin", ["parts:map"], "The reverse of `urlParse`.", joinUrl),
];
