// fixtures/format-1 is what users have on disk. Never write it anew: every release must read and resume it.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { headingOf } from "../../../../src/cli/fleet/inputs.js";
import { resume } from "../../../../src/cli/fleet/stored-files.js";
import { mergeFleet } from "../../../../src/index.js";
import { shareOf } from "../../../../src/tools/troubleshoot/fleet/shard.js";
import { folderWith } from "../../../support/cli.js";

const fixture = (name) => ({
  name,
  text: fs.readFileSync(path.join(import.meta.dirname, "fixtures/format-1", name), "utf8"),
});
const [ZERO, ONE] = ["0.jsonl", "1.jsonl"].map(fixture);
const linesOf = ({ text }) => text.split(/(?<=\n)/);
const edited = (file, from, to) => ({ name: "edited.jsonl", text: file.text.replace(from, to) });
const NAMES = ["acme", "cut.tar.gz", "globex", "initech", "umbrella"].map((name) => `bundles/${name}`);

test("format 1 is read", async () => {
  const { sources, counts, changes, unreadable } = await mergeFleet([ONE, { ...ZERO, text: ZERO.text.trimEnd() }]);
  expect(sources.map(({ source }) => source)).toEqual(NAMES);
  expect(counts).toEqual({ pass: 1, warn: 1, fail: 2 });
  expect(unreadable).toMatchObject([{ source: "bundles/cut.tar.gz", error: { code: "archive" } }]);
  const change = { check: "clusterVersion/Kubernetes", before: "pass", after: "fail" };
  expect(changes).toMatchObject(["bundles/acme", "bundles/umbrella"].map((source) => ({ source, ...change })));
});

test.each([
  ["a missing shard", [ZERO], "shard 1/2 is missing from 0.jsonl"],
  ["a repeated shard", [ZERO, ONE, { ...ONE, name: "copy" }], "shard 1/2 is repeated, in 1.jsonl, copy"],
  ["an unfinished shard", [ZERO, { ...ONE, text: ONE.text.slice(0, -5) }], "1.jsonl (shard 1/2) is unfinished"],
  ["an empty file", [ZERO, { ...ONE, text: "" }], "shard 1/2 is missing from 0.jsonl\n1.jsonl is unfinished"],
  ...["specs", "values", "sources"].map((key) => [
    `other ${key}`,
    [ZERO, edited(ONE, `"${key}":"`, `"${key}":"0`)],
    `edited.jsonl (shard 1/2) was made from other ${key} than 0.jsonl (shard 0/2)`,
  ]),
  [
    "another count",
    [ZERO, edited(ONE, '"count":2', '"count":3')],
    "(shard 1/3) was made with another number of shards",
  ],
  [
    "a newer format",
    [edited(ONE, /"format":1.*/, '"format":2}')],
    "is in format 2, and this kwhen reads only format 1",
  ],
  ["another file", [{ name: "out.json", text: '{\n"sources": []}\n' }], "out.json is not a stored run"],
  ["an unknown status", [ZERO, edited(ONE, '"status":"fail"', '"status":"fine"')], "edited.jsonl is damaged at line"],
  ["a lost line", [ZERO, edited(ONE, linesOf(ONE)[1], "")], "edited.jsonl is damaged at line"],
  ["two files in one", [{ name: "both", text: ZERO.text + ONE.text }], "both is damaged at line"],
  [
    "one shard under two numbers",
    [ONE, edited(ONE, '"index":1', '"index":0')],
    "not one for each of the run's 5 sources",
  ],
])("merging refuses %s", async (_, files, message) => {
  await expect(mergeFleet(files)).rejects.toThrow(message);
});

const SHARD = { index: 1, count: 2 };
const SHARE = shareOf(
  NAMES.map((name) => ({ name })),
  SHARD,
).map(({ name }) => name);
const [specs, baseline] = [[fixture("preflight.yaml")], [fixture("released.yaml")]];
const INPUTS = { specs, baseline, libraries: [], valueFiles: [], options: { var: ["least=3"] } };
const HEADING = headingOf(INPUTS, NAMES, SHARD);
const STORED = linesOf(ONE)
  .slice(1, -1)
  .map((line) => JSON.parse(line));

/** Gives the names of the sources that had to be read. */
async function complete(file, heading = HEADING) {
  const read = [];
  async function* analyze(names) {
    read.push(...names);
    yield* STORED.filter(({ source }) => names.includes(source));
  }
  const given = [];
  for await (const source of await resume(file, heading, SHARE, analyze)) given.push(source);
  expect(given).toEqual(STORED);
  return read;
}

test("a file that was cut anywhere is completed, from the first source that has no whole line", async () => {
  const file = path.join(folderWith(), "run.jsonl");
  expect(await complete(file)).toEqual(SHARE);
  const ends = Array.from(ONE.text.matchAll(/\n/g), ({ index }) => index);
  for (const length of [0, ...ends.flatMap((end) => [end - 9, end - 1, end, end + 1])]) {
    fs.writeFileSync(file, ONE.text.slice(0, length));
    expect(await complete(file)).toEqual(SHARE.filter((_, at) => ends[at + 1] > length));
    expect(fs.readFileSync(file, "utf8").trimEnd()).toBe(ONE.text.trimEnd());
  }
});

test("a cut inside a character loses no line before it", async () => {
  const lines = linesOf(ONE).map((line, at) => (at === 1 ? line.replace("{", '{"note":"déjà €",') : line));
  const file = path.join(folderWith({ run: Buffer.from(`${lines[0]}${lines[1]}{"source":"€`).subarray(0, -1) }), "run");
  const analyze = async function* () {
    yield* STORED.slice(1);
  };
  for await (const source of await resume(file, HEADING, SHARE, analyze)) expect(SHARE).toContain(source.source);
  expect(fs.readFileSync(file, "utf8")).toBe(lines.join(""));
});

const CUT = ONE.text.slice(0, -5);
const headingWith = (inputs, names = NAMES, shard = SHARD) => headingOf({ ...INPUTS, ...inputs }, names, shard);

test.each([
  ["other specs", CUT, () => headingWith({ specs: baseline }), "(shard 1/2) was made from other specs"],
  ["another choice", CUT, () => headingWith({ options: { ...INPUTS.options, skip: ["Nodes"] } }), "other specs"],
  ["other values", CUT, () => headingWith({ options: { var: ["least=4"] } }), "other values"],
  ["other sources", CUT, () => headingWith({}, NAMES.slice(1)), "other sources"],
  ["another shard", CUT, () => headingWith({}, NAMES, { index: 0, count: 2 }), "holds shard 1/2, not shard 0/2"],
  ["a gap", CUT.replace(linesOf(ONE)[1], ""), () => HEADING, "lacks a source"],
  ["damage in the middle", CUT.replace('{"source"', "{source"), () => HEADING, "is damaged at line 2"],
  ["somebody's notes", "call Zoë", () => HEADING, "is not a stored run"],
])("resuming refuses %s, and leaves the file as it was", async (_, text, heading, message) => {
  const file = path.join(folderWith({ run: text }), "run");
  await expect(complete(file, heading())).rejects.toThrow(message);
  expect(fs.readFileSync(file, "utf8")).toBe(text);
});
