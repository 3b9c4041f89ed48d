import { RE2JS, RE2JSException } from "re2js";
import { KwhenError } from "../diagnostics/error.js";
import { shorten, shown, worded } from "../diagnostics/wording.js";
import type { Budget } from "./budget.js";
import { memoize, remembered } from "./memo.js";
import { toNativePattern, type NativePattern } from "./native-pattern.js";

/** The whole match, then each group. A group that took no part is undefined. */
export type Groups = readonly (string | undefined)[];

export interface Match {
  readonly start: number;
  readonly end: number;
  readonly groups: Groups;
}

/** Instructions of a pattern that one step of the budget pays for, on each stretch of text. */
const INSTRUCTIONS_PER_STEP = 32;
/** Finding the groups of a match is far slower than finding that there is one. */
const CAPTURE_STEPS = 32;

/** A loop can make `RegExp` try each stretch of the text, which on longer text costs far more than is charged. */
const LONGEST_FOR_LOOPS = 128;

/** A user's regular expression: RE2, as in Go, in time linear in the text. */
export class Pattern {
  readonly source: string;
  readonly groupCount: number;
  /** From a group's name to its number. */
  readonly groupNames: ReadonlyMap<string, number>;
  /** The size of the compiled pattern, from 1 up. Compiling and matching both take time in proportion. */
  readonly weight: number;
  private readonly program: RE2JS;
  private readonly native: NativePattern | undefined;
  private readonly longestForNative: number;
  /** As `a*b|a` does, it may read to the end of the text before it settles for a short match, and so for each match. */
  private readonly mayReadAhead: boolean;

  constructor(source: string) {
    this.source = source;
    this.program = compileProgram(source);
    this.groupCount = this.program.groupCount();
    this.groupNames = new Map(Object.entries(this.program.namedGroups()));
    this.native = toNativePattern(source);
    const longest = this.native?.longestText ?? -1;
    this.longestForNative = longest === Infinity ? longest : Math.min(longest, LONGEST_FOR_LOOPS);
    this.mayReadAhead = /[*+]|,\}/.test(source) && /\||\)[?*+{]/.test(source);
    this.weight = Math.ceil(this.program.programSize() / INSTRUCTIONS_PER_STEP);
  }

  test(text: string, budget: Budget): boolean {
    budget.scanText(text.length * this.weight);
    return text.length <= this.longestForNative ? this.native!.expression.test(text) : this.program.test(text);
  }

  /** The groups of the first match. */
  match(text: string, budget: Budget): Groups | undefined {
    const isShort = text.length <= this.longestForNative;
    if (!isShort && !this.test(text, budget)) return undefined;
    if (!this.native || text.length > this.native.longestText) return this.matchAll(text, budget).next().value?.groups;
    budget.charge(text.length >> (isShort ? 4 : 1));
    return this.native.expression.exec(text) ?? undefined;
  }

  /** The text of each match, up to `limit` of them. A negative limit is none. */
  findAll(text: string, limit: number, budget: Budget): string[] {
    const found: string[] = [];
    for (const { start, end } of this.matchAll(text, budget)) {
      if (found.length === limit) break;
      found.push(text.slice(start, end));
    }
    return found;
  }

  /** As in Go, an empty match that touches the one before it is skipped. */
  *matchAll(text: string, budget: Budget): Generator<Match, undefined> {
    budget.scanText(text.length * this.weight);
    const matcher = this.program.matcher(text);
    let lastEnd = -1;
    for (let from = 0; from <= text.length && matcher.find(from);) {
      const [start, end] = [matcher.start(), matcher.end()];
      budget.charge(CAPTURE_STEPS + this.groupCount + Math.floor((end - start) / 2));
      if (end > lastEnd) {
        const groups = Array.from({ length: this.groupCount + 1 }, (_, group) => matcher.group(group) ?? undefined);
        yield { start, end, groups };
      }
      if (this.mayReadAhead) budget.scanText((text.length - end) * this.weight);
      lastEnd = end;
      from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
    }
  }
}

const LONGEST_PATTERN = 64 * 2 ** 10;
const MOST_WIDE_RANGES = 200;

/** To ignore case, the compiler visits each character of a range, and one that ends beyond Latin-1 may hold 100,000. */
function wideRanges(source: string): number {
  return /\(\?[a-zA-Z]{0,3}i/.test(source) ? (source.match(/-(?:\\x\{|[^\0-\xff])/g)?.length ?? 0) : 0;
}

export class BadPattern extends KwhenError {
  /** It quotes the pattern, so logging the error must not print it. */
  readonly #reason: string;

  constructor(source: string, reason: string) {
    super("bad-pattern", worded`${shown(source)} is not a valid pattern: ${shown(source, reason)}`, {
      hint: /\(\?<?[=!]|\\[1-9]/.test(source)
        ? "patterns are RE2, as in Go, which has no lookaround and no backreferences"
        : "patterns are RE2, as in Go; put a backslash before a character to match it as it is",
    });
    this.#reason = reason;
  }

  /** In RE2's words. */
  get reason(): string {
    return this.#reason;
  }
}

function compileProgram(source: string): RE2JS {
  if (source.length > LONGEST_PATTERN) {
    throw new KwhenError("limit", `the pattern is longer than the limit of ${LONGEST_PATTERN} characters`);
  }
  if (wideRanges(source) > MOST_WIDE_RANGES) {
    const message = `the pattern ignores case in more ranges beyond Latin-1 than the limit of ${MOST_WIDE_RANGES}`;
    throw new KwhenError("limit", message, { hint: "use a class such as `\\pL` in their place" });
  }
  try {
    return RE2JS.compile(source);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new BadPattern(source, shorten(error.message.replace("error parsing regexp: ", ""), 200));
  }
}

/** While it matches, each may build up to 8 MB of states. */
const REMEMBERED_PATTERNS = 64;

export const compilePattern: (source: string) => Pattern = memoize(
  REMEMBERED_PATTERNS,
  (source) => new Pattern(source),
  ({ weight }) => Math.ceil(weight / 32),
);

const STEPS_PER_CHARACTER = 100;
const STEPS_PER_WEIGHT = 2000;
const STEPS_PER_WIDE_RANGE = 100_000;

const paidFor = new WeakMap<Budget, (source: string) => Pattern>();

/**
 * Each evaluation pays for compiling its own patterns, so that what earlier ones left in the cache changes no result.
 */
export function patternWithin(source: string, budget: Budget): Pattern {
  const patterns = remembered(paidFor, budget, () =>
    memoize(REMEMBERED_PATTERNS, (text) => {
      budget.charge(STEPS_PER_WEIGHT + text.length * STEPS_PER_CHARACTER + wideRanges(text) * STEPS_PER_WIDE_RANGE);
      const pattern = compilePattern(text);
      budget.charge(pattern.weight * STEPS_PER_WEIGHT);
      return pattern;
    }),
  );
  return patterns(source);
}
