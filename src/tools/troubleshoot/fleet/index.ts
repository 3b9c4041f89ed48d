// `kwhen fleet` as library calls, in one thread and with all results in memory.
import { KwhenError, toFinding, type Finding } from "../../../base/diagnostics/error.js";
import { toSources, type Source } from "../../../base/diagnostics/source.js";
import { FleetAnalyzer, type FleetSettings, type FleetSource } from "./analyzer.js";
import { mergeShards } from "./merge.js";
import type { FleetRun, SourceResults } from "./result.js";
import { shareOf, WHOLE_FLEET, type Shard } from "./shard.js";
import { summarizeFleet, type FleetSummary } from "./summary.js";

type Texts = string | readonly (string | Source)[];

export interface FleetOptions extends FleetSettings {
  /** The specs to compare with. */
  readonly baseline?: Texts | undefined;
  readonly shard?: Shard | undefined;
}

export interface Fleet extends FleetRun, FleetSummary {
  readonly sources: readonly SourceResults[];
}

async function toFleet(run: FleetRun): Promise<Fleet> {
  const sources: SourceResults[] = [];
  for await (const source of run.sources) sources.push(source);
  const whole = { hasBaseline: run.hasBaseline, sources };
  return { ...whole, ...(await summarizeFleet(whole)) };
}

/** Runs Troubleshoot specs on each source. Only specs that cannot be used, or no source at all, make it throw. */
export async function analyzeFleet(
  specs: Texts,
  sources: readonly FleetSource[],
  { baseline, shard = WHOLE_FLEET, ...settings }: FleetOptions = {},
): Promise<Fleet & { readonly notes: readonly Finding[] }> {
  if (sources.length === 0) throw new KwhenError("nothing-to-check", "there is no source to analyze");
  const hasBaseline = baseline !== undefined;
  const before = hasBaseline ? toSources(baseline, "(baseline)") : undefined;
  const analyzer = new FleetAnalyzer(toSources(specs, "(spec)"), before, settings);
  await analyzer.prepare();
  const analyzed: SourceResults[] = [];
  const findings = new Map<string, Finding>();
  for (const source of shareOf(sources, shard)) {
    const { results, notes } = await analyzer.analyze(source);
    analyzed.push(results);
    for (const finding of notes.map(toFinding)) findings.set(JSON.stringify(finding), finding);
  }
  return { ...(await toFleet({ hasBaseline, sources: analyzed })), notes: [...findings.values()] };
}

/** Joins the texts that `kwhen fleet -o jsonl` wrote, one for each shard. */
export async function mergeFleet(shards: Texts): Promise<Fleet> {
  const files = toSources(shards, "(shard)").map(({ name, text }) => ({ name, read: () => [text] }));
  return toFleet(await mergeShards(files));
}
