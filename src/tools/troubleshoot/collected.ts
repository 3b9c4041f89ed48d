import { KwhenError } from "../../base/diagnostics/error.js";
import { worded, type Message } from "../../base/diagnostics/wording.js";
import { Previewer, withoutSecrets } from "../../base/secrets/preview.js";
import { isContainer, isMap, own } from "../../base/values/data.js";
import { isNumeric, toDouble } from "../../base/values/number.js";
import { describe } from "../../eval/kinds.js";

/**
 * Data that a collector saved, read as Go decodes it: a key matches in any case, what is absent is its type's empty
 * value, and a value of another type is an error that names the file.
 */
export class Collected {
  readonly value: unknown;
  private readonly file: string;
  private readonly path: string;

  constructor(value: unknown, file: string, path = "") {
    this.value = value ?? null;
    this.file = file;
    this.path = path;
  }

  get exists(): boolean {
    return this.value !== null;
  }

  get(...keys: string[]): Collected {
    return keys.reduce<Collected>((outer, key) => {
      const map = outer.as("a map", isMap, {});
      const written = Object.hasOwn(map, key)
        ? key
        : Object.keys(map).find((other) => other.toLowerCase() === key.toLowerCase());
      return new Collected(own(map, written ?? key), this.file, `${outer.path}.${key}`);
    }, this);
  }

  /** As `get`, for what a verdict rests on and the collector always writes. Go's empty value would pass for an answer. */
  required(...keys: string[]): Collected {
    const found = this.get(...keys);
    const isEmpty = isContainer(found.value) ? Object.keys(found.value).length === 0 : (found.value ?? "") === "";
    if (isEmpty) throw found.damaged("is missing or empty");
    return found;
  }

  text(...keys: string[]): string {
    return this.get(...keys).as("text", (value) => typeof value === "string", "");
  }

  number(...keys: string[]): number {
    return toDouble(this.get(...keys).as("a number", isNumeric, 0));
  }

  boolean(...keys: string[]): boolean {
    return this.get(...keys).as("true or false", (value) => typeof value === "boolean", false);
  }

  list(...keys: string[]): Collected[] {
    const list = this.get(...keys);
    return list
      .as("a list", Array.isArray, [])
      .map((item, index) => new Collected(item, this.file, `${list.path}[${index}]`));
  }

  texts(...keys: string[]): string[] {
    return this.list(...keys).map((item) => item.text());
  }

  entries(...keys: string[]): [key: string, value: Collected][] {
    const map = this.get(...keys);
    const entries = Object.entries(map.as("a map", isMap, {}));
    return entries.map(([key, value]) => [key, new Collected(value, this.file, `${map.path}.${key}`)]);
  }

  /** A map of text: each entry's own, or that under some keys of it. */
  textsByKey(...keys: string[]): Record<string, string> {
    return Object.fromEntries(this.entries().map(([name, value]) => [name, value.text(...keys)]));
  }

  as<Value>(wanted: string, fits: (value: unknown) => value is Value, empty: Value): Value {
    if (fits(this.value)) return this.value;
    if (this.value === null) return empty;
    const error = this.damaged(worded`should be ${wanted}, but is ${describe(this.value)}`);
    throw withoutSecrets(error, () => new Previewer());
  }

  damaged(problem: Message): KwhenError {
    const hint = "the file is damaged, or another collector wrote it; collect it again";
    return new KwhenError("bad-data", worded`${this.file}: \`${this.path || "."}\` ${problem}`, { hint });
  }
}
