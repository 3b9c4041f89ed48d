import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folderWith, kwhen, startKwhen } from "../support/cli.js";
import { atLeast, bundleFiles } from "../tools/troubleshoot/fleet/support.js";
import { specOf } from "../tools/troubleshoot/support.js";

const NODES = "cluster-resources/nodes.json";
const RUN = ["fleet", "spec.yaml", "--sources", "all"];
const nameOf = (index) => `all/${String(index).padStart(2, "0")}`;

/** Every third source has one node, and the others two. */
function fleetOf(count, check = atLeast(2), more = {}) {
  const bundles = Array.from({ length: count }, (_, at) => [
    `${nameOf(at)}/${NODES}`,
    bundleFiles(...(at % 3 ? [2, 2] : [2]))[NODES],
  ]);
  return folderWith({ "spec.yaml": specOf([check]), ...Object.fromEntries(bundles), ...more });
}

const outcomesOf = ({ stdout }) =>
  JSON.parse(stdout).sources.map(({ results, error }) => error?.code ?? results[0].status);

test("any number of jobs, and shards that are merged, give the same bytes", () => {
  const cwd = fleetOf(70, atLeast(2, { filter: {} }), { "all/notes.txt": "", "shards/.keep": "" });
  const run = [...RUN, "--var", "password=hunter22", "-o", "jsonl"];
  const whole = kwhen([...run, "--jobs", "1"], { cwd });
  expect(whole).toMatchObject({ status: 3, stdout: expect.stringMatching(/^(?:.*\n){72}\{"finished":71\}\n$/) });
  expect(whole.stdout).not.toContain("hunter22");
  expect(whole.stderr.match(/"filter" is ignored/g)).toHaveLength(1);
  expect(kwhen([...run, "--jobs", "3"], { cwd })).toEqual(whole);
  for (const index of [0, 1]) {
    const shard = ["--shard", `${index}/2`, "--resume", `shards/${index}.jsonl`, "--exit-zero", "--jobs", "1"];
    expect(kwhen([...run, ...shard], { cwd }).status).toBe(0);
  }
  expect(kwhen(["fleet", "--merge", "shards", "-o", "jsonl"], { cwd })).toEqual({ ...whole, stderr: "" });
  const files = { "saved.jsonl": Buffer.from(`\ufeff${whole.stdout}\n`.replaceAll("\n", "\r\n"), "utf16le") };
  expect(kwhen(["fleet", "--merge", "saved.jsonl", "-o", "jsonl"], { files }).stdout).toBe(whole.stdout);
  fs.writeFileSync(path.join(cwd, "saved.jsonl"), files["saved.jsonl"]);
  expect(kwhen([...run, "--resume", "saved.jsonl"], { cwd }).stderr).toContain("saved with a byte order mark");
  expect(kwhen(["fleet", "--merge", "-", "-o", "jsonl"], { input: whole.stdout }).stdout).toBe(whole.stdout);
});

test.each([
  [[], 4],
  [["--fail-on", "warn"], 3],
  [["--allow-warnings"], 0],
  [["--baseline", "spec.yaml"], 0],
  [["--baseline", "spec.yaml", "--sources", "spec.yaml"], 3],
])("warnings with %j are exit %i", (more, status) => {
  expect(kwhen([...RUN, ...more], { cwd: fleetOf(1, atLeast(2, { verdict: "warn" })) }).status).toBe(status);
});

test.each([
  ["fleet --sources all spec.yaml", "there is no spec to run"],
  [`${RUN.join(" ")} --shard 3/3 --exit-zero`, "there is no shard 3/3"],
  [`${RUN.join(" ")} --shard /3`, "names no shard"],
  [`${RUN.join(" ")} --resume none/run.jsonl`, "cannot write none/run.jsonl"],
  [`${RUN.join(" ")} --resume ./all/run.jsonl`, "would be among the sources in all"],
  ["fleet --merge run.jsonl --shard 0/2", "cannot be used with"],
  ["fleet --merge all", "there is no shard to merge"],
])("%s is exit 2", (args, message) => {
  const stderr = expect.stringContaining(message);
  expect(kwhen(args.split(" "), { cwd: fleetOf(1) })).toEqual({ status: 2, stdout: "", stderr });
});

test("a baseline's report counts what has no verdict on either side", () => {
  const cwd = fleetOf(2, atLeast(2), { [`all/01/${NODES}`]: "[{", "old.yaml": specOf([atLeast(1)]) });
  expect(kwhen([...RUN, "--baseline", "old.yaml", "--jobs", "1"], { cwd }).stdout).toContain(
    "1 verdict changes, in 1 source; 1 result not compared",
  );
});

const FAULTS = `const fs = require("node:fs");
const { openSync } = fs;
fs.openSync = (file, ...rest) => {
  if (String(file).includes("all/00/")) process.exit(9);
  if (String(file).includes("all/02/")) throw new TypeError("a bug");
  while (String(file).includes("all/04/")) globalThis.kept = { next: globalThis.kept };
  return openSync(file, ...rest);
};`;

test("a source that ends its worker, or fills its heap, is that source's error", () => {
  const cwd = fleetOf(6, atLeast(2), { "faults.cjs": FAULTS });
  const env = { NODE_OPTIONS: "--max-old-space-size=24 --require ./faults.cjs" };
  const result = kwhen([...RUN, "--jobs", "1", "-o", "json"], { cwd, env });
  expect(outcomesOf(result)).toEqual(["worker", "pass", "worker", "fail", "out-of-memory", "pass"]);
  expect(result).toMatchObject({ status: 3, stderr: "" });
});

/** Its lines fill the pipe, so it cannot finish while nobody reads them. */
async function startHeldUp(cwd, ...more) {
  const running = startKwhen([...RUN, "-o", "jsonl", "--jobs", "2", ...more], cwd);
  let lines = 0;
  while (lines < 3) lines += (await once(running.child.stdout, "data"))[0].split("\n").length - 1;
  running.child.stdout.pause();
  return running;
}

const WORDY = { nodeResources: { outcomes: [{ pass: { message: "a".repeat(100_000) } }] } };

test.each(["SIGKILL", "SIGINT"])(
  "after %s, --resume completes the file and reads no finished source",
  async (signal) => {
    const cwd = fleetOf(30, WORDY);
    const whole = kwhen([...RUN, "-o", "jsonl", "--jobs", "1"], { cwd }).stdout;
    const { child, ended } = await startHeldUp(cwd, "--resume", "run.jsonl");
    child.kill(signal);
    await once(child, "exit");
    child.stdout.resume();
    expect(await ended).toMatchObject({ signal, stderr: "" });

    const stored = () => fs.readFileSync(path.join(cwd, "run.jsonl"), "utf8");
    const finished = stored().split("\n").length - 2;
    expect([finished > 1, finished < 30]).toEqual([true, true]);
    for (let at = 0; at < finished; at++) fs.writeFileSync(path.join(cwd, nameOf(at), NODES), "{");
    const resumed = kwhen([...RUN, "--resume", "run.jsonl"], { cwd });
    expect(resumed).toMatchObject({ status: 0, stdout: expect.stringContaining("30 sources: 30 passed") });
    expect(stored() === whole).toBe(true);
  },
);

test("a run that a closed pipe cuts short ends quietly, and has not passed", async () => {
  const { child, ended } = await startHeldUp(fleetOf(30, WORDY));
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 3, stderr: "" });
});
