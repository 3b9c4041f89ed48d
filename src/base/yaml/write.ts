import type { Budget } from "../values/budget.js";
import { isMap, type DataMap } from "../values/data.js";
import { formatFloat } from "../values/float.js";
import { Exact } from "../values/number.js";
import { Scalar } from "../values/scalar.js";
import { countCodePoints, utf8 } from "../values/text.js";
import { compareKeys } from "./key-order.js";
import { blockText, doubleQuoted, foldText, inlineText } from "./write-text.js";

export interface YamlOptions {
  /** Write keys in Go's order, not in the map's own. */
  readonly sortKeys?: boolean;
  /** Lay text out just as Helm does, which breaks long lines at spaces. */
  readonly fold?: boolean;
  /** Whether a key or a text goes in double quotes, though it would not need them. */
  readonly needsQuotes?: (text: string) => boolean;
  readonly budget?: Budget | undefined;
}

/** In bytes. A longer key is written after `? `. */
const LONGEST_SIMPLE_KEY = 128;

function isSimpleKey(key: string): boolean {
  if (key.includes("\n")) return false;
  return key.length * 3 <= LONGEST_SIMPLE_KEY || utf8(key).length <= LONGEST_SIMPLE_KEY;
}

function numberText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? ".nan" : value > 0 ? ".inf" : "-.inf";
  return Number.isInteger(value) && value > -(2 ** 63) && value < 2 ** 64 ? String(value) : formatFloat(value);
}

const keysOf = (map: DataMap): string[] => Object.keys(map).filter((key) => map[key] !== undefined);

class YamlWriter {
  output = "";
  private readonly options: YamlOptions;

  constructor(options: YamlOptions) {
    this.options = options;
  }

  /** Writes a value and its line break, where the line so far is `indent` wide. */
  value(value: unknown, indent: number): void {
    const keys = isMap(value) ? keysOf(value) : [];
    if (keys.length > 0) this.map(value as DataMap, keys, indent);
    else if (Array.isArray(value) && value.length > 0) this.list(value, indent);
    else this.leaf(value, indent, Math.max(indent, 2));
  }

  private write(text: string, indent = 0): void {
    this.options.budget?.buildText(8 + indent + text.length);
    this.output += indent > 0 ? " ".repeat(indent) + text : text;
  }

  private list(items: readonly unknown[], indent: number): void {
    for (const [index, item] of items.entries()) {
      this.write("- ", index > 0 ? indent : 0);
      this.value(item, indent + 2);
    }
  }

  private map(map: DataMap, keys: string[], indent: number): void {
    if (this.options.sortKeys) keys.sort(compareKeys);
    for (const [index, key] of keys.entries()) {
      if (index > 0) this.write("", indent);
      if (isSimpleKey(key)) {
        // Unquoted, `<<` would merge its value into the map.
        const isQuoted = key === "<<" || this.options.needsQuotes?.(key);
        this.entry(isQuoted ? doubleQuoted(key) : inlineText(key, this.options.budget), map[key], indent);
      } else {
        this.write("? ");
        this.value(key, indent + 2);
        this.write(": ", indent);
        this.value(map[key], indent + 2);
      }
    }
  }

  private entry(key: string, value: unknown, indent: number): void {
    const isList = Array.isArray(value);
    if (isList ? value.length > 0 : isMap(value) && keysOf(value).length > 0) {
      const inner = isList ? indent : indent + 2;
      this.write(`${key}:\n${" ".repeat(inner)}`);
      this.value(value, inner);
    } else {
      this.write(`${key}: `);
      this.leaf(value, indent + countCodePoints(key) + 2, indent + 2);
    }
  }

  private leaf(value: unknown, column: number, indent: number): void {
    if (value instanceof Exact && value.denominator === 1n) this.write(`${value}\n`);
    else if (value instanceof Scalar) this.leaf(value.toJSON(), column, indent);
    else if (typeof value === "string") this.text(value, column, indent);
    else if (typeof value === "number") this.write(`${numberText(value)}\n`);
    else this.write(`${Array.isArray(value) ? "[]" : isMap(value) ? "{}" : String(value ?? null)}\n`);
  }

  private text(text: string, column: number, indent: number): void {
    const { fold, budget, needsQuotes } = this.options;
    if (needsQuotes?.(text)) return this.write(`${doubleQuoted(text, budget)}\n`);
    // Readers disagree on what `|2` means for a whole document.
    const avoidsBlock = column === 0 && !fold && /^[ \n]/.test(text);
    const block = avoidsBlock ? undefined : blockText(text);
    const lines = block ?? (fold ? foldText(inlineText(text, budget), column, indent) : [inlineText(text, budget)]);
    for (const [index, line] of lines.entries()) this.write(`${line}\n`, index > 0 && line ? indent : 0);
  }
}

/** Plain data and `Scalar`s as one YAML document, in the style of kubectl and Helm. It ends with a newline. */
export function writeYaml(value: unknown, options: YamlOptions = {}): string {
  const writer = new YamlWriter(options);
  writer.value(value, 0);
  return writer.output;
}
