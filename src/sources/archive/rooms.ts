// Which files the first pass through an archive keeps, in case a rule asks for them.
import { attempt } from "../../base/diagnostics/error.js";
import { pathMatcher } from "../glob.js";
import { splitPath } from "../store.js";
import { segmentsInside } from "../tree.js";
import { BLOCK } from "./tar.js";

const MEBIBYTE = 2 ** 20;
const ROOM_FOR_A_GLOB = 16 * MEBIBYTE;

interface Room {
  bytes: number;
}

/** Takes a file's share of a room, if there is that much. Even the smallest costs some memory. */
function fits(room: Room, size: number): boolean {
  const share = Math.max(size, BLOCK);
  if (share > room.bytes) return false;
  room.bytes -= share;
  return true;
}

/** Each glob that is expected has its own room, and so has each sort of other file, so that none crowds another out. */
export class Rooms {
  private readonly ofGlobs: readonly (Room & { matches(segments: readonly string[]): boolean })[];
  /** By the paths that expected links lead to. */
  private readonly ofTargets = new Map<string | undefined, Room>();
  private readonly small: Room = { bytes: 16 * MEBIBYTE };
  private readonly objects: Room = { bytes: 48 * MEBIBYTE };
  private readonly medium: Room = { bytes: 16 * MEBIBYTE };

  constructor(expectedGlobs: readonly string[]) {
    // A bad glob is the error of the rule that reads it.
    const matchers = [...new Set(expectedGlobs)].map((glob) => attempt(() => pathMatcher(segmentsInside(glob))));
    this.ofGlobs = matchers.flatMap((matches) =>
      typeof matches === "function" ? { bytes: ROOM_FOR_A_GLOB, matches } : [],
    );
  }

  /** A glob starts at the top or one folder down: the root is not known yet. */
  private expecting(segments: readonly string[]): Room | undefined {
    const below = segments.slice(1);
    return this.ofGlobs.find(({ matches }) => matches(segments) || matches(below));
  }

  noteLink(segments: readonly string[], target: string): void {
    const room = this.expecting(segments);
    if (room) this.ofTargets.set(splitPath(`${segments.join("/")}/../${target}`)?.join("/"), room);
  }

  /** Whether to keep a file. If so, it has taken its room. */
  take(segments: readonly string[], size: number): boolean {
    const path = segments.join("/");
    const expecting = this.ofTargets.get(path) ?? this.expecting(segments);
    if (expecting) return fits(expecting, size);
    return (
      (size <= MEBIBYTE / 8 && fits(this.small, size)) ||
      (path.includes("cluster-resources/") && /\.(?:json|yaml)$/.test(path) && fits(this.objects, size)) ||
      (size <= 4 * MEBIBYTE && fits(this.medium, size))
    );
  }
}
