// What compiling a pattern will cost, from its text.
import { KwhenError } from "../diagnostics/error.js";
import { reserve } from "../diagnostics/heap.js";
import { groupDigits } from "../diagnostics/wording.js";

const LONGEST_PATTERN = 64 * 2 ** 10;
const MOST_WIDE_RANGES = 200;
const MOST_PARTS = 200_000;
/** RE2 refuses more by itself, also where repeats are inside one another. */
const MOST_REPEATS = 1000;
const BYTES_PER_PART = 512;

export const mayIgnoreCase = (source: string): boolean => /\(\?[a-zA-Z]{0,3}i/.test(source);

/** To ignore case, the compiler visits each character of a range, and one that ends beyond Latin-1 may hold 100,000. */
export function wideRanges(source: string): number {
  return mayIgnoreCase(source) ? (source.match(/-(?:\\x\{|[^\0-\xff])/g)?.length ?? 0) : 0;
}

const PART = /\\Q(.*?)(?:\\E|$)|\\[pPx]\{\w*\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]?|\{(?:\d+,)?(\d+),?\}|./gs;

/** Its characters and classes, once `a{3}` is written out as `aaa`. */
function countParts(source: string): number {
  const outer: number[] = [];
  let [count, last] = [0, 0];
  for (const [part, quoted, repeats] of source.matchAll(PART)) {
    if (part === "(") outer.push(count);
    if (repeats) count += last * (Math.max(Number(repeats), 1) - 1);
    else if (part === ")") last = count - (outer.pop() ?? count);
    else [count, last] = [count + (quoted?.length ?? 1), 1];
  }
  return Math.min(count, source.length * MOST_REPEATS);
}

function tooLarge(what: string, limit: number, hint: string): KwhenError {
  return new KwhenError("limit", `the pattern ${what} than the limit of ${groupDigits(limit)}`, { hint });
}

/** Refuses one that would take seconds to compile. */
export function checkPatternSize(source: string): void {
  if (source.length > LONGEST_PATTERN) throw tooLarge("has more characters", LONGEST_PATTERN, "split it into several");
  if (wideRanges(source) > MOST_WIDE_RANGES) {
    const hint = "use a class such as `\\pL` in their place";
    throw tooLarge("ignores case in more ranges beyond Latin-1", MOST_WIDE_RANGES, hint);
  }
  const parts = source.includes("{") ? countParts(source) : source.length;
  if (parts > MOST_PARTS) throw tooLarge("repeats more characters", MOST_PARTS, "use `+` or `*` in place of a count");
  reserve(parts * BYTES_PER_PART);
}
