// How long an editor waits for `kwhen lsp` on a spec of 100 analyzers, and whether the server's memory grows.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Editor } from "../test/cli/lsp/editor.js";
import { CLI, measureProcesses, printRatios, scratchPath, write } from "./measure.js";
import { specOf } from "./spec.js";

const ROUNDS = 41;
const EDITS = 1000;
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

async function editAndLint() {
  editor.heard.length = 0;
  await type();
  assert((await editor.diagnostics("spec.yaml")).length >= 100);
}

async function complete() {
  const { items } = await editor.askAt("completion", "spec.yaml", ".spec.pau‸sed");
  assert(items.some(({ label }) => label === "replicas"));
}

const [waits, notes] = [measureProcesses({ "node -e 0": ["-e", "0"] }, 21), {}];

async function measure(name, work) {
  const [before, all] = [await usage(), []];
  while (all.length < ROUNDS) {
    const start = performance.now();
    await work();
    all.push(performance.now() - start);
  }
  waits[name] = all.sort((a, b) => a - b)[ROUNDS >> 1];
  notes[name] = `${(((await usage()).cpu - before.cpu) / ROUNDS).toFixed(0)} ms of CPU`;
}

await editor.open("spec.yaml", specOf(100).replace("< 2 and not", "< 1000 and not"));
await editor.diagnostics("spec.yaml");
await measure("an edit's diagnostics", editAndLint);
await measure("a completion", complete);
printRatios("The language server, on 100 analyzers", waits, notes);

const heaps = [(await usage(true)).heap];
for (let done = 1; done <= EDITS; done++) {
  await editAndLint();
  if (done % 10 === 0) await complete();
  if (done % (EDITS / 4) === 0) heaps.push((await usage(true)).heap);
}
console.log(
  `  its heap over ${EDITS.toLocaleString("en-US")} edits: ${heaps.map((heap) => heap.toFixed(1)).join(", ")} MiB`,
);
child.kill();
