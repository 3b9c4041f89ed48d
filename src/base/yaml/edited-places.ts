// An editor reads a file again after each key, and most keys only change one scalar and move what follows it.
import { remembered } from "../values/memo.js";
import { findPlace, findPlaces, type Place } from "./places.js";

type Places = readonly (Place | undefined)[];

export interface PlacedText {
  readonly text: string;
  readonly places: Places;
}

/** One line with nothing that could end it early, inside brackets or outside. */
const SIMPLE_SCALAR = /^(?:"[^"\\\r\n]*"|'[^'\r\n]*'|[\w.$(<=][^:#,[\]{}\t\r\n]*(?<!\s))$/;

/** The stretch of `before` that another text has replaced. */
function changedStretch(before: string, after: string): Place {
  const shorter = Math.min(before.length, after.length);
  let [start, kept] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + kept < shorter && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  return { start, end: before.length - kept };
}

function moved(places: Places, from: number, distance: number): Places {
  const offset = (at: number): number => (at < from ? at : at + distance);
  // An alias has the place of its anchor.
  const copies = new Map<Place, Place>();
  const copy = (place: Place): Place => {
    const [start, end] = [offset(place.start), offset(place.end)];
    if (place.items) return { start, end, items: place.items.map((item) => item && move(item)) };
    if (!place.entries) return { start, end, indent: place.indent };
    const entries = place.entries.map(({ key, keyPlace, place }) => ({
      key,
      keyPlace: move(keyPlace),
      place: place && move(place),
    }));
    return { start, end, entries };
  };
  const move = (place: Place): Place => (place.end < from ? place : remembered(copies, place, () => copy(place)));
  return places.map((place) => place && move(place));
}

/** Undefined unless the texts differ only in one simple value, after its first character. */
export function placesAfterEdit({ text: before, places }: PlacedText, after: string): Places | undefined {
  if (before === after) return places;
  const change = changedStretch(before, after);
  const holdsChange = ({ start, end }: Place): boolean => start < change.start && change.end <= end;
  const scalar = findPlace(places, (place) => holdsChange(place) && !place.items && !place.entries);
  // A document that becomes null is left out, and `...` at the start of a line ends one.
  if (!scalar || places.includes(scalar) || before[scalar.start - 1] !== " ") return undefined;
  const { start, end } = scalar;
  const distance = after.length - before.length;
  if (!SIMPLE_SCALAR.test(before.slice(start, end)) || !SIMPLE_SCALAR.test(after.slice(start, end + distance))) {
    return undefined;
  }
  return findPlace(places, (place, isKey) => isKey && holdsChange(place)) ? undefined : moved(places, end, distance);
}

/** A longer text is data rather than something that is being typed, and is not kept. */
const LONGEST_KEPT = 2 ** 20;

let latest: PlacedText | undefined;

/** As `findPlaces`, but quick for a small edit of the text that it was given last. */
export function placesIn(text: string): Places {
  const places = (latest && placesAfterEdit(latest, text)) ?? findPlaces(text);
  latest = text.length <= LONGEST_KEPT ? { text, places } : undefined;
  return places;
}
