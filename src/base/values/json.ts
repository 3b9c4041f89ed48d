import { reserveEntry } from "../diagnostics/heap.js";
import type { Budget } from "./budget.js";
import { isContainer, type DataMap } from "./data.js";
import { Exact } from "./number.js";
import { compareText, joinReserved, unicodeEscape } from "./text.js";

export interface JsonOptions {
  /** Put each entry on its own line. */
  readonly pretty?: boolean;
  /** As Go writes a map. */
  readonly sortKeys?: boolean;
  /** Write negative zero as `-0`, as Go does for a float. */
  readonly signedZero?: boolean;
  readonly budget?: Budget;
}

function scalarJson(value: unknown, signedZero = false): string {
  if (value instanceof Exact) return value.toString();
  return signedZero && Object.is(value, -0) ? "-0" : JSON.stringify(value ?? null);
}

/** `JSON.stringify`, but 64-bit integers keep their digits, and the work is charged as it goes. */
export function writeJson(root: unknown, options: JsonOptions = {}): string {
  const { pretty, sortKeys, signedZero, budget } = options;
  // Joining at each level would copy the innermost text once for each.
  const parts: string[] = [];
  const add = (part: string): void => reserveEntry("list", parts.push(part));
  const write = (value: unknown, margin: string): void => {
    budget?.buildText(8 + margin.length + (typeof value === "string" ? value.length : 0));
    if (!isContainer(value)) return add(scalarJson(value, signedZero));
    const inner = pretty ? `${margin}  ` : "";
    const keys = Array.isArray(value) ? undefined : Object.keys(value).filter((key) => value[key] !== undefined);
    if (sortKeys) keys?.sort(compareText);
    const items = keys ? keys.map((key) => (value as DataMap)[key]) : (value as unknown[]);
    add(keys ? "{" : "[");
    for (let index = 0; index < items.length; index++) {
      add(index > 0 ? `,${inner}` : inner);
      if (keys) {
        write(keys[index], "");
        add(pretty ? ": " : ":");
      }
      write(items[index], inner);
    }
    add((items.length > 0 ? margin : "") + (keys ? "}" : "]"));
  };
  write(root, pretty ? "\n" : "");
  return joinReserved(parts);
}

/** Go's JSON is safe inside HTML and JavaScript. */
export function withGoEscapes(json: string): string {
  return json.replaceAll(/[<>&\u2028\u2029]/g, unicodeEscape);
}
