import { KwhenError } from "../../base/diagnostics/error.js";
import type { Loader } from "../store.js";

/** Gives back a `KwhenError` in place of rejecting with it. */
export function settle<Value>(work: Promise<Value>): Promise<Value | KwhenError> {
  return work.catch((error: unknown) => {
    if (error instanceof KwhenError) return error;
    throw error;
  });
}

/** Words for people, which are its key too, or an object that has them and is its own key. */
type Wanted = string | { readonly what: string };

/** Lets synchronous rules read what has to be fetched. Each thing is fetched once, and a failure is kept too. */
export class Fetches implements Loader {
  misses = 0;
  private readonly outcomes = new Map<Wanted, unknown>();
  private readonly wanted = new Map<Wanted, () => Promise<unknown>>();
  private latestLoad: Promise<unknown> = Promise.resolve();

  /** What an earlier load gave, if it was asked for. */
  known<Value>(what: Wanted): Value | KwhenError | undefined {
    return this.outcomes.get(what) as Value | KwhenError | undefined;
  }

  /** Until it is loaded, this counts a miss and throws. */
  read<Value>(what: Wanted, fetch: () => Promise<Value>): Value | KwhenError {
    if (this.outcomes.has(what)) return this.known<Value>(what)!;
    this.wanted.set(what, fetch);
    this.misses++;
    throw new KwhenError(
      "not-loaded",
      `${typeof what === "string" ? what : what.what} must be loaded from the cluster first`,
      {
        hint: "read inside `withDocuments`",
      },
    );
  }

  async load(): Promise<void> {
    const wanted = [...this.wanted];
    this.wanted.clear();
    this.misses = 0;
    // A load that is under way may be fetching what this caller missed.
    const fetchAll = (): Promise<unknown> =>
      Promise.all(
        wanted.map(async ([what, fetch]) => this.outcomes.has(what) || this.outcomes.set(what, await settle(fetch()))),
      );
    await (this.latestLoad = this.latestLoad.then(fetchAll));
  }
}

/** The failure to read something, as rules and people see it. */
export function failureOf(what: string, cause: KwhenError): KwhenError {
  return new KwhenError("collection-failed", `${what} could not be collected: ${cause.message}`, { hint: cause.hint });
}
