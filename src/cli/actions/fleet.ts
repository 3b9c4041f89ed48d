import { once } from "node:events";
import { availableParallelism } from "node:os";
import { diagnostic, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { groupDigits, listSome } from "../../base/diagnostics/wording.js";
import { lazy } from "../../base/values/memo.js";
import { formatStoredRun } from "../../report/fleet-data.js";
import { reportFleet, type FleetFormat } from "../../report/fleet.js";
import { findBundles } from "../../sources/node/bundles.js";
import { mergeShards, type StorableRun } from "../../tools/troubleshoot/fleet/merge.js";
import type { FleetRun, SourceResults } from "../../tools/troubleshoot/fleet/result.js";
import { describeShard, shareOf, WHOLE_FLEET, type Shard } from "../../tools/troubleshoot/fleet/shard.js";
import { countsAs, type Status } from "../../tools/troubleshoot/result.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { exitStatusOf, type FailingFlags } from "../failing.js";
import { analyzerFor, headingOf, readFleetInputs, type FleetInputOptions } from "../fleet/inputs.js";
import { analyzeInWorkers } from "../fleet/pool.js";
import { findStoredFiles, requireOutsideSources, resume, type Analyze } from "../fleet/stored-files.js";
import { startProgress, type Progress } from "../progress.js";
import { paintFor, print, printDiagnostic, printNote } from "../terminal.js";

interface Options extends FleetInputOptions, FailingFlags {
  readonly output: FleetFormat | "jsonl";
  readonly sources?: string[];
  readonly jobs?: number;
  readonly shard?: string;
  readonly resume?: string;
  readonly merge?: string[];
  readonly exitZero?: boolean;
}

const BAR_WIDTH = 30;

function progressBar(done: number, all: number): string {
  const bar = "#".repeat(Math.floor((done / all) * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
  return `[${bar}] ${groupDigits(done)} of ${groupDigits(all)} sources`;
}

function parseShard(written: string | undefined): Shard {
  if (written === undefined) return WHOLE_FLEET;
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(written) ?? [];
  if (count) return { index: Number(index), count: Number(count) };
  throw new KwhenError("usage", `\`--shard ${written}\` names no shard`, { hint: "write it like `--shard 0/3`" });
}

function findSources(paths: readonly string[], limits: Limits): { readonly name: string }[] {
  const hidden: string[] = [];
  const sources = findBundles(paths, { limits, onHidden: (name) => hidden.push(name) });
  if (hidden.length > 0)
    printDiagnostic(diagnostic("info", "hidden-source", `left out as hidden: ${listSome(hidden, 5)}`));
  return sources;
}

async function startRun(specs: readonly string[], options: Options, progress: Progress): Promise<StorableRun> {
  if (specs.length === 0 || !options.sources) {
    throw new KwhenError("usage", specs.length === 0 ? "there is no spec to run" : "there is nothing to analyze", {
      hint: "name the specs first, and then the bundles: `kwhen fleet spec.yaml --sources bundles/`",
    });
  }
  const shard = parseShard(options.shard);
  if (options.resume !== undefined) requireOutsideSources(options.resume, options.sources);
  const inputs = await readFleetInputs(specs, options);
  await analyzerFor(inputs).prepare();
  const sources = findSources(options.sources, options.limits);
  const namesIn = (part: Shard): string[] => shareOf(sources, part).map(({ name }) => name);
  const share = namesIn(shard);
  if (share.length === 0) printDiagnostic(diagnostic("info", "empty-shard", `${describeShard(shard)} has no source`));

  const analyze: Analyze = async function* (names) {
    const noted = new Set<string>();
    let done = share.length - names.length;
    for await (const { results, notes } of analyzeInWorkers(names, inputs, options.jobs ?? availableParallelism())) {
      for (const note of notes.filter((one) => !noted.has(one))) {
        progress.clear();
        printNote(note);
        noted.add(note);
      }
      yield results;
      if (process.stderr.isTTY) progress.update(progressBar(++done, share.length));
    }
  };
  const heading = lazy(() => headingOf(inputs, namesIn(WHOLE_FLEET), shard));
  return {
    heading,
    hasBaseline: inputs.baseline !== undefined,
    sources: options.resume === undefined ? analyze(share) : await resume(options.resume, heading(), share, analyze),
  };
}

async function startMerge(specs: readonly string[], { merge = [], failOn, limits }: Options): Promise<StorableRun> {
  if (specs.length > 0) {
    throw new KwhenError("usage", "--merge runs no spec", { hint: "name only the stored shards, after `--merge`" });
  }
  const merged = await mergeShards(await findStoredFiles(merge, limits));
  if (!failOn || !merged.hasBaseline) return merged;
  throw new KwhenError("usage", "--fail-on does not apply to shards that were run with --baseline", {
    hint: "leave it out: any change gives exit status 3",
  });
}

/** Passes the sources on, and sets the exit status after the last. */
async function* settingExitStatus(fleet: FleetRun, options: Options): AsyncGenerator<SourceResults> {
  const found = new Set<Status>();
  for await (const source of fleet.sources) {
    if (source.error || source.changes?.length) found.add("error");
    if (!fleet.hasBaseline) for (const status of source.results.flatMap(countsAs)) found.add(status);
    yield source;
  }
  process.exitCode = options.exitZero ? EXIT.ok : exitStatusOf(found, options);
}

export async function run(specs: string[], options: Options): Promise<ExitStatus> {
  const { stdout } = process;
  const progress = startProgress();
  const started = options.merge ? await startMerge(specs, options) : await startRun(specs, options, progress);
  const fleet = { ...started, sources: settingExitStatus(started, options) };
  const { output } = options;
  const report = output === "jsonl" ? formatStoredRun(fleet) : reportFleet(fleet, output, paintFor(stdout));
  // A run that a closed pipe cuts short has not passed.
  process.exitCode = EXIT.no;
  try {
    for await (const lines of report) {
      if (stdout.isTTY) progress.clear();
      print(lines);
      if (stdout.writableNeedDrain) await once(stdout, "drain");
    }
  } finally {
    progress.clear();
  }
  return process.exitCode as ExitStatus;
}
