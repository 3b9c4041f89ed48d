import { attempt, KwhenError } from "../diagnostics/error.js";
import type { Limits } from "../diagnostics/limits.js";
import { startOf, type Source } from "../diagnostics/source.js";
import { YamlNode } from "./node.js";

export interface ReadOptions {
  /** Under these keys an unquoted `{{ .name }}` is text. Anywhere else it is a problem. */
  readonly textKeys?: ReadonlySet<string> | undefined;
}

/** A part of the source that could not be read: a `value` is one scalar that was guessed, and `lines` were left out. */
export interface Gap {
  readonly start: number;
  readonly end: number;
  readonly kind: "value" | "lines";
}

export interface YamlReading {
  /** Without the empty ones. */
  readonly documents: YamlNode[];
  /** Each has a span in the source. */
  readonly problems: KwhenError[];
  /** In order. */
  readonly gaps: Gap[];
}

/** As much of a YAML or JSON file as can be read. It never throws. */
export function readYaml(source: Source, limits: Limits, { textKeys }: ReadOptions = {}): YamlReading {
  const documents = attempt(() => YamlNode.read(source, limits, textKeys));
  if (!(documents instanceof KwhenError)) return { documents, problems: [], gaps: [] };
  documents.span ??= startOf(source);
  return { documents: [], problems: [documents], gaps: [{ start: 0, end: source.text.length, kind: "lines" }] };
}
