// Where values were written, from the syntax tree of the `yaml` package.
import { CST, Parser } from "yaml";
import { DEFAULT_LIMITS } from "../diagnostics/limits.js";
import { lex } from "./lexemes.js";
import { resolvePlainScalar } from "./scalars.js";
import { withApostrophes, withoutStandIns } from "./stand-ins.js";

/** Where a value was written. An alias has the place of its anchor. */
export interface Place {
  readonly start: number;
  readonly end: number;
  /** For a scalar: how far its map or list is indented. Undefined inside brackets. */
  readonly indent?: number | undefined;
  /** A list's items. One that is written as nothing has no place. */
  readonly items?: readonly (Place | undefined)[];
  /** A map's entries in the order written, equal keys included. */
  readonly entries?: readonly PlacedEntry[];
}

export interface PlacedEntry {
  readonly key: string;
  readonly keyPlace: Place;
  readonly place: Place | undefined;
}

type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;
type Tokens = readonly CST.SourceToken[] | undefined;

/** What has been placed of a collection. */
interface Contents {
  readonly items: (Place | undefined)[];
  readonly entries: PlacedEntry[];
  end: number;
}

const findToken = (tokens: Tokens, wanted: CST.TokenType): CST.SourceToken | undefined =>
  tokens?.find(({ type }) => type === wanted);

const isList = (token: Collection): boolean =>
  token.type === "flow-collection" ? token.start.source === "[" : token.type === "block-seq";

class PlaceFinder {
  readonly documents: (Place | undefined)[] = [];
  private readonly text: string;
  private readonly anchored = new Map<string, Place | undefined>();
  private readonly unfinished = new Map<Collection, Contents>();
  /** Of the text that was placed last, which for an alias is not the end of its place. */
  private lastEnd = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** A document that is null is left out, as it is among the values. */
  addDocument({ value, start }: CST.Document): void {
    const place = this.place(value, start, 0);
    if (value && !(value.type === "scalar" && resolvePlainScalar(value.source) === null)) this.documents.push(place);
  }

  /** Takes all items but the last out of a collection that is still being parsed. */
  takeFinishedItems(collection: Collection): void {
    this.unfinished.set(
      collection,
      this.placeItems(collection, collection.items.splice(0, collection.items.length - 1)),
    );
  }

  private placeItems(collection: Collection, items: readonly CST.CollectionItem[]): Contents {
    const contents = this.unfinished.get(collection) ?? { items: [], entries: [], end: collection.offset + 1 };
    const indent = collection.type === "flow-collection" ? undefined : collection.indent;
    for (const { start, key, sep, value } of items) {
      const dash = findToken(start, "seq-item-ind");
      // Not every item has content: the parser keeps blank lines and comments as items too.
      if (!dash && !key && !value) continue;
      if (dash) this.lastEnd = dash.offset + 1;
      if (isList(collection) && !findToken(sep, "map-value-ind"))
        contents.items.push(this.place(value ?? key, start, indent));
      else {
        const keyPlace = this.place(key, start, indent);
        const place = this.place(value, sep, indent);
        const entries = keyPlace ? [{ key: this.keyText(keyPlace, key!, start), keyPlace, place }] : [];
        if (isList(collection)) contents.items.push(keyPlace && { start: key!.offset, end: this.lastEnd, entries });
        else contents.entries.push(...entries);
      }
      contents.end = this.lastEnd;
    }
    return contents;
  }

  private keyText({ start, end }: Place, token: CST.Token, before: Tokens): string {
    const written = this.text.slice(start, end);
    const isPlain = !/^["'|>]/.test(written);
    if (isPlain && !findToken(before, "tag")) return withoutStandIns(String(resolvePlainScalar(written)));
    const scalar = token.type === "double-quoted-scalar" ? { ...token, source: withApostrophes(token.source) } : token;
    return withoutStandIns(CST.resolveAsScalar(scalar, false, () => {})?.value ?? written);
  }

  /** `before` are the tokens in front of the value, which may give it an anchor. */
  private place(token: CST.Token | null | undefined, before: Tokens, indent: number | undefined): Place | undefined {
    const place = token ? this.placeToken(token, indent) : undefined;
    const anchor = findToken(before, "anchor");
    if (anchor) this.anchored.set(anchor.source.slice(1), place);
    return place;
  }

  private placeToken(token: CST.Token, indent: number | undefined): Place | undefined {
    const start = token.offset;
    if ("items" in token) {
      const { items, entries, end } = this.placeItems(token, token.items);
      this.unfinished.delete(token);
      this.lastEnd = token.type === "flow-collection" && token.end[0] ? token.end[0].offset + 1 : end;
      return isList(token) ? { start, end: this.lastEnd, items } : { start, end: this.lastEnd, entries };
    }
    if (!("source" in token)) return undefined;
    const written = token.type === "block-scalar" ? CST.stringify(token) : token.source;
    this.lastEnd = start + written.trimEnd().length;
    return token.type === "alias" ? this.anchored.get(written.slice(1)) : { start, end: this.lastEnd, indent };
  }
}

/** The syntax tree is many times the size of the places, so it is never left to grow for longer than this. */
const LEXEMES_AT_ONCE = 1000;

/**
 * The parser recurses, and may nest what the other library reads as flat. From a deeper value on, nothing has a place of its own.
 */
const MOST_LEVELS = DEFAULT_LIMITS.documentDepth + 100;

/** The place of each document that is not empty, in a text whose values could be read. */
export function findPlaces(text: string): (Place | undefined)[] {
  const [parser, finder] = [new Parser(), new PlaceFinder(text)];
  const addDocuments = (tokens: Iterable<CST.Token>): void => {
    for (const token of tokens) if (token.type === "document") finder.addDocument(token);
  };
  let count = 0;
  // To Go, a carriage return is a line break by itself too.
  lex(text.replace(/\r(?!\n)/g, "\n"), (lexeme) => {
    if (parser.stack.length > MOST_LEVELS) return;
    addDocuments(parser.next(lexeme.text));
    // JSON objects may follow one another with no `---` between them.
    const root = parser.stack[1];
    if (lexeme.type === "flow-map-end" && root?.type === "flow-collection" && root.end.length > 0) {
      addDocuments(parser.end());
      addDocuments(parser.next(CST.DOCUMENT));
    }
    if (++count % LEXEMES_AT_ONCE > 0) return;
    for (const token of parser.stack) if ("items" in token) finder.takeFinishedItems(token);
  });
  addDocuments(parser.end());
  return finder.documents;
}

/** The first place in the file that passes a test. */
export function findPlace(
  places: readonly (Place | undefined)[],
  test: (place: Place, isKey: boolean) => boolean,
): Place | undefined {
  const seen = new Set<Place>();
  const search = (place: Place | undefined, isKey: boolean): Place | undefined => {
    if (!place || test(place, isKey)) return place;
    if (seen.has(place)) return undefined;
    seen.add(place);
    let found: Place | undefined;
    for (const item of place.items ?? []) found ??= search(item, isKey);
    for (const entry of place.entries ?? []) found ??= search(entry.keyPlace, true) ?? search(entry.place, false);
    return found;
  };
  return search({ start: 0, end: 0, items: places }, false);
}
