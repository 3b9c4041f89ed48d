// What the server checks in literals once an expression has its types.
import { KwhenError, recover } from "../../base/diagnostics/error.js";
import type { Budget } from "../../base/values/budget.js";
import { patternWithin } from "../../base/values/pattern.js";
import { parseGoDuration } from "../go/time.js";
import { parseTimestamp } from "../openapi/formats/time.js";
import { typeMismatch } from "./check.js";
import { clauseComplaint, parseFormat } from "./library/printf.js";
import { childrenOf, CompileError, type Call, type Collection, type Expression } from "./syntax.js";
import { sameType, type Type } from "./types.js";

function textIn(node: Expression | undefined): string | undefined {
  return node?.kind === "literal" && typeof node.value === "string" ? node.value : undefined;
}

function checkOneType(items: readonly (readonly [Expression, Type])[]): void {
  const first = items[0]?.[1];
  for (const [node, type] of items) {
    if (sameType(first!, type)) continue;
    const { message, at } = typeMismatch(first!, type, node.at);
    throw new CompileError(
      message,
      at,
      "the items of a list or a map must have one type: wrap each in `dyn()` to mix them",
    );
  }
}

function checkCollection({ entries }: Collection): void {
  checkOneType(entries.flatMap(({ key }) => (key ? [[key, key.type!] as const] : [])));
  checkOneType(entries.map(({ value, isOptional }) => [value, (isOptional && value.type!.params[0]) || value.type!]));
}

function checkFormatCall({ args: [receiver, list], at }: Call): void {
  const format = textIn(receiver);
  if (format === undefined || list?.kind !== "list") return;
  const parts = parseFormat(format);
  if (typeof parts === "string") throw new CompileError(parts, at);
  const clauses = parts.filter((part) => typeof part !== "string");
  for (const [index, { verb }] of clauses.entries()) {
    const argument = list.entries[index]?.value;
    if (!argument) throw new CompileError(`index ${index} out of range`, at);
    const checkPrintable = (node: Expression): void => {
      const complaint = clauseComplaint(verb, node.type!.kind);
      if (complaint) throw new CompileError(complaint, node.at);
      if (node.kind === "list" || node.kind === "map") childrenOf(node).forEach(checkPrintable);
    };
    checkPrintable(argument);
  }
  if (list.entries.length > clauses.length) {
    throw new CompileError(
      `too many arguments supplied to string.format (expected ${clauses.length}, got ${list.entries.length})`,
      at,
    );
  }
}

function checkCall(node: Call, budget: Budget): void {
  const { name, args } = node;
  if (name === ".format") checkFormatCall(node);
  // Of `matches(text, pattern)` too, the server looks at the first argument in the parentheses.
  const argument = args[name.startsWith(".") ? 1 : 0];
  const text = textIn(argument);
  if (text === undefined) return;
  const refuse = (hint: string): CompileError =>
    new CompileError(`invalid ${name.replace(".", "")} argument`, argument!.at, hint);
  if (name === "duration" && !parseGoDuration(text)) throw refuse("the units are ns, us, ms, s, m and h");
  if (name === "timestamp" && !parseTimestamp(text)) throw refuse("write it like 2025-01-31T12:00:00Z");
  const pattern = name === ".matches" || name === "matches" ? recover(() => patternWithin(text, budget)) : undefined;
  if (pattern instanceof KwhenError) throw refuse(pattern.message);
}

/** Types may be mixed anywhere inside a call of `format`. */
export function checkLiterals(node: Expression, budget: Budget, mayMix = false): void {
  const isFormat = node.kind === "call" && node.name === ".format";
  for (const child of childrenOf(node)) checkLiterals(child, budget, mayMix || isFormat);
  if (node.kind === "call") checkCall(node, budget);
  if ((node.kind === "list" || node.kind === "map") && !mayMix) checkCollection(node);
}
