import type { Budget } from "./budget.js";
import { compareText, isMap } from "./data.js";
import { Exact } from "./number.js";
import { unicodeEscape } from "./text.js";

export interface JsonOptions {
  /** Put each entry on its own line. */
  readonly pretty?: boolean;
  /** As Go writes a map. */
  readonly sortKeys?: boolean;
  /** Write negative zero as `-0`, as Go does for a float. */
  readonly signedZero?: boolean;
  readonly budget?: Budget;
}

/** `JSON.stringify`, but 64-bit integers keep their digits, and the work is charged as it goes. */
export function writeJson(root: unknown, options: JsonOptions = {}): string {
  const { pretty, sortKeys, signedZero, budget } = options;
  const write = (value: unknown, margin: string): string => {
    budget?.buildText(8 + margin.length + (typeof value === "string" ? value.length : 0));
    if (value instanceof Exact) return value.toString();
    const inner = pretty ? `${margin}  ` : "";
    const wrap = (open: string, parts: string[], close: string): string =>
      parts.length === 0 ? open + close : `${open}${inner}${parts.join(`,${inner}`)}${margin}${close}`;
    if (Array.isArray(value)) {
      return wrap(
        "[",
        value.map((item) => write(item, inner)),
        "]",
      );
    }
    if (signedZero && Object.is(value, -0)) return "-0";
    if (!isMap(value)) return JSON.stringify(value ?? null);
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    if (sortKeys) entries.sort(([a], [b]) => compareText(a, b));
    return wrap(
      "{",
      entries.map(([key, item]) => `${write(key, "")}:${pretty ? " " : ""}${write(item, inner)}`),
      "}",
    );
  };
  return write(root, pretty ? "\n" : "");
}

/** Go's JSON is safe inside HTML and JavaScript. */
export function withGoEscapes(json: string): string {
  return json.replaceAll(/[<>&\u2028\u2029]/g, unicodeEscape);
}
