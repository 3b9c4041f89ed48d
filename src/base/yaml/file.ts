import { attempt, KwhenError } from "../diagnostics/error.js";
import type { Limits } from "../diagnostics/limits.js";
import type { Source } from "../diagnostics/source.js";
import { placesIn } from "./edited-places.js";
import { loadYaml } from "./load.js";
import type { Place } from "./places.js";
import { resolvePlainScalar } from "./scalars.js";

export interface YamlText {
  readonly source: Source;
  /** What the parsers are given: the source with stand-ins and repairs, at the same offsets. */
  readonly text: string;
  readonly limits: Limits;
  readonly textKeys?: ReadonlySet<string> | undefined;
}

/** Every unquoted number and boolean is among its matches. */
const LAST_WORD = /(?<![\w.+-])[\w.+-]+(?=[ \t]*(?:[,\]}#]|$))/gm;

/** How a file was written. Each fact is worked out once, when it is first asked for. */
export class YamlFile {
  readonly written: YamlText;
  private places: readonly (Place | undefined)[] | undefined;
  private respelled: ReadonlySet<string> | undefined;
  private duplicates: boolean | undefined;

  constructor(written: YamlText, hasDuplicateKeys: boolean | undefined) {
    this.written = written;
    this.duplicates = hasDuplicateKeys;
  }

  placeOf(document: number): Place | undefined {
    return (this.places ??= this.written.text ? placesIn(this.written.text) : [])[document];
  }

  /** Whether a number or a boolean may be spelled in another way somewhere, as "1.3" is in `1.30`. */
  mayRespell(usual: string): boolean {
    const usualOf = (word: string): string => String(resolvePlainScalar(word));
    this.respelled ??= new Set(
      [...new Set(this.written.text.match(LAST_WORD))].filter((word) => usualOf(word) !== word).map(usualOf),
    );
    return this.respelled.has(usual);
  }

  get mayHaveDuplicateKeys(): boolean {
    if (this.duplicates === undefined) {
      const { source, limits, text } = this.written;
      const loaded = attempt(() => loadYaml(source, limits, text));
      this.duplicates = loaded instanceof KwhenError || loaded.hasDuplicateKeys === true;
    }
    return this.duplicates;
  }
}
