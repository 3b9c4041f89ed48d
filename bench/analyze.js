// `kwhen analyze` on large made-up bundles, against the floor of reading every file and parsing the JSON.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { FLOOR, makeBundle, specOf } from "./bundle.js";
import { CLI, measureProcesses, peakMebibytes, printRatios, scratchPath, write } from "./measure.js";

function pack(name) {
  execFileSync("tar", ["-czf", `${name}.tar.gz`, name], { cwd: scratchPath("") });
  return scratchPath(`${name}.tar.gz`);
}

const failOn = (when) => ({ outcomes: [{ fail: { when, message: "Something is wrong" } }] });
const nodeRule = { nodeResources: failOn("min(memoryCapacity) < 8Gi") };
const spec = specOf("spec.json", [
  nodeRule,
  { clusterPodStatuses: failOn("!= Healthy") },
  { clusterContainerStatuses: { restartCount: 1, ...failOn("== OOMKilled") } },
  ...["(?i)out of memory", "level=(error|fatal)"].map((regex) => ({
    textAnalyze: { fileName: "logs/*.log", regex, ...failOn("true") },
  })),
]);

const [small, large] = [makeBundle("small", 2000), makeBundle("large", 20_000)];
const analyze = (from, rules = spec) => [CLI, "analyze", rules, "--from", from];
const commands = {
  "the floor, 20,000 pods": ["-e", FLOOR, large],
  "a folder, 20,000 pods": analyze(large),
  "an archive, 20,000 pods": analyze(pack("large")),
  "a folder, 2,000 pods": analyze(small),
};
const memory = Object.fromEntries(Object.entries(commands).map(([name, args]) => [name, `${peakMebibytes(args)} MiB`]));
printRatios("Analyzing a bundle", measureProcesses(commands, 5), memory);

// A sparse file takes no room on disk, but all of its 2 GB go into the archive.
fs.truncateSync(write("small/logs/huge.txt", ""), 2e9);
console.log(
  `  One rule on an archive with a 2 GB log: ${peakMebibytes(analyze(pack("small"), specOf("one.json", [nodeRule])))} MiB`,
);
