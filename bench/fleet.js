// `kwhen fleet` on copies of one archive. `node bench/fleet.js 100` takes 100 copies in place of 1,000.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { makeBundle, specOf } from "./bundle.js";
import { CLI, measureUsage, printRatios, scratchPath, times } from "./measure.js";

const PODS = 500;
const many = Number(process.argv[2] ?? 1000);
const few = Math.ceil(many / 10);

makeBundle("bundle", PODS);
execFileSync("tar", ["-czf", "bundle.tar.gz", "bundle"], { cwd: scratchPath("") });

const failOn = (when) => ({ outcomes: [{ fail: { when, message: "Something is wrong" } }] });
const spec = specOf("spec.json", [
  { nodeResources: failOn("min(memoryCapacity) < 8Gi") },
  { clusterPodStatuses: failOn("!= Healthy") },
  { clusterContainerStatuses: { restartCount: 1, ...failOn("== CrashLoopBackOff") } },
  { textAnalyze: { fileName: "logs/*.log", regex: "level=(error|fatal)", ...failOn("true") } },
]);

function measure(count, jobs) {
  const folder = scratchPath(`${count}-copies-for-${jobs}`);
  fs.mkdirSync(folder);
  times(count, (index) => fs.linkSync(scratchPath("bundle.tar.gz"), `${folder}/${index}.tar.gz`));
  // An unreadable source would be quick, and gives the same exit status as the pod that fails.
  const first = execFileSync(process.execPath, [CLI, "fleet", spec, "--sources", `${folder}/0.tar.gz`, "--exit-zero"]);
  if (!String(first).includes("1 source: 1 failed")) throw new Error(`The archive was not judged:\n${first}`);
  return measureUsage([CLI, "fleet", spec, "--sources", folder, "--jobs", String(jobs)]);
}

const [small, large, alone] = [measure(few, 2), measure(many, 2), measure(many, 1)];
const runs = {
  [`${few} sources, two jobs`]: small,
  [`${many} sources, two jobs`]: large,
  [`${many} sources, one job`]: alone,
};
const mapRuns = (take) => Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, take(run)]));
printRatios(
  `A fleet of archives with ${PODS} pods each`,
  mapRuns(({ milliseconds }) => milliseconds),
  mapRuns(({ mebibytes, cores }) => {
    return `${mebibytes} MiB (${(mebibytes / small.mebibytes).toFixed(2)}x), ${cores.toFixed(2)} cores busy`;
  }),
);
