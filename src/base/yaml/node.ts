import { KwhenError } from "../diagnostics/error.js";
import { reserve, VALUE_BYTES } from "../diagnostics/heap.js";
import { DEFAULT_LIMITS } from "../diagnostics/limits.js";
import { spanText, type Edit, type Source, type Span } from "../diagnostics/source.js";
import type { Hint } from "../diagnostics/suggest.js";
import { isContainer, isMap, own } from "../values/data.js";
import { perObject } from "../values/memo.js";
import { YamlFile, type YamlText } from "./file.js";
import type { Loaded } from "./load.js";
import type { Place, PlacedEntry } from "./places.js";
import { WrittenScalar } from "./written-scalar.js";

export type PathSegment = string | number;

const NO_FILE = new YamlFile({ source: { name: "", text: "" }, text: "", limits: DEFAULT_LIMITS }, false);

/** A span that is looked for only when one of its offsets is read. */
function lazySpan(source: Source, find: () => Place): Span {
  let place: Place | undefined;
  return {
    source,
    get start() {
      return (place ??= find()).start;
    },
    get end() {
      return (place ??= find()).end;
    },
  };
}

/** For each key, the entry that gave it its value: the last one that was written or that `<<` merged in. */
const entriesByKey = perObject((place: Place): Map<string, PlacedEntry> => {
  const mergedBy = ({ key, place }: PlacedEntry): PlacedEntry[] =>
    (key === "<<" ? (place?.items?.toReversed() ?? [place]) : []).flatMap((map) =>
      map ? [...entriesByKey(map).values()] : [],
    );
  return new Map(place.entries?.flatMap((entry) => [...mergedBy(entry), entry]).map((entry) => [entry.key, entry]));
});

const findEntry = (place: Place | undefined, key: string): PlacedEntry | undefined =>
  place?.entries && entriesByKey(place).get(key);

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
    reserve(VALUE_BYTES);
    this.file = file;
    this.value = value;
    this.key = key;
    this.parent = parent;
  }

  static documentsOf(written: YamlText, { documents, hasDuplicateKeys }: Loaded): YamlNode[] {
    const file = new YamlFile(written, hasDuplicateKeys);
    return documents.map((value, index) => new YamlNode(file, value, index));
  }

  /** Plain data that is in no file. Its spans are at the start of an empty source. */
  static of(value: unknown): YamlNode {
    return new YamlNode(NO_FILE, value, 0);
  }

  get source(): Source {
    return this.file.written.source;
  }

  /** From the document's root. */
  get path(): PathSegment[] {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  /** The node at a path below this one. It need not be there. */
  get(...path: PathSegment[]): YamlNode {
    return path.length === 1 ? this.child(path[0]!) : path.reduce<YamlNode>((node, key) => node.child(key), this);
  }

  private child(key: PathSegment): YamlNode {
    const { value } = this;
    const item = Array.isArray(value) && typeof key === "number" ? value[key] : undefined;
    return new YamlNode(this.file, isMap(value) ? own(value, String(key)) : item, key, this);
  }

  /** A list's items; none for anything else. */
  items(): YamlNode[] {
    return Array.isArray(this.value) ? this.value.map((item, index) => new YamlNode(this.file, item, index, this)) : [];
  }

  /** A map's values, each with its `key`; none for anything else. */
  fields(): YamlNode[] {
    const { value } = this;
    return isMap(value) ? Object.keys(value).map((key) => new YamlNode(this.file, value[key], key, this)) : [];
  }

  private get entry(): PlacedEntry | undefined {
    return findEntry(this.parent?.place, String(this.key));
  }

  /** Kept, because a node without a place asks each of its parents, which would each start from the root. */
  private get place(): Place | undefined {
    return (this.found ??= { place: this.findPlace() }).place;
  }

  private findPlace(): Place | undefined {
    if (!this.parent) return this.file.placeOf(this.key as number);
    const items = this.parent.place?.items;
    return items && typeof this.key === "number" ? items[this.key] : this.entry?.place;
  }

  private spanOf({ start, end }: Place): Span {
    return { source: this.source, start, end };
  }

  private get nearestPlace(): Place {
    return this.place ?? this.entry?.keyPlace ?? this.parent?.nearestKeyPlace ?? { start: 0, end: 0 };
  }

  private get nearestKeyPlace(): Place {
    return this.entry?.keyPlace ?? this.nearestPlace;
  }

  /** Where the value is. One that is not written falls back to its key, and then to the key above. */
  get span(): Span {
    return lazySpan(this.source, () => this.nearestPlace);
  }

  /** Where the key is, or the value if there is no key. */
  get keySpan(): Span {
    return lazySpan(this.source, () => this.nearestKeyPlace);
  }

  /** A scalar as text, the way it was written: an unquoted `1.30` is not "1.3", nor `yes` "true". */
  get spelling(): string {
    const { value } = this;
    if (typeof value === "string" || value == null) return value ?? "";
    if (isContainer(value)) return Array.isArray(value) ? "[...]" : "{...}";
    const usual = String(value);
    const written = this.file.mayRespell(usual) && this.place && spanText(this.span);
    return written && /^[\w.+-]+$/.test(written) ? written : usual;
  }

  /** A map's entries in the order and spelling of the file, where `1.30:` and `1.3:` are two keys. */
  writtenEntries(): { readonly key: Span; readonly value: Span | undefined }[] {
    return (this.place?.entries ?? []).map(({ keyPlace, place }) => ({
      key: this.spanOf(keyPlace),
      value: place && this.spanOf(place),
    }));
  }

  /** A scalar's spelling as a source of its own, whose spans and edits lead back into the file. */
  asSource(): Source {
    const text = this.spelling;
    let written: WrittenScalar | undefined;
    const scalar = (): WrittenScalar | undefined =>
      (written ??=
        this.place && !isContainer(this.value) ? new WrittenScalar(this.file.written, this.place, text) : undefined);
    const origin = (start: number, end: number): Span => {
      const offsets = scalar()?.offsets;
      if (!offsets) return this.span;
      const at = (offset: number): number => offsets[Math.min(offset, text.length)]!;
      return this.spanOf({ start: at(start), end: at(Math.max(start, end)) });
    };
    const outerEdit = (edit: Edit): Edit | undefined =>
      scalar()?.edit(String(this.key), typeof this.value === "string", edit);
    return { name: this.source.name, text, origin, outerEdit };
  }

  /** Each key at or below this node that its map has twice. The node is the one that won. */
  duplicateKeys(): YamlNode[] {
    if (!this.file.mayHaveDuplicateKeys) return [];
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
