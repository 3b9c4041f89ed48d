import { attempt, KwhenError } from "../diagnostics/error.js";
import type { Limits } from "../diagnostics/limits.js";
import { startOf, type Source } from "../diagnostics/source.js";
import type { YamlText } from "./file.js";
import { loadYaml } from "./load.js";
import { YamlNode } from "./node.js";
import { loadDocuments } from "./parse.js";
import { repair, suspectGaps, type Gap } from "./repairs.js";
import { withStandIns } from "./stand-ins.js";

export type { Gap };

export interface ReadOptions {
  /** Under these keys an unquoted `{{ .name }}` is text. Anywhere else it is a problem. */
  readonly textKeys?: ReadonlySet<string> | undefined;
}

export interface YamlReading {
  /** Without the empty ones. */
  readonly documents: YamlNode[];
  /** In order. Each has a span in the source. */
  readonly problems: KwhenError[];
  /** Spellings that Kubernetes does not take, but that keep nothing from being read. In order. */
  readonly refusals: KwhenError[];
  /** In order, and apart. */
  readonly gaps: Gap[];
}

const MOST_REPAIRS = 20;
/** Each repair reads the text several times, so a long one gets fewer, and a longer one than this gets none. */
const REPAIRED_CHARACTERS = 2 ** 20;

/** The offset of the first error in the syntax. */
function readsUpTo({ source, limits }: YamlText, text: string): number {
  const loaded = attempt(() => loadYaml(source, limits, text));
  return loaded instanceof KwhenError ? (loaded.span?.start ?? 0) : Infinity;
}

/** The gap after whose repair the parser gets furthest, if that is past its end. */
function bestGap(written: YamlText, gaps: readonly Gap[]): Gap | undefined {
  let best: { gap: Gap; reached: number } | undefined;
  for (const gap of gaps) {
    const repaired = repair(written.text, gap);
    const reached = repaired === written.text ? 0 : readsUpTo(written, repaired);
    if (reached === Infinity) return gap;
    if (reached > (best?.reached ?? gap.end)) best = { gap, reached };
  }
  return best?.gap;
}

/** What to give up for an error at an offset, and where the slip is, which the parser may notice only lines later. */
function findSlip(written: YamlText, at: number): { gap: Gap; start: number } | undefined {
  const { near, around } = suspectGaps(written.text, at);
  const holdsError = ({ start, end }: Gap): boolean => start <= at && at <= end;
  // A value that JSON has no form for is good syntax, so the parser cannot tell which repair mends it.
  const isSyntax = readsUpTo(written, written.text) < Infinity;
  const gap = bestGap(written, isSyntax ? near : near.filter(holdsError));
  if (!gap) {
    const block = around.find((block) => bestGap(written, [block]));
    return block && { gap: block, start: at };
  }
  const isAtError = holdsError(gap) && (gap.kind === "value" || !written.text.slice(gap.start, at).includes("\n"));
  // The lines of a template's block are all mended at once by leaving out what is around them.
  const isAtAction = /^\s*\{\{/.test(written.text.slice(written.text.lastIndexOf("\n", at - 1) + 1, at + 2));
  return { gap, start: isAtError || isAtAction ? at : gap.start };
}

/** An alias whose anchor was left out is no slip of its own. */
function endsLostAlias(text: string, at: number, gaps: readonly Gap[]): boolean {
  const name = /\*([\w.-]+)$/.exec(text.slice(text.lastIndexOf("*", at), at))?.[1];
  return name !== undefined && gaps.some(({ start, end }) => text.slice(start, end).split(/\s/).includes(`&${name}`));
}

function withGap(gaps: readonly Gap[], gap: Gap): Gap[] {
  const touched = gaps.filter(({ start, end }) => start < gap.end && gap.start < end);
  const start = Math.min(gap.start, ...touched.map((other) => other.start));
  const end = Math.max(gap.end, ...touched.map((other) => other.end));
  const kind = touched.length > 0 ? "lines" : gap.kind;
  return [...gaps.filter((other) => !touched.includes(other)), { start, end, kind } as const].sort(
    (a, b) => a.start - b.start,
  );
}

const inOrder = (problems: KwhenError[]): KwhenError[] => problems.toSorted((a, b) => a.span!.start - b.span!.start);

/** As much of a YAML or JSON file as can be read. It never throws. */
export function readYaml(source: Source, limits: Limits, { textKeys }: ReadOptions = {}): YamlReading {
  const end = source.text.length;
  let repairsLeft = Math.min(MOST_REPAIRS, Math.floor(REPAIRED_CHARACTERS / end));
  const problems: KwhenError[] = [];
  let gaps: Gap[] = [];
  let text = withStandIns(source.text, textKeys);
  for (;;) {
    const written = { source, limits, textKeys, text };
    const result = attempt(() => loadDocuments(source, limits, written.text));
    if (!(result instanceof KwhenError)) {
      // A repair may be what is refused.
      const refusals = gaps.length > 0 ? [] : result.refusals;
      return { documents: YamlNode.documentsOf(written, result), problems: inOrder(problems), refusals, gaps };
    }
    const mayRepair = result.code === "yaml" && result.span && repairsLeft-- > 0;
    const { start } = (result.span ??= startOf(source));
    if (!mayRepair || !endsLostAlias(source.text, start, gaps)) problems.push(result);
    if (!mayRepair)
      return { documents: [], problems: inOrder(problems), refusals: [], gaps: [{ start: 0, end, kind: "lines" }] };
    // The last repair leaves out all that is left.
    const slip = repairsLeft > 0 ? findSlip(written, start) : undefined;
    if (slip && slip.start !== start) result.span = { source, start: slip.start, end: slip.start };
    const gap = slip?.gap ?? { start: text.lastIndexOf("\n", start - 1) + 1, end, kind: "lines" };
    gaps = withGap(gaps, gap);
    text = repair(text, gap);
  }
}
