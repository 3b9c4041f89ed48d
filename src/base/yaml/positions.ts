import type { Limits } from "../diagnostics/limits.js";
import type { Source } from "../diagnostics/source.js";
import { isContainer, isMap } from "../values/data.js";
import { offsetIn } from "./errors.js";
import { loadYaml } from "./load.js";
import { withoutStandIns } from "./stand-ins.js";

/** Where a value was written. */
export interface Place {
  readonly start: number;
  readonly end: number;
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

interface Parsed {
  readonly value: unknown;
  readonly place: Place;
  /** Where the parser stood when it began and ended the node. */
  readonly opened: number;
  readonly closed: number;
  /** Where its own text ends, which for an alias is not where its place does. Undefined if it has none. */
  readonly end: number | undefined;
}

/** Blanks, comments, anchors and tags, which come before a node's own text. */
const LEAD = /\s+|#.*|[&!][^\s,[\]{}]*/y;

function skipLead(text: string, from: number, to: number): number {
  let at = from;
  for (LEAD.lastIndex = at; at < to && LEAD.test(text);) at = LEAD.lastIndex;
  return Math.min(at, to);
}

function anchorAt(text: string, from: number, to: number): string | undefined {
  for (LEAD.lastIndex = from; LEAD.lastIndex < to;) {
    const piece = LEAD.exec(text)?.[0];
    if (!piece || piece.startsWith("&")) return piece?.slice(1);
  }
  return undefined;
}

function placeEntries(children: readonly Parsed[], text: string): PlacedEntry[] {
  const entries: PlacedEntry[] = [];
  for (let index = 0; index < children.length; index++) {
    const { value, place: keyPlace, closed } = children[index]!;
    const next = children[index + 1];
    const hasValue = next !== undefined && text[skipLead(text, closed, next.opened)] === ":";
    if (hasValue) index++;
    // The parser also tries for a key after the last entry, and finds nothing.
    if (keyPlace.start === keyPlace.end) continue;
    const place = hasValue && next.place.start < next.place.end ? next.place : undefined;
    entries.push({ key: withoutStandIns(String(value)), keyPlace, place });
  }
  return entries;
}

const lastEnd = (nodes: readonly Parsed[]): number | undefined => nodes.findLast(({ end }) => end !== undefined)?.end;

function placeItems(list: readonly unknown[], children: readonly Parsed[], text: string): (Place | undefined)[] {
  let next = 0;
  return list.map((item) => {
    if (next >= children.length) return undefined;
    if (Object.is(children[next]!.value, item)) return children[next++]!.place;
    // The map of `[key: value]` is no node to the parser, which reads only its key and its value.
    const [entry] = isMap(item) ? placeEntries(children.slice(next, next + 2), text) : [];
    if (!entry) return undefined;
    next += 2;
    return { start: entry.keyPlace.start, end: (entry.place ?? entry.keyPlace).end, entries: [entry] };
  });
}

/**
 * The place of each document that is not empty. It comes from a second run of the parser that read the values, so it
 * fits every file that they fit, and costs nothing until a position is asked for.
 */
export function findPlaces(source: Source, limits: Limits, text: string): Place[] {
  const anchored = new Map<unknown, Place>();
  const anchoredScalars = new Map<string, Place>();
  const open = [{ opened: 0, children: [] as Parsed[] }];

  const placeOf = (value: unknown, children: readonly Parsed[], opened: number, closed: number): Place => {
    // A value that the parser first tried as a key shows up inside itself.
    if (children.length === 1 && Object.is(children[0]!.value, value)) return children[0]!.place;
    const start = skipLead(text, opened, closed);

    const isBlock = isContainer(value) && !"[{*".includes(text[start]!);
    let end = isBlock ? (lastEnd(children) ?? closed) : closed;
    while (end > start && /\s/.test(text[end - 1] ?? " ")) end--;
    if (!isContainer(value)) {
      return (text[start] === "*" && anchoredScalars.get(text.slice(start + 1, end))) || { start, end };
    }
    const place = anchored.get(value) ?? {
      start,
      end,
      ...(Array.isArray(value)
        ? { items: placeItems(value, children, text) }
        : { entries: placeEntries(children, text) }),
    };
    anchored.set(value, place);
    return place;
  };

  loadYaml(source, limits, text, (event, state) => {
    const [position, result] = [offsetIn(text, state.position), state.result];
    if (event === "open") {
      open.push({ opened: position, children: [] });
      return;
    }
    const { opened, children } = open.pop()!;
    const place = placeOf(result, children, opened, position);
    const anchor = isContainer(result) ? undefined : anchorAt(text, opened, position);
    if (anchor) anchoredScalars.set(anchor, place);
    const end =
      place.start === place.end ? undefined : place.end <= opened ? (lastEnd(children) ?? position) : place.end;
    open.at(-1)!.children.push({ value: result, place, opened, closed: position, end });
  });
  return open[0]!.children.filter(({ value }) => value != null).map(({ place }) => place);
}

const BLANKS = /\s*/y;
const QUOTED_BLANKS = /(?:\s|\\[\snrtvf_LP])*/y;

/** For each character of a scalar's value, and for its end, the offset at which it was written. */
export function scalarOffsets(value: string, text: string, { start, end }: Place): number[] {
  const style = text[start]!;
  const blanks = style === '"' ? QUOTED_BLANKS : BLANKS;
  let at = `"'`.includes(style) ? start + 1 : "|>".includes(style) ? text.indexOf("\n", start) + 1 || end : start;
  const offsets: number[] = [];
  for (const character of value) {
    // Folding and indentation change the blanks, so only the other characters are lined up.
    const isBlank = /\s/.test(character);
    blanks.lastIndex = at;
    if (!isBlank && blanks.test(text)) at = blanks.lastIndex;
    for (let unit = 0; unit < character.length; unit++) offsets.push(Math.min(at, end));
    if (isBlank) continue;
    if (style === '"' && text[at] === "\\") at += { x: 4, u: 6, U: 10 }[text[at + 1]!] ?? 2;
    else at += style === "'" && character === "'" ? 2 : character.length;
  }
  return [...offsets, Math.min(at, end)];
}
