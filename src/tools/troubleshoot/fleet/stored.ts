// The stored form of a run: a first line that says what was run, a line for each source, and a last line.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { dig, isMap } from "../../../base/values/data.js";
import { compareText, utf8 } from "../../../base/values/text.js";
import { WORST_FIRST, type Status } from "../result.js";
import { type SourceResults } from "./result.js";
import { isShard, type Shard } from "./shard.js";

/** Users keep these files. A change that an earlier release would misread adds a format, and this one stays readable. */
const FORMAT = 1;

/** The parts of the first line that are fingerprints. */
export const FINGERPRINTS = ["specs", "values", "sources"] as const;

export interface Heading extends Readonly<Record<(typeof FINGERPRINTS)[number], string>> {
  /** Of all shards together. */
  readonly sourceCount: number;
  readonly shard: Shard;
  readonly hasBaseline: boolean;
}

export function firstLine({ specs, values, sources, sourceCount, shard, hasBaseline }: Heading): object {
  return { kwhen: "fleet", format: FORMAT, specs, values, sources, sourceCount, shard, hasBaseline };
}

export const lastLine = (sourceCount: number): object => ({ finished: sourceCount });

export interface StoredFile {
  readonly name: string;
  /** Its text from the start, in pieces of any length. */
  read(): Iterable<string> | AsyncIterable<string>;
}

/** What a file holds, without the results. */
export interface Contents {
  readonly file: StoredFile;
  /** Undefined if the file ends before its first line does. */
  readonly heading: Heading | undefined;
  readonly names: readonly string[];
  readonly isFinished: boolean;
  /** The bytes before the line break that follows the last whole line. */
  readonly wholeBytes: number;
  /** The start of a line at which the writing stopped. */
  readonly rest: string;
}

/** Each with its line break, which the last may lack. */
async function* linesOf(file: StoredFile): AsyncGenerator<string> {
  let rest = "";
  for await (const piece of file.read()) {
    const [first, ...others] = piece.split("\n");
    const lines = [rest + first, ...others];
    rest = lines.pop()!;
    for (const line of lines) yield `${line}\n`;
  }
  if (rest) yield rest;
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

const hasTexts = (value: unknown, ...keys: string[]): boolean =>
  keys.every((key) => typeof dig(value, key) === "string");
const mayHaveTexts = (value: unknown, ...keys: string[]): boolean =>
  keys.every((key) => dig(value, key) === undefined || hasTexts(value, key));
const isListOf = (value: unknown, test: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(test);
const isStatus = (value: unknown): boolean => WORST_FIRST.includes(value as Status);

const isAboutCheck = (value: unknown): boolean =>
  hasTexts(value, "check", "title", "message") && mayHaveTexts(value, "subject");
const isResult = (value: unknown): boolean => isAboutCheck(value) && isStatus(dig(value, "status"));
const isChange = (value: unknown): boolean =>
  isAboutCheck(value) &&
  hasTexts(value, "source") &&
  [dig(value, "before"), dig(value, "after")].every((side) => side === null || isStatus(side));

function isSource(value: unknown, { hasBaseline }: Heading): value is SourceResults {
  if (!isMap(value) || !hasTexts(value, "source") || !isListOf(value.results, isResult)) return false;
  const { error, changes } = value;
  if (error === undefined) return hasBaseline ? isListOf(changes, isChange) : changes === undefined;
  return changes === undefined && hasTexts(error, "message") && mayHaveTexts(error, "hint", "file");
}

export function notStored(name: string): KwhenError {
  return new KwhenError("stored-run", `${name} is not a stored run`, {
    hint: "name a file that `kwhen fleet` wrote with `-o jsonl` or `--resume`",
  });
}

function damaged(name: string, line: number): KwhenError {
  return new KwhenError("stored-run", `${name} is damaged at line ${line}`, {
    hint: "keep the lines before that one, and complete them with `--resume`",
  });
}

function readHeading(value: unknown, name: string): Heading {
  if (!isMap(value) || value.kwhen !== "fleet") throw notStored(name);
  const { format, shard, sourceCount, hasBaseline } = value;
  if (typeof format === "number" && format > FORMAT) {
    throw new KwhenError("stored-run", `${name} is in format ${format}, and this kwhen reads only format ${FORMAT}`, {
      hint: "a newer kwhen wrote it: upgrade this one",
    });
  }
  const hasCounts = isMap(shard) && isShard(shard as unknown as Shard) && Number.isInteger(sourceCount);
  if (format === FORMAT && hasCounts && hasTexts(value, ...FINGERPRINTS) && typeof hasBaseline === "boolean") {
    return value as unknown as Heading;
  }
  throw damaged(name, 1);
}

/** Reads a file through. It may stop anywhere, as after a crash, but any other damage is an error. */
export async function inspect(file: StoredFile): Promise<Contents> {
  const names: string[] = [];
  let heading: Heading | undefined;
  let [isFinished, lineNumber, bytes, wholeBytes, rest] = [false, 0, 0, 0, ""];
  for await (const line of linesOf(file)) {
    const [value, hasBreak] = [parseLine(line), line.endsWith("\n")];
    lineNumber++;
    if (isFinished && !line.trim()) continue;
    if (isFinished) throw damaged(file.name, lineNumber);
    if (value === undefined && !hasBreak) {
      rest = line;
      break;
    }
    if (!heading) heading = readHeading(value, file.name);
    else if (dig(value, "finished") === names.length) isFinished = true;
    else if (isSource(value, heading) && compareText(names.at(-1) ?? "", value.source) < 0) names.push(value.source);
    else throw damaged(file.name, lineNumber);
    bytes += utf8(line).length;
    wholeBytes = bytes - Number(hasBreak);
  }
  return { file, heading, names, isFinished, wholeBytes, rest };
}

/** Reads the file again, for the results that `inspect` found in it. */
export async function* storedSources({ file, heading, names }: Contents): AsyncGenerator<SourceResults> {
  if (!heading || names.length === 0) return;
  let index = -1;
  for await (const line of linesOf(file)) {
    if (index >= 0) {
      const value = parseLine(line);
      if (!isSource(value, heading) || value.source !== names[index]) break;
      yield value;
    }
    if (++index === names.length) return;
  }
  throw new KwhenError("stored-run", `${file.name} changed while it was being read`);
}
