// Fills V8's code cache with the functions that typical runs of the built command compile.
//
// The cache is one file, as opening two for each chunk slows a short run. It has the length of an index, the index, and
// then each chunk's code with what V8 made of it. An entry is named by its chunk, or by a command and its chunk.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import v8 from "node:v8";
import { create } from "tar";
import makeLauncher from "./launcher.cjs";

const CACHE_FILE = `dist/cli/${process.version}-${process.arch}.cache`;

/** These also get entries with only their own functions, which are read sooner. */
const COMMANDS_APART = ["eval", "analyze", "validate"];

const example = (name) => `examples/first-check/${name}`;

const typicalRuns = (archive) => [
  ["eval", "'- a: b' | fromYaml | all(.a | matches('b')) and 1 + 1 == 2"],
  ["eval", "resources('Node') | count(.spec.unschedulable == true)", "--from", example("bundle")],
  ["eval", ".spec.replicas > 1", "examples/expressions/deployment.yaml"],
  ["analyze", example("preflight.yaml"), "--from", example("bundle")],
  ["analyze", example("preflight.yaml"), "--from", archive],
  ["lint", example("preflight.yaml")],
  ["validate", "examples/crd-validation/crd.yaml", "examples/crd-validation/queue.yaml"],
  ["validate", "scripts/typical-crd.yaml"],
];

function writeCache(entries) {
  const [index, parts] = [{}, []];
  let start = 0;
  for (const [name, { code, cachedData }] of entries) {
    parts.push(Buffer.concat([Buffer.from(code), cachedData]));
    index[name] = [start, Buffer.byteLength(code), parts.at(-1).length];
    start += parts.at(-1).length;
  }
  const head = Buffer.from(`....${JSON.stringify(index)}`);
  head.writeUInt32LE(head.length - 4);
  fs.writeFileSync(CACHE_FILE, Buffer.concat([head, ...parts]));
}

/** Runs in the command's own process. */
function runAndRecord(launcherWith, to) {
  const scripts = [];
  process.on("exit", () => {
    const entries = scripts.map(([name, code, script]) => [name, { code, cachedData: script.createCachedData() }]);
    process.getBuiltinModule("fs").writeFileSync(to, process.getBuiltinModule("v8").serialize(entries));
  });
  launcherWith((...loaded) => scripts.push(loaded))("dist", "main.js");
}

/** Each run starts from what those before it left, and adds to it. */
function entriesAfter(runs, scratch) {
  let entries = new Map();
  const recorded = path.join(scratch, "recorded");
  const input = `(${runAndRecord})(${makeLauncher}, ${JSON.stringify(recorded)})`;
  for (const run of runs) {
    writeCache(entries);
    execFileSync(process.execPath, ["--input-type=commonjs", "-", ...run], { input });
    entries = new Map([...entries, ...v8.deserialize(fs.readFileSync(recorded))]);
  }
  return entries;
}

export function buildCodeCache() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-build-"));
  const archive = path.join(scratch, "bundle.tar.gz");
  create({ sync: true, gzip: true, file: archive, cwd: example("") }, ["bundle"]);
  const runs = typicalRuns(archive);
  const entries = entriesAfter(runs, scratch);
  for (const command of COMMANDS_APART) {
    const own = runs.filter(([name]) => name === command);
    for (const [name, entry] of entriesAfter(own, scratch)) entries.set(`${command} ${name}`, entry);
  }
  writeCache(entries);
  fs.rmSync(scratch, { recursive: true });
}
