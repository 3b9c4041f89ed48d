// A run by check. It keeps counts and a few names, and not the results.
import { groupBy } from "../../../base/values/group-by.js";
import { remembered } from "../../../base/values/memo.js";
import { WORST_FIRST, type Status } from "../result.js";
import { needsAttention, worstOf, type Change, type FleetError, type FleetResult, type FleetRun } from "./result.js";

/** How many sources have each status as their worst. */
export type Counts = Partial<Record<Status, number>>;

export interface CommonMessage {
  readonly status: Status;
  readonly message: string;
  /** Of the sources that got it. */
  count: number;
  /** The first few of them. */
  readonly sources: string[];
}

export interface CheckSummary {
  readonly check: string;
  readonly counts: Counts;
  /** Of the results that need attention: the worst status first, and then the commonest message. */
  readonly messages: readonly CommonMessage[];
}

export interface FleetSummary {
  readonly sourceCount: number;
  /** Of the sources that were read. */
  readonly counts: Counts;
  readonly checks: readonly CheckSummary[];
  readonly unreadable: readonly { readonly source: string; readonly error: FleetError }[];
  /** Undefined without a baseline. */
  readonly changes: readonly Change[] | undefined;
  /** The results that give no verdict on either side of a baseline, so that nothing is known of what changes. */
  readonly notCompared: number;
}

const MOST_SOURCES_NAMED = 5;

const isNoVerdict = (status: Status | null): boolean => status === "error" || status === "unchecked";

function countWorst(counts: Counts, results: readonly FleetResult[]): void {
  const worst = worstOf(results);
  if (worst) counts[worst] = (counts[worst] ?? 0) + 1;
}

function countMessages(messages: Map<string, CommonMessage>, results: readonly FleetResult[], source: string): void {
  for (const [key, [result]] of groupBy(results, ({ status, message }) => `${status} ${message}`)) {
    const { status, message } = result!;
    if (!needsAttention(status)) continue;
    const common = remembered(messages, key, () => ({ status, message, count: 0, sources: [] }));
    if (++common.count <= MOST_SOURCES_NAMED) common.sources.push(source);
  }
}

const worstAndCommonestFirst = (a: CommonMessage, b: CommonMessage): number =>
  WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status) || b.count - a.count;

export async function summarizeFleet({ sources, hasBaseline }: FleetRun): Promise<FleetSummary> {
  const tallies = new Map<string, { counts: Counts; messages: Map<string, CommonMessage> }>();
  const counts: Counts = {};
  const unreadable: FleetSummary["unreadable"][number][] = [];
  const changes: Change[] = [];
  let [sourceCount, notCompared] = [0, 0];
  for await (const { source, results, error, changes: own = [] } of sources) {
    sourceCount++;
    countWorst(counts, results);
    if (error) unreadable.push({ source, error });
    for (const change of own) changes.push(change);
    if (hasBaseline) {
      notCompared += results.filter(({ status }) => isNoVerdict(status)).length;
      notCompared -= own.filter(({ after }) => isNoVerdict(after)).length;
    }
    for (const [check, ofCheck] of groupBy(results, (result) => result.check)) {
      const tally = remembered(tallies, check, () => ({ counts: {}, messages: new Map() }));
      countWorst(tally.counts, ofCheck);
      countMessages(tally.messages, ofCheck, source);
    }
  }
  const checks = Array.from(tallies, ([check, tally]) => ({
    check,
    counts: tally.counts,
    messages: [...tally.messages.values()].sort(worstAndCommonestFirst),
  }));
  return { sourceCount, counts, checks, unreadable, changes: hasBaseline ? changes : undefined, notCompared };
}
