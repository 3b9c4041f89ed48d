import { spanText } from "../../../base/diagnostics/source.js";
import { shorten } from "../../../base/diagnostics/wording.js";
import type { Budget } from "../../../base/values/budget.js";
import { ConversionError, renderError } from "../errors.js";
import type { Kind } from "../functions/define.js";
import type { Operand } from "../syntax/tree.js";
import { GoTime } from "../values/time.js";
import { describe, Dict, Int, List, NIL_DICT, typeOf, type Value } from "../values/types.js";

/** Gives what a function's body receives, or undefined if the value does not fit. */
type Accept = (value: Value, budget: Budget) => unknown;

interface KindRule {
  readonly wanted: string;
  readonly accept: Accept;
  /** The function that makes other values fit. */
  readonly converter?: string;
}

type CheckedKind = Exclude<Kind, "lazy">;

const RULES: Readonly<Record<CheckedKind, KindRule>> = {
  any: { wanted: "a value", accept: (value) => value ?? null },
  string: {
    wanted: "a string",
    converter: "toString",
    accept(value, budget) {
      if (typeof value !== "string") return undefined;
      budget.scanText(value.length);
      return value;
    },
  },
  bool: { wanted: "a bool", accept: (value) => (typeof value === "boolean" ? value : undefined) },
  int: {
    wanted: "an int",
    converter: "int",
    accept: (value) => (value instanceof Int && value.type === "int" ? Number(value.value) : undefined),
  },
  float: {
    wanted: "a float64",
    converter: "float64",
    accept: (value) => (typeof value === "number" ? value : undefined),
  },
  map: {
    wanted: "a map",
    accept(value) {
      if (value === undefined) return NIL_DICT;
      return value instanceof Dict && value.type === "map[string]interface {}" ? value : undefined;
    },
  },
  list: {
    wanted: "a list",
    accept(value, budget) {
      if (!(value instanceof List)) return undefined;
      budget.charge(value.items.length);
      return value.items;
    },
  },
  time: { wanted: "a time", accept: (value) => (value instanceof GoTime ? value : undefined) },
};

/** The check of the argument at `position`, which was written as `operand` or else piped in. */
export function compileCheck(name: string, kind: CheckedKind, position: number, operand: Operand | undefined): Accept {
  const { wanted, accept, converter } = RULES[kind];
  if (kind === "any") return accept;
  return (value, budget) => {
    const accepted = accept(value, budget);
    if (accepted !== undefined) return accepted;
    const subject = operand ? `\`${shorten(spanText(operand.span))}\`` : "what is piped in";
    const found = kind === "map" && value instanceof Dict ? `a ${typeOf(value)}` : describe(value);
    const message = `\`${name}\` needs ${wanted}, but ${subject} is ${found}`;
    if (value != null && converter) throw new ConversionError(message, position, converter);
    throw renderError(message, value == null ? "give it a fallback with `default`" : undefined, operand?.span);
  };
}

export function conversionHint({ argument, converter }: ConversionError, operands: readonly Operand[]): string {
  const operand = operands[argument];
  if (!operand) return `put \`| ${converter}\` before this stage`;
  return `write \`(${converter} ${shorten(spanText(operand.span))})\``;
}
