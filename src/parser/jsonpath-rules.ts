// The rules of RFC 9535 that its grammar alone does not give: what may stand where, and which literals are valid.
import { KwhenError } from "../base/diagnostics/error.js";
import { spanText, type Span } from "../base/diagnostics/source.js";
import { suggestChoice } from "../base/diagnostics/suggest.js";
import { counted } from "../base/diagnostics/wording.js";
import type { Numeric } from "../base/values/number.js";
import { parseQuantity } from "../base/values/quantity.js";
import { isSingular, type Filter, type FunctionName } from "./jsonpath-ast.js";
import { unescapeQuoted } from "./text.js";

type Role = "value" | "test" | "query";

const SIGNATURES: Record<FunctionName, { parameters: Role[]; gives: Role }> = {
  length: { parameters: ["value"], gives: "value" },
  count: { parameters: ["query"], gives: "value" },
  value: { parameters: ["query"], gives: "value" },
  match: { parameters: ["value", "value"], gives: "test" },
  search: { parameters: ["value", "value"], gives: "test" },
};

const MISFITS: Record<Role, [message: string, hint: string]> = {
  value: ["a single value is needed here", "use a literal, a path without `*`, `..` or a filter, or `value(...)`"],
  test: ["a test is needed here", "compare the value with something"],
  query: ["a path is needed here", "start it with `@` or `$`"],
};

function fits(filter: Filter, role: Role): boolean {
  if (filter.type === "query") return role !== "value" || isSingular(filter);
  const gives = filter.type === "call" ? SIGNATURES[filter.name].gives : filter.type === "literal" ? "value" : "test";
  return role === gives;
}

export function inRole(role: Role, filter: Filter, span: Span): Filter {
  if (fits(filter, role)) return filter;
  throw new KwhenError("syntax", MISFITS[role][0], { span, hint: MISFITS[role][1] });
}

export function functionCall(written: string, args: readonly Filter[], span: Span): Filter {
  const names = Object.keys(SIGNATURES) as FunctionName[];
  const name = names.find((known) => known === written);
  if (!name) {
    const hint = suggestChoice(written, names);
    throw new KwhenError("unknown-function", `JSONPath has no function \`${written}\``, { span, hint });
  }
  const { parameters } = SIGNATURES[name];
  if (args.length !== parameters.length) {
    throw new KwhenError("syntax", `\`${name}\` takes ${counted(parameters.length, "argument")}`, { span });
  }
  return { type: "call", name, args: args.map((arg, index) => inRole(parameters[index]!, arg, span)) };
}

export function readIndex(span: Span): number {
  const written = spanText(span);
  if (/^(?:0|-?[1-9]\d*)$/.test(written) && Number.isSafeInteger(Number(written))) return Number(written);
  throw new KwhenError("syntax", `\`${written}\` is not an index`, { span, hint: "an index is a whole number" });
}

/** A whole number keeps all its digits, as it does in the data. */
export function readNumber(written: string): Numeric {
  return (/^-?\d+$/.test(written) ? parseQuantity(written) : undefined) ?? Number(written);
}

export function readString(span: Span): string {
  const text = unescapeQuoted(span, "write two backslashes for one");
  if (text.isWellFormed() && !/[\0-\x1f]/.test(spanText(span))) return text;
  const hint = "write a control character as an escape, such as `\\n`";
  throw new KwhenError("syntax", "the text holds a control character or half of a surrogate pair", { span, hint });
}
