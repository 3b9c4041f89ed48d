import { KwhenError } from "../../../base/diagnostics/error.js";
import { groupDigits } from "../../../base/diagnostics/wording.js";
import { hashText } from "../../../base/values/hash.js";
import { compareText } from "../../../base/values/text.js";

export interface Shard {
  /** From 0. */
  readonly index: number;
  readonly count: number;
}

export const WHOLE_FLEET: Shard = { index: 0, count: 1 };

/** As many as an Indexed Job can run at once. */
const MOST_SHARDS = 100_000;

export const describeShard = ({ index, count }: Shard): string => `shard ${index}/${count}`;

export const isShard = ({ index, count }: Shard): boolean =>
  Number.isInteger(index) && Number.isInteger(count) && index >= 0 && index < count && count <= MOST_SHARDS;

/** In the order of their names. A source's shard depends on its name alone, so no other source moves it. */
export function shareOf<Named extends { readonly name: string }>(sources: readonly Named[], shard: Shard): Named[] {
  if (!isShard(shard)) {
    throw new KwhenError("usage", `there is no ${describeShard(shard)}`, {
      hint: `shards count from 0, so three are 0/3, 1/3 and 2/3; there may be up to ${groupDigits(MOST_SHARDS)}`,
    });
  }
  return sources
    .filter(({ name }) => hashText(name) % shard.count === shard.index)
    .sort((a, b) => compareText(a.name, b.name));
}
