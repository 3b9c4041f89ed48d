// `format.dns1123Label().validate(self)`
import { findFormat } from "../../openapi/formats/index.js";
import { requestUriComplaint } from "../../openapi/formats/url.js";
import { List, Opaque, Optional, sizeOf } from "../values.js";
import { scan, type Cost } from "./costs.js";
import { define, PARSING, taking, type Overload } from "./overload.js";
import { patternCost } from "./strings.js";
import * as names from "../../openapi/names.js";

interface NamedFormat {
  readonly rule: names.NameRule;
  /** The server charges for it as for a pattern of this length. */
  readonly weight: number;
}

function schemaFormat(name: string, complaint: string): names.NameRule {
  return (text) => (findFormat(name)!(text) ? [] : [complaint]);
}

const RULES: Record<string, readonly [names.NameRule, weight: number]> = {
  dns1123Label: [names.dnsLabel, 30],
  dns1123Subdomain: [names.dnsSubdomain, 60],
  dns1035Label: [names.dns1035Label, 30],
  dns1123LabelPrefix: [names.asPrefix(names.dnsLabel), 30],
  dns1123SubdomainPrefix: [names.asPrefix(names.dnsSubdomain), 60],
  dns1035LabelPrefix: [names.asPrefix(names.dns1035Label), 30],
  qualifiedName: [names.qualifiedName, 60],
  labelValue: [names.labelValue, 40],
  uri: [(text) => [requestUriComplaint(text) ?? []].flat(), 1103],
  uuid: [schemaFormat("uuid", "does not match the UUID format"), 70],
  byte: [schemaFormat("byte", "invalid base64"), 84],
  date: [schemaFormat("date", "invalid date"), 71],
  datetime: [schemaFormat("datetime", "invalid datetime"), 71],
};

const NAMED = new Map(
  Object.entries(RULES).map(([name, [rule, weight]]) => [
    name,
    new Opaque<NamedFormat>("kubernetes.NamedFormat", { rule, weight }, name),
  ]),
);

const VALIDATION: Cost = {
  estimate: ([, text]) => scan(text!.size.max) * 32,
  actual: ([format, text]) => patternCost(sizeOf(text!), (format as Opaque<NamedFormat>).data.weight),
};

function validate([{ data }, text]: [Opaque<NamedFormat>, string]): Optional {
  const complaints = data.rule(text);
  return new Optional(complaints.length > 0 ? new List(complaints) : undefined);
}

export const FORMATS: readonly Overload[] = taking(PARSING, [
  ...Array.from(NAMED, ([name, format]) => define(`format.${name}(): Format`, () => format)),
  define("format.named(string): optional<Format>", ([name]: [string]) => new Optional(NAMED.get(name))),
  define(".validate(Format, string): optional<list<string>>", validate, VALIDATION),
]);
