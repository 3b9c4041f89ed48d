// The files of `--merge` and `--resume`.
import fs from "node:fs";
import path from "node:path";
import { KwhenError } from "../../base/diagnostics/error.js";
import { DEFAULT_LIMITS, type Limits } from "../../base/diagnostics/limits.js";
import { formatStoredLine } from "../../report/fleet-data.js";
import { decodeSource } from "../../sources/decode.js";
import { fileError, listFiles, readSources, readStream } from "../../sources/node/inputs.js";
import { describeOtherInputs } from "../../tools/troubleshoot/fleet/merge.js";
import type { SourceResults } from "../../tools/troubleshoot/fleet/result.js";
import { describeShard } from "../../tools/troubleshoot/fleet/shard.js";
import {
  firstLine,
  inspect,
  lastLine,
  notStored,
  storedSources,
  type Contents,
  type Heading,
  type StoredFile,
} from "../../tools/troubleshoot/fleet/stored.js";

function fileOnDisk(name: string): StoredFile {
  return {
    name,
    async *read() {
      try {
        yield* fs.createReadStream(name, "utf8");
      } catch (error) {
        throw fileError(error, name);
      }
    },
  };
}

/** A shell or an editor has saved a stored run with a byte order mark. */
async function isInOtherEncoding(name: string): Promise<boolean> {
  const start = await readStream(fs.createReadStream(name, { end: 3 }), name, DEFAULT_LIMITS);
  return !String(start).startsWith("{") && decodeSource(name, start).text.startsWith("{");
}

/** A pipe can be read only once, so its text is kept. So is that of a file which a shell has saved in its own encoding. */
async function fileOrPipe(name: string, limits: Limits): Promise<StoredFile> {
  if (name !== "-" && fs.statSync(name).isFile() && !(await isInOtherEncoding(name))) return fileOnDisk(name);
  const [piped] = await readSources([name], limits);
  return { name: piped!.name, read: () => [piped!.text] };
}

/** A folder stands for the `.jsonl` files below it, as a container without a shell has no globs. */
export async function findStoredFiles(paths: readonly string[], limits: Limits): Promise<StoredFile[]> {
  const names = paths.flatMap((name) => (name === "-" ? name : listFiles(name, /\.jsonl$/)));
  return Promise.all(names.map((name) => fileOrPipe(name, limits)));
}

function requireSameRun(
  { file, heading: stored, names, isFinished, rest }: Contents,
  heading: Heading,
  share: readonly string[],
): void {
  // Any other file without a line break is somebody's, and must not be written over.
  if (!stored && !formatStoredLine(firstLine(heading)).startsWith(rest)) throw notStored(file.name);
  if (!stored) return;
  const [inputs, shard] = [describeOtherInputs(stored, heading), describeShard(stored.shard)];
  const refuse = (problem: string): never => {
    throw new KwhenError("stored-run", `${file.name} ${problem}`, {
      hint: "resume it with the command that began it, or name a new file",
    });
  };
  if (inputs) refuse(`(${shard}) was made from ${inputs}`);
  if (shard !== describeShard(heading.shard)) refuse(`holds ${shard}, not ${describeShard(heading.shard)}`);
  const hasGap = names.some((name, index) => name !== share[index]) || (isFinished && names.length < share.length);
  if (hasGap) refuse(`(${shard}) lacks a source, or has one that is not its own`);
}

function writing<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw fileError(error, name, "write");
  }
}

/** The next run would take the file for a source, and so for another run's. Hidden ones are left out. */
export function requireOutsideSources(name: string, sources: readonly string[]): void {
  const holder = sources.find((folder) => {
    const below = path.relative(folder, name);
    return !path.isAbsolute(below) && !below.split(path.sep).some((part) => part.startsWith("."));
  });
  if (holder === undefined) return;
  throw new KwhenError("usage", `${name} would be among the sources in ${holder}, and could not be resumed`, {
    hint: "give `--resume` a file outside that folder",
  });
}

export type Analyze = (names: readonly string[]) => AsyncIterable<SourceResults>;

/** Checks the file, which it makes if need be. Then it gives what the file holds, and adds the rest of the share. */
export async function resume(
  name: string,
  heading: Heading,
  share: readonly string[],
  analyze: Analyze,
): Promise<AsyncIterable<SourceResults>> {
  const stats = writing(name, () => fs.statSync(name, { throwIfNoEntry: false }));
  if (stats && !stats.isFile()) throw notStored(name);
  if (stats && (await isInOtherEncoding(name))) {
    throw new KwhenError("stored-run", `${name} was saved with a byte order mark, so no line can be added to it`, {
      hint: "save it as UTF-8 without one",
    });
  }
  const contents = await inspect(stats ? fileOnDisk(name) : { name, read: () => [] });
  requireSameRun(contents, heading, share);
  if (contents.isFinished) return storedSources(contents);

  const descriptor = writing(name, () => fs.openSync(name, "a"));
  const append = (text: string): void => writing(name, () => fs.writeFileSync(descriptor, `${text}\n`));
  writing(name, () => fs.truncateSync(name, contents.wholeBytes));
  append(contents.heading ? "" : formatStoredLine(firstLine(heading)));

  async function* complete(): AsyncGenerator<SourceResults> {
    yield* storedSources(contents);
    for await (const source of analyze(share.slice(contents.names.length))) {
      append(formatStoredLine(source));
      yield source;
    }
    append(formatStoredLine(lastLine(share.length)));
    writing(name, () => fs.fsyncSync(descriptor));
    fs.closeSync(descriptor);
  }
  return complete();
}
