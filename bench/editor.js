// How long an editor waits for `kwhen lsp` on a large spec, and whether the server's memory grows.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Editor } from "../test/cli/lsp/editor.js";
import { CLI, measureProcesses, printRatios, scratchPath, write } from "./measure.js";
import { specOf } from "./spec.js";

/** `node bench/editor.js 100` makes a short run, and `node bench/editor.js 100 1000` one on ten times the analyzers. */
const [EDITS = 1000, ANALYZERS = 100] = process.argv.slice(2).map(Number);
assert(EDITS >= 20 && ANALYZERS >= 3, "The arguments are the number of edits, from 20 up, and of analyzers");
/** Answers each message with the CPU time so far, and the heap once its garbage is collected. */
const REPORTER = `process.on("message", (collects) => {
  if (collects) gc();
  const { user, system } = process.cpuUsage();
  process.send({ cpu: (user + system) / 1000, heap: process.memoryUsage().heapUsed / 2 ** 20 });
})`;

const args = ["--expose-gc", "--require", write("report.cjs", REPORTER), CLI, "lsp", "--stdio"];
const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit", "ipc"] });
const editor = await new Editor(child.stdout, child.stdin, scratchPath("")).start();

async function usage(collects = false) {
  child.send(collects);
  return (await once(child, "message"))[0];
}

let edits = 0;
const type = () => editor.replace("spec.yaml", `< ${1000 + edits} and not`, `< ${1000 + ++edits} and not`);

/** It is near the top, so that all the other analyzers move. */
function addOrRemoveLine() {
  const [without, withLine] = ["name: app-3\n", "name: app-3\n        namespace: shop\n"];
  const isThere = editor.text("spec.yaml").includes(withLine);
  return editor.replace("spec.yaml", isThere ? withLine : without, isThere ? without : withLine);
}

async function editAndLint(edit) {
  editor.heard.length = 0;
  await edit();
  assert((await editor.diagnostics("spec.yaml")).length >= ANALYZERS);
}

async function complete() {
  const { items } = await editor.askAt("completion", "spec.yaml", ".spec.pau‸sed");
  assert(items.some(({ label }) => label === "replicas"));
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const [waits, cpu] = [
  { "node -e 0": [], "an edit's diagnostics": [], "those of a line added or removed": [], "a completion": [] },
  {},
];

async function measure(name, work) {
  const [before, start] = [await usage(), performance.now()];
  await work();
  waits[name].push(performance.now() - start);
  (cpu[name] ??= []).push((await usage()).cpu - before.cpu);
}

await editor.open("spec.yaml", specOf(ANALYZERS).replace("< 2 and not", "< 1000 and not"));
await editor.diagnostics("spec.yaml");
const heaps = [];
for (let done = 1; done <= EDITS; done++) {
  await measure("an edit's diagnostics", () => editAndLint(type));
  if (done >= 20 && done % 5 === 0)
    await measure("those of a line added or removed", () => editAndLint(addOrRemoveLine));
  if (done % 10 === 0) await measure("a completion", complete);
  if (done % 20 === 0) waits["node -e 0"].push(measureProcesses({ node: ["-e", "0"] }, 1).node);
  if (done === 1 || done % Math.floor(EDITS / 4) === 0) heaps.push((await usage(true)).heap.toFixed(1));
}
child.kill();

// V8 has not optimized the code yet.
waits["diagnostics, in the first 20 edits"] = waits["an edit's diagnostics"].slice(0, 20);
const each = (table, work) => Object.fromEntries(Object.entries(table).map(([name, values]) => [name, work(values)]));
const notes = each(cpu, (values) => `${median(values).toFixed(0)} ms of CPU`);
printRatios(`The language server, on ${ANALYZERS} analyzers that each have a finding`, each(waits, median), notes);
console.log(`  its heap over ${EDITS.toLocaleString("en-US")} edits: ${heaps.join(", ")} MiB`);
