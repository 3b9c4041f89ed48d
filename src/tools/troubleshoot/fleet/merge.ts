// Joins the stored shards of one run.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { counted, listSome } from "../../../base/diagnostics/wording.js";
import { groupBy } from "../../../base/values/group-by.js";
import { compareText } from "../../../base/values/text.js";
import type { FleetRun, SourceResults } from "./result.js";
import { describeShard, WHOLE_FLEET } from "./shard.js";
import { FINGERPRINTS, inspect, storedSources, type Contents, type Heading, type StoredFile } from "./stored.js";

/** A run with what its stored form starts with. */
export interface StorableRun extends FleetRun {
  heading(): Heading;
}

type Started = Contents & { readonly heading: Heading };

const MOST_MISSING_NAMED = 20;

const namesOf = (shards: readonly Contents[]): string => shards.map(({ file }) => file.name).join(", ");
const describe = ({ file, heading }: Contents): string =>
  heading ? `${file.name} (${describeShard(heading.shard)})` : file.name;

/** What two runs were not made from alike, as in "other specs and values". Undefined if they were. */
export function describeOtherInputs(a: Heading, b: Heading): string | undefined {
  const others = FINGERPRINTS.filter((key) => a[key] !== b[key]);
  return others.length > 0 ? `other ${others.join(" and ")}` : undefined;
}

function findStrangers(shards: readonly Started[]): string[] {
  const runs = groupBy(shards, ({ heading }) =>
    [...FINGERPRINTS.map((key) => heading[key]), heading.shard.count].join(),
  );
  const [usual = [], ...others] = [...runs.values()].sort((a, b) => b.length - a.length);
  return others.map((run) => {
    const inputs = describeOtherInputs(run[0]!.heading, usual[0]!.heading);
    const how = inputs ? `from ${inputs}` : "with another number of shards";
    const [these, those] = [run, usual].map((some) => some.map(describe).join(", "));
    return `${these} ${run.length > 1 ? "were" : "was"} made ${how} than ${those}`;
  });
}

function findMissingAndRepeated(shards: readonly Started[]): string[] {
  const { count = 0 } = shards[0]?.heading.shard ?? {};
  const byIndex = groupBy(shards, ({ heading }) => heading.shard.index);
  const missing = [...Array(count).keys()].flatMap((index) =>
    byIndex.has(index) ? [] : describeShard({ index, count }),
  );
  const problems = [...byIndex]
    .filter(([, same]) => same.length > 1)
    .map(([index, same]) => `${describeShard({ index, count })} is repeated, in ${namesOf(same)}`);
  if (missing.length === 0) return problems;
  const verb = missing.length > 1 ? "are" : "is";
  return [`${listSome(missing, MOST_MISSING_NAMED)} ${verb} missing from ${namesOf(shards)}`, ...problems];
}

function requireOneRun(all: readonly Contents[]): Heading {
  const shards = all.filter((contents): contents is Started => contents.heading !== undefined);
  const strangers = findStrangers(shards);
  const problems = [
    ...(strangers.length > 0 ? strangers : findMissingAndRepeated(shards)),
    ...all.filter(({ isFinished }) => !isFinished).map((contents) => `${describe(contents)} is unfinished`),
  ];
  if (problems.length > 0 || !shards[0]) {
    throw new KwhenError("stored-run", problems.join("\n") || "there is no shard to merge", {
      hint: "give each shard of one run once; `--resume FILE` with a shard's own command completes its file",
    });
  }
  const { heading } = shards[0];
  const names = shards.flatMap((shard) => shard.names);
  if (names.length === heading.sourceCount && new Set(names).size === names.length) return heading;
  const wanted = counted(heading.sourceCount, "source");
  throw new KwhenError("stored-run", `the lines of ${namesOf(shards)} are not one for each of the run's ${wanted}`, {
    hint: "a file was edited: run its shard again",
  });
}

/** Each file is in the order of the names already, so one source at a time is in memory. */
async function* inOrder(shards: readonly Contents[]): AsyncGenerator<SourceResults> {
  const turns = shards.flatMap((contents) => {
    const reader = storedSources(contents);
    return contents.names.map((name) => ({ name, reader, isLast: name === contents.names.at(-1) }));
  });
  for (const { reader, isLast } of turns.sort((a, b) => compareText(a.name, b.name))) {
    yield (await reader.next()).value;
    if (isLast) await reader.return(undefined);
  }
}

/** The run that one machine would have made. Every file is checked before the first source is given. */
export async function mergeShards(files: readonly StoredFile[]): Promise<StorableRun> {
  const shards: Contents[] = [];
  for (const file of files) shards.push(await inspect(file));
  const heading = { ...requireOneRun(shards), shard: WHOLE_FLEET };
  return { hasBaseline: heading.hasBaseline, heading: () => heading, sources: inOrder(shards) };
}
