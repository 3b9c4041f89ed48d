import { KwhenError } from "../diagnostics/error.js";
import { DEFAULT_LIMITS, type Limits } from "../diagnostics/limits.js";
import { spanText, type Source, type Span } from "../diagnostics/source.js";
import type { Hint } from "../diagnostics/suggest.js";
import { isMap, own } from "../values/data.js";
import { parseDocuments } from "./parse.js";
import { findPlaces, scalarOffsets, type Place, type PlacedEntry } from "./positions.js";
import { withStandIns } from "./stand-ins.js";

export type PathSegment = string | number;

interface YamlFile {
  readonly source: Source;
  readonly hasDuplicateKeys: boolean;
  readonly places: () => readonly Place[];
}

const NO_FILE: YamlFile = { source: { name: "", text: "" }, hasDuplicateKeys: false, places: () => [] };

const entryIndexes = new WeakMap<Place, Map<string, PlacedEntry>>();

/** The entry that gave a key its value: the last one written, or else one that `<<` merged in. */
function findEntry(place: Place | undefined, key: string): PlacedEntry | undefined {
  if (!place?.entries) return undefined;
  let index = entryIndexes.get(place);
  if (!index) entryIndexes.set(place, (index = new Map(place.entries.map((entry) => [entry.key, entry]))));
  if (index.has(key)) return index.get(key);
  const merged = index.get("<<")?.place;
  for (const other of merged?.items ?? [merged]) {
    const entry = findEntry(other, key);
    if (entry) return entry;
  }
  return undefined;
}

/** A value in a user's file, which can say where it was written. Positions are worked out only when asked for. */
export class YamlNode {
  /** Undefined for a key or an index that is not there. */
  readonly value: unknown;
  readonly parent: YamlNode | undefined;
  /** Its key or index in the parent; for a whole document, its index in the file. */
  readonly key: PathSegment;
  private readonly file: YamlFile;
  private found: { readonly place: Place | undefined } | undefined;

  private constructor(file: YamlFile, value: unknown, key: PathSegment, parent?: YamlNode) {
    this.file = file;
    this.value = value;
    this.key = key;
    this.parent = parent;
  }

  /** The documents of a YAML or JSON file, without the empty ones. */
  static read(source: Source, limits: Limits = DEFAULT_LIMITS, textKeys?: ReadonlySet<string>): YamlNode[] {
    const { documents, hasDuplicateKeys } = parseDocuments(source, limits, textKeys);
    let places: Place[] | undefined;
    const file = {
      source,
      hasDuplicateKeys,
      places: () => (places ??= findPlaces(source, limits, withStandIns(source.text, textKeys))),
    };
    return documents.map((value, index) => new YamlNode(file, value, index));
  }

  /** Plain data that is in no file. Its spans are at the start of an empty source. */
  static of(value: unknown): YamlNode {
    return new YamlNode(NO_FILE, value, 0);
  }

  get source(): Source {
    return this.file.source;
  }

  /** From the document's root. */
  get path(): PathSegment[] {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  /** The node at a path below this one. It need not be there. */
  get(...path: PathSegment[]): YamlNode {
    return path.reduce<YamlNode>((node, key) => {
      const { value } = node;
      const item = Array.isArray(value) && typeof key === "number" ? value[key] : undefined;
      return new YamlNode(this.file, isMap(value) ? own(value, String(key)) : item, key, node);
    }, this);
  }

  /** A list's items; none for anything else. */
  items(): YamlNode[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.get(index)) : [];
  }

  /** A map's values, each with its `key`; none for anything else. */
  fields(): YamlNode[] {
    return isMap(this.value) ? Object.keys(this.value).map((key) => this.get(key)) : [];
  }

  private get entry(): PlacedEntry | undefined {
    return findEntry(this.parent?.place, String(this.key));
  }

  /** Kept, because a node without a place asks each of its parents, which would each start from the root. */
  private get place(): Place | undefined {
    return (this.found ??= { place: this.findPlace() }).place;
  }

  private findPlace(): Place | undefined {
    if (!this.parent) return this.file.places()[this.key as number];
    const outer = this.parent.place;
    return outer?.items ? outer.items[this.key as number] : findEntry(outer, String(this.key))?.place;
  }

  private spanOf({ start, end }: Place): Span {
    return { source: this.source, start, end };
  }

  /** Where the value is. One that is not written falls back to its key, and then to the key above. */
  get span(): Span {
    const place = this.place ?? this.entry?.keyPlace;
    return place ? this.spanOf(place) : (this.parent?.keySpan ?? this.spanOf({ start: 0, end: 0 }));
  }

  /** Where the key is, or the value if there is no key. */
  get keySpan(): Span {
    const { entry } = this;
    return entry ? this.spanOf(entry.keyPlace) : this.span;
  }

  /** A scalar as text, the way it was written: an unquoted `1.30` is not "1.3", nor `yes` "true". */
  get spelling(): string {
    const { value } = this;
    if (typeof value === "string" || value == null) return value ?? "";
    const written = this.place && spanText(this.span);
    return written && /^[\w.+-]+$/.test(written) ? written : String(value);
  }

  /** A map's entries in the order and spelling of the file, where `1.30:` and `1.3:` are two keys. */
  writtenEntries(): { readonly key: Span; readonly value: Span | undefined }[] {
    return (this.place?.entries ?? []).map(({ keyPlace, place }) => ({
      key: this.spanOf(keyPlace),
      value: place && this.spanOf(place),
    }));
  }

  /** A scalar's spelling as a source of its own, whose spans lead back into the file. */
  asSource(): Source {
    const text = this.spelling;
    let offsets: number[] | undefined;
    const origin = (start: number, end: number): Span => {
      const { place } = this;
      if (!place) return this.span;
      offsets ??= scalarOffsets(text, this.source.text, place);
      const from = offsets[Math.min(start, text.length)]!;
      const to = end <= start ? from : end >= text.length ? offsets.at(-1)! : offsets[end - 1]! + 1;
      return this.spanOf({ start: from, end: Math.max(from, to) });
    };
    return { name: this.source.name, text, origin };
  }

  /** Each key at or below this node that its map has twice. The node is the one that won. */
  duplicateKeys(): YamlNode[] {
    if (!this.file.hasDuplicateKeys) return [];
    const found: YamlNode[] = [];
    const visit = (node: YamlNode, place: Place | undefined): void => {
      place?.items?.forEach((item, index) => visit(node.get(index), item));
      const seen = new Set<string>();
      const repeated = new Set<string>();
      for (const { key } of place?.entries ?? []) (seen.has(key) ? repeated : seen).add(key);
      for (const key of seen) {
        if (key === "<<") continue;
        if (repeated.has(key)) found.push(node.get(key));
        visit(node.get(key), findEntry(place, key)?.place);
      }
    };
    visit(this, this.place);
    return found;
  }

  error(code: string, message: string, hint?: Hint): KwhenError {
    return new KwhenError(code, message, { span: this.span, hint });
  }
}
