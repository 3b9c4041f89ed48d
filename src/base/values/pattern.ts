import { RE2JS, RE2JSException } from "re2js";
import { KwhenError } from "../diagnostics/error.js";
import { shorten, shown, worded } from "../diagnostics/wording.js";
import { perEvaluation, type Budget } from "./budget.js";
import { memoize } from "./memo.js";
import { toNativePattern, type NativePattern } from "./native-pattern.js";
import { meteredSearch, Pass, type Search } from "./pattern-meter.js";
import { checkPatternSize, wideRanges } from "./pattern-size.js";

/** The whole match, then each group. A group that took no part is undefined. */
export type Groups = readonly (string | undefined)[];

export interface Match {
  readonly start: number;
  readonly end: number;
  readonly groups: Groups;
}

/** Instructions in a pattern of weight 1. */
const INSTRUCTIONS_PER_WEIGHT = 32;
/** For the list of a match's groups. */
const MATCH_STEPS = 16;

/** What `RegExp` does in the time of a step. */
const COMPARISONS_PER_STEP = 256;
/** With loops, RE2 is the quicker past this many tries of one starting place. */
const MOST_TRIES = 1024;

/** Searches are charged as mere reading until at their worst they could have taken this much, and are then metered. */
const MOST_UNMETERED_STEPS = 2_000_000;

function goesUnmetered(steps: number, budget: Budget): boolean {
  const fits = budget.unmeteredSteps + steps <= MOST_UNMETERED_STEPS;
  if (fits) budget.unmeteredSteps += steps;
  return fits;
}

const hasMatch = (text: string, { program, run }: Search): boolean => run(() => program.test(text));

/** A user's regular expression: RE2, as in Go, in time linear in the text. */
export class Pattern {
  readonly source: string;
  readonly groupCount: number;
  /** From a group's name to its number. */
  readonly groupNames: ReadonlyMap<string, number>;
  /** The size of the compiled pattern, from 1 up. Compiling takes time in proportion. */
  readonly weight: number;
  private readonly program: RE2JS;
  private readonly native: NativePattern | undefined;
  /** As `a*b|a` does, it may read to the end of the text before it settles for a short match, and so for each match. */
  private readonly mayReadAhead: boolean;

  constructor(source: string) {
    this.source = source;
    this.program = compileProgram(source);
    this.groupCount = this.program.groupCount();
    this.groupNames = new Map(Object.entries(this.program.namedGroups()));
    this.native = toNativePattern(source);
    this.mayReadAhead = /[*+]|,\}/.test(source) && /\||\)[?*+{]/.test(source);
    this.weight = Math.ceil(this.program.programSize() / INSTRUCTIONS_PER_WEIGHT);
  }

  test(text: string, budget: Budget): boolean {
    return this.nativeFor(text, budget)?.test(text) ?? hasMatch(text, this.searchOf(text, budget, 1));
  }

  /** The groups of the first match. */
  match(text: string, budget: Budget): Groups | undefined {
    const expression = this.nativeFor(text, budget);
    if (expression) return expression.exec(text) ?? undefined;
    const search = this.searchOf(text, budget, 1);
    // Finding that there is a match is far quicker than finding where.
    return hasMatch(text, search) ? this.matchesIn(text, search, budget).next().value?.groups : undefined;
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

  matchAll(text: string, budget: Budget): Generator<Match, undefined> {
    return this.matchesIn(text, this.searchOf(text, budget, this.mayReadAhead ? text.length : 1), budget);
  }

  /** As in Go, an empty match that touches the one before it is skipped. */
  private *matchesIn(text: string, { program, run }: Search, budget: Budget): Generator<Match, undefined> {
    const matcher = program.matcher(text);
    const readGroups = (): Groups =>
      Array.from({ length: this.groupCount + 1 }, (_, group) => matcher.group(group) ?? undefined);
    let lastEnd = -1;
    for (let from = 0; from <= text.length && run(() => matcher.find(from));) {
      const [start, end] = [matcher.start(), matcher.end()];
      budget.charge(MATCH_STEPS + this.groupCount);
      if (end > lastEnd) {
        yield { start, end, groups: run(readGroups) };
      }
      if (this.mayReadAhead) budget.scanText((text.length - end) * this.weight);
      lastEnd = end;
      from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
    }
  }

  /** Pays for one search by `RegExp`, if that is the one to use. It cannot be metered. */
  private nativeFor(text: string, budget: Budget): RegExp | undefined {
    if (!this.native) return undefined;
    const { expression, comparisons, loops } = this.native;
    let tries = 1;
    for (let loop = 0; loop < loops; loop++) tries *= text.length + 1;
    if (tries > MOST_TRIES) return undefined;
    const mostSteps = Math.ceil((text.length * comparisons * tries) / COMPARISONS_PER_STEP);
    if (goesUnmetered(mostSteps, budget)) budget.scanText(text.length);
    else if (loops === 0) new Pass(text, budget).charge(mostSteps);
    else return undefined;
    return expression;
  }

  /** For so many passes over the text. At worst, each instruction takes a step at each character. */
  private searchOf(text: string, budget: Budget, passes: number): Search {
    const mostSteps = (text.length + 1) * passes * this.program.programSize() * (1 + (this.groupCount >> 3));
    if (!goesUnmetered(mostSteps, budget)) return meteredSearch(this.source, text, budget);
    budget.scanText(text.length);
    return { program: this.program, run: (work) => work() };
  }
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
  checkPatternSize(source);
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

const STEPS_PER_PATTERN = 500;
const STEPS_PER_CHARACTER = 100;
const STEPS_PER_WEIGHT = 6000;
const STEPS_PER_WIDE_RANGE = 100_000;

/** Each evaluation pays for compiling its own patterns, so that what earlier ones left in the cache changes no result. */
const patternsOf = perEvaluation((budget: Budget) =>
  memoize(REMEMBERED_PATTERNS, (source) => {
    budget.charge(STEPS_PER_PATTERN + source.length * STEPS_PER_CHARACTER + wideRanges(source) * STEPS_PER_WIDE_RANGE);
    const pattern = compilePattern(source);
    budget.charge(pattern.weight * STEPS_PER_WEIGHT);
    return pattern;
  }),
);

export const patternWithin = (source: string, budget: Budget): Pattern => patternsOf(budget)(source);
