// The two ways in which the benchmarks measure. Rounds take turns, so that a busy moment falls on no one side.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const CLI = path.join(import.meta.dirname, "../dist/kwhen.js");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

export const scratchPath = (name) => path.join(scratch, name);

export function write(name, content) {
  fs.mkdirSync(path.dirname(scratchPath(name)), { recursive: true });
  fs.writeFileSync(scratchPath(name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return scratchPath(name);
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function inTurns(subjects, rounds, measure) {
  const names = Object.keys(subjects);
  const all = times(rounds, () => names.map((name) => measure(subjects[name], name)));
  return names.map((name, index) => [name, all.map((round) => round[index])]);
}

const SHORTEST_ROUND = 50;

/** For each function, the CPU milliseconds of one call, in its best round. */
export function measureCalls(functions, rounds = 7) {
  const repeats = {};
  const timeOf = (work, count) => {
    const start = process.cpuUsage();
    for (let done = 0; done < count; done++) work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  };
  for (const [name, work] of Object.entries(functions)) {
    for (repeats[name] = 1; timeOf(work, repeats[name]) < SHORTEST_ROUND;) repeats[name] *= 2;
  }
  const measured = inTurns(functions, rounds, (work, name) => timeOf(work, repeats[name]) / repeats[name]);
  return Object.fromEntries(measured.map(([name, values]) => [name, Math.min(...values)]));
}

const REPORTER = 'process.on("exit", () => require("fs").writeSync(3, JSON.stringify(process.resourceUsage())))';

function runNode(args, statuses = [0, 3]) {
  // Extra certificates slow every start of Node.
  const options = {
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    stdio: ["ignore", "ignore", "inherit", "pipe"],
  };
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, args, options);
  if (!statuses.includes(status)) throw new Error(`node ${args.join(" ")} exited with ${status}`);
  return { milliseconds: performance.now() - start, report: String(output[3]) };
}

/** For each list of arguments to `node`, the median of the milliseconds from its start to its end. */
export function measureProcesses(commands, rounds, statuses) {
  const measured = inTurns(commands, rounds, (args) => runNode(args, statuses).milliseconds);
  return Object.fromEntries(measured.map(([name, values]) => [name, values.sort((a, b) => a - b)[rounds >> 1]]));
}

/** Of one run: its time, its peak of memory, and how many cores it kept busy. */
export function measureUsage(args) {
  const { milliseconds, report } = runNode(["--require", write("report-usage.cjs", REPORTER), ...args]);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(report);
  const cores = (userCPUTime + systemCPUTime) / 1000 / milliseconds;
  return { milliseconds, mebibytes: Math.round(maxRSS / 1024), cores };
}

export const peakMebibytes = (args) => measureUsage(args).mebibytes;

/** Prints each time beside its multiple of the first. */
export function printRatios(title, milliseconds, notes = {}) {
  const [base] = Object.values(milliseconds);
  console.log(`\n${title}`);
  for (const [name, value] of Object.entries(milliseconds)) {
    const time = value < 1 ? `${(value * 1000).toFixed(1)} µs` : `${value.toFixed(0)} ms`;
    console.log(
      `  ${name.padEnd(40)}${time.padStart(10)}${(value / base).toFixed(2).padStart(9)}x  ${notes[name] ?? ""}`.trimEnd(),
    );
  }
}
