// Kubernetes' rules for names. Each gives its complaints in the server's words, and none for a good name.
import { isLongerInUtf8 } from "../../base/values/text.js";

export type NameRule = (name: string) => string[];

const tooLong = (name: string, most: number): string[] =>
  isLongerInUtf8(name, most) ? [`must be no more than ${most} characters`] : [];

function explain(rule: string, expression: string, ...examples: string[]): string {
  const list = examples.map((example) => `'${example}', `).join(" or ");
  return `${rule} (e.g. ${list}regex used for validation is '${expression}')`;
}

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const NAME_PART = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const BOTH_ENDS = "must start and end with an alphanumeric character";
const NAME_CHARACTERS = `alphanumeric characters, '-', '_' or '.', and ${BOTH_ENDS}`;
const NAME_PART_RULE = explain(`must consist of ${NAME_CHARACTERS}`, NAME_PART, "MyName", "my.name", "123-abc");

const isLabel = (name: string): boolean => /^(?!-)[a-z0-9-]+(?<!-)$/.test(name);
const isSubdomain = (name: string): boolean => name.split(".").every(isLabel);
const isNamePart = (name: string): boolean => /^(?![-_.])[\w.-]+(?<![-_.])$/.test(name);

export const dnsSubdomain: NameRule = (name) => {
  const rule = `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and ${BOTH_ENDS}`;
  const shape = isSubdomain(name) ? [] : [explain(rule, `${LABEL}(\\.${LABEL})*`, "example.com")];
  return [...tooLong(name, 253), ...shape];
};

export const dnsLabel: NameRule = (name) => {
  if (isLabel(name)) return tooLong(name, 63);
  const rule = `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and ${BOTH_ENDS}`;
  const shape = isSubdomain(name) ? "must not contain dots" : explain(rule, LABEL, "my-name", "123-abc");
  return [...tooLong(name, 63), shape];
};

export const dns1035Label: NameRule = (name) => {
  if (isLabel(name) && /^[a-z]/.test(name)) return tooLong(name, 63);
  const rule =
    "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character";
  return [...tooLong(name, 63), explain(rule, "[a-z]([-a-z0-9]*[a-z0-9])?", "my-name", "abc-123")];
};

export const kindName: NameRule = (name) => {
  const complaints = dns1035Label(name.toLowerCase());
  return complaints.length > 0 ? [`may have mixed case, but should otherwise match: ${complaints}`] : [];
};

/** For `generateName`, which may end in a dash. The server overwrites the character before that dash too. */
export function asPrefix(rule: NameRule): NameRule {
  return (name) => rule(name.length > 1 && name.endsWith("-") ? `${name.slice(0, -2)}a` : name);
}

/** A label's key: an optional `subdomain/`, then a name. */
export const qualifiedName: NameRule = (text) => {
  const parts = text.split("/");
  if (parts.length > 2) {
    return [
      `a qualified name ${NAME_PART_RULE} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    ];
  }
  const name = parts.pop()!;
  const ofPrefix = parts.flatMap((prefix) => (prefix ? dnsSubdomain(prefix) : ["must be non-empty"]));
  const ofName = [...(name ? tooLong(name, 63) : ["must be non-empty"]), ...(isNamePart(name) ? [] : [NAME_PART_RULE])];
  return [...ofPrefix.map((text) => `prefix part ${text}`), ...ofName.map((text) => `name part ${text}`)];
};

export const labelValue: NameRule = (text) => {
  if (text === "" || isNamePart(text)) return tooLong(text, 63);
  const rule = `a valid label must be an empty string or consist of ${NAME_CHARACTERS}`;
  return [...tooLong(text, 63), explain(rule, `(${NAME_PART})?`, "MyValue", "my_value", "12345")];
};

export const pathSegmentPrefix: NameRule = (name) =>
  ["/", "%"].filter((character) => name.includes(character)).map((character) => `may not contain '${character}'`);

export const pathSegment: NameRule = (name) =>
  name === "." || name === ".." ? [`may not be '${name}'`] : pathSegmentPrefix(name);
