import type { Budget } from "../../../base/values/budget.js";
import { formatFloat } from "../../../base/values/float.js";
import { structEntries } from "../values/data.js";
import { Dict, GoStruct, Int, isNil, List, NilPointer, structText, typeOf, type Value } from "../values/types.js";
import { formatInteger, formatReal, formatText, pad, wantsGoSyntax, type Directive } from "./verbs.js";

const PLAIN: Directive = { verb: "v", flags: "" };

/** Exact digits take arithmetic on long numbers, the longer the further a float is from 1. */
const floatSteps = (value: number): number =>
  50 + Math.min(4000, Math.ceil(4 * Math.abs(Math.log2(Math.abs(value) || 1))));

/** What a value's `String` method gives, if it has one. */
function ownText(value: Value, budget: Budget): string | undefined {
  if (value instanceof GoStruct) return structText(value, budget);
  return value instanceof Int && value.type === "time.Duration" ? value.toString() : undefined;
}

function formatCollection(value: List | Dict | GoStruct, directive: Directive, budget: Budget): string {
  const isGoSyntax = wantsGoSyntax(directive);
  if (isGoSyntax && isNil(value)) return `${typeOf(value)}(nil)`;
  const element = (item: Value): string => {
    budget.charge(4);
    const text = item == null ? (isGoSyntax ? "interface {}(nil)" : "<nil>") : formatValue(item, directive, budget);
    budget.buildText(text.length);
    return text;
  };
  let parts: string[];
  if (value instanceof List) parts = value.items.map(element);
  else if (value instanceof Dict)
    parts = value.sortedKeys(budget).map((key) => `${element(key)}:${element(value.get(key))}`);
  else {
    const showsNames = directive.verb === "v" && /[+#]/.test(directive.flags);
    parts = structEntries(value).map(([name, item]) => (showsNames ? `${name}:` : "") + element(item));
  }
  if (isGoSyntax) return `${typeOf(value)}{${parts.join(", ")}}`;
  if (value instanceof GoStruct) return `{${parts.join(" ")}}`;
  return `${value instanceof Dict ? "map" : ""}[${parts.join(" ")}]`;
}

function formatFitting(value: Value, directive: Directive, budget: Budget): string | undefined {
  const { verb } = directive;
  if (typeof value === "string") return formatText(value, directive, budget);
  if (typeof value === "number") {
    budget.charge(floatSteps(value));
    return formatReal(value, directive);
  }
  if (typeof value === "boolean") return verb === "v" || verb === "t" ? pad(String(value), directive) : undefined;
  if (value == null || value instanceof NilPointer) return verb === "v" ? pad("<nil>", directive) : undefined;
  return value instanceof Int ? formatInteger(value, directive, budget) : formatCollection(value, directive, budget);
}

/** Not `v` for a string or a number, so that the flags keep the meaning that they have outside `%v`. */
function usualVerb(value: Value): string {
  if (typeof value === "string") return "s";
  if (typeof value === "number") return "g";
  return value instanceof Int ? "d" : "v";
}

/** One operand of `printf`. A verb that does not fit is no error in Go, but output such as `%!d(string=a)`. */
export function formatValue(value: Value, directive: Directive, budget: Budget): string {
  const { verb } = directive;
  if (verb === "T")
    return value == null ? pad("<nil>", directive) : formatText(typeOf(value), { ...directive, verb: "s" }, budget)!;
  const text = "vsqxX".includes(verb) && !wantsGoSyntax(directive) ? ownText(value, budget) : undefined;
  const formatted = formatFitting(text ?? value, directive, budget);
  if (formatted !== undefined) return formatted;
  if (value == null) return `%!${verb}(<nil>)`;
  return `%!${verb}(${typeOf(value)}=${formatFitting(value, { ...directive, verb: usualVerb(value) }, budget)})`;
}

/** As `%v` prints it. */
export function toText(value: Value, budget: Budget): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return formatFloat(value);
  return value instanceof Int ? value.toString() : formatValue(value, PLAIN, budget);
}
