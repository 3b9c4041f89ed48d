// Bounds the requests that have come and are not done with, as each keeps its body in memory.
import type { Limits } from "../../../base/diagnostics/limits.js";

export const LARGEST_LIGHT_BODY = 1_000_000;

const MOST_REQUESTS = 512;
/** Of the size that `requestSize` allows. */
const MOST_FULL_BODIES = 3;
/** Beyond those, so that large bodies leave room for the others. */
const BYTES_FOR_LIGHT_BODIES = 32_000_000;

/** One request's part of the backlog. */
export interface Reservation {
  /** False if there is no room for a body of this size. */
  growTo(size: number): boolean;
  release(): void;
}

export class Backlog {
  private readonly bytesForAnyBody: number;
  private requests = 0;
  private bytes = 0;

  constructor({ requestSize }: Limits) {
    this.bytesForAnyBody = MOST_FULL_BODIES * requestSize;
  }

  /** Undefined if there are too many requests. */
  reserve(): Reservation | undefined {
    if (this.requests >= MOST_REQUESTS) return undefined;
    this.requests++;
    let reserved = 0;
    return {
      growTo: (size) => {
        if (size <= reserved) return true;
        const room = this.bytesForAnyBody + (size <= LARGEST_LIGHT_BODY ? BYTES_FOR_LIGHT_BODIES : 0);
        if (this.bytes - reserved + size > room) return false;
        this.bytes += size - reserved;
        reserved = size;
        return true;
      },
      release: () => {
        this.requests--;
        this.bytes -= reserved;
      },
    };
  }
}
