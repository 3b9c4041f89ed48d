// A full heap ends the process, and no code can catch that. So work that fills it says so first, and is refused in time.
import { OutOfMemory } from "./error.js";

/** What only the platform knows. */
export interface Heap {
  /** Whether so many more bytes fit as it is now. */
  hasRoom(bytes: number): boolean;
  /** Collects the garbage, and says whether they fit then. */
  makeRoom(bytes: number): boolean;
  /** Drops what was parsed before, which is quick now, and slow in the middle of the next parse. */
  beforeLargeParse(characters: number): void;
  /** How to get a larger one. */
  readonly hint: string;
}

/** A thread has one heap, whatever the limits of the work in it. */
let heap: Heap | undefined;

/** Without this, as in a browser, nothing is refused. */
export function watchHeap(watched: Heap | undefined): void {
  heap = watched;
}

/** Asking takes microseconds, so small amounts add up to this first. */
const BYTES_BETWEEN_QUESTIONS = 2 ** 20;

let bytesSinceQuestion = 0;

/** For work that has a slower way to take less memory. */
export function hasRoom(bytes: number): boolean {
  return bytes < BYTES_BETWEEN_QUESTIONS || !heap || heap.hasRoom(bytes);
}

/** To be called before about so many bytes are taken. `name` is that of the file that is being read. */
export function reserve(bytes: number, name?: string): void {
  if ((bytesSinceQuestion += bytes) < BYTES_BETWEEN_QUESTIONS) return;
  bytesSinceQuestion = 0;
  if (!heap || heap.hasRoom(bytes) || heap.makeRoom(bytes)) return;
  throw new OutOfMemory(`there is not enough memory ${name ? `to read ${name}` : "for this work"}`, heap.hint);
}

export const beforeLargeParse = (characters: number): void => heap?.beforeLargeParse(characters);

/** What one list, map or short text takes, with its place in another. */
export const VALUE_BYTES = 64;

/** A list or a map grows by moving to a larger table, which takes this much for each entry that it has. */
const TABLE_BYTES = { list: 16, map: 144 };
const ENTRIES_BETWEEN_QUESTIONS = 2 ** 12;

/** For the next entry of a list or a map that has so many. */
export function reserveEntry(table: keyof typeof TABLE_BYTES, count: number, name?: string): void {
  reserve(VALUE_BYTES + (count % ENTRIES_BETWEEN_QUESTIONS === 0 ? count * TABLE_BYTES[table] : 0), name);
}

/** What a copy of a text takes. One character beyond Latin-1 makes all of them two bytes wide. */
export const bytesOf = (text: string): number => text.length * (/[^\0-\xff]/.test(text) ? 2 : 1);
