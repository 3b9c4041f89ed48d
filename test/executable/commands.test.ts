import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../faults/commands.js";
import { CLI, folderWith, ROOT } from "../support/cli.js";
import { EXECUTABLE, listCommands, run, start } from "./support.js";

const RUNS = [...COMMANDS, { args: "playground --port 0" }, { args: "completion bash" }, { args: "help eval" }];

test("there is a run of each command", async () => {
  const tested = [...RUNS.map(({ args }) => args.split(" ")[0]), "licenses", "lsp"];
  expect(new Set(await listCommands())).toEqual(new Set(tested));
});

test.each(RUNS)("$args does what it does from dist/", async ({ args, input, files = () => ({}) }) => {
  const contents = await files();
  const words = args.split(" ").map((word) => word.replace(/^@/, "./"));
  async function runWith(program, ...before) {
    const cwd = folderWith(contents);
    const { child, ended } = start(program, [...before, ...words], { cwd, input });
    if (args.includes("--port 0")) child.stdout.once("data", () => child.kill("SIGINT"));
    const { status, stdout, stderr } = await ended;
    const withoutPortsAndTimes = (text) => text.replaceAll(cwd, "").replaceAll(/(?<=127\.0\.0\.1:)\d+|T[\d:.]+Z/g, "");
    return { status, stdout: withoutPortsAndTimes(stdout), stderr: withoutPortsAndTimes(stderr) };
  }
  const result = await runWith(EXECUTABLE);
  expect(result).toEqual(await runWith(process.execPath, CLI));
  expect([0, 3, 4]).toContain(result.status);
  expect(result.stdout).not.toBe("");
});

test("the job of `npm start` runs, from a copy that is alone in its folder", async () => {
  const { scripts } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
  const copy = path.join(folderWith(), "kwhen");
  fs.copyFileSync(EXECUTABLE, copy);
  const result = await run(copy, scripts.start.split("dist/kwhen.js ")[1].split(" "));
  expect(result).toEqual({ status: 0, stdout: expect.stringMatching(/^3 passed$/m), stderr: "" });
});

test("it prints the licences of all that it holds", async () => {
  const { stdout } = await run(EXECUTABLE, ["licenses"]);
  expect(stdout).toContain(fs.readFileSync(path.join(ROOT, "dist/THIRD-PARTY-LICENSES.txt"), "utf8").trim());
  expect(stdout).toMatch(/===== kwhen =====\s+Apache License[^]*Node\.js is licensed[^]*- V8, located at/);
});

test.each(["--require ./absent.cjs", "--no-such-option", "--max-old-space-size=1"])(
  "NODE_OPTIONS=%s is ignored",
  async (options) => {
    const result = await run(EXECUTABLE, ["eval", "1 + 1"], { env: { NODE_OPTIONS: options } });
    expect(result).toEqual({ status: 0, stdout: "2\n", stderr: "" });
  },
);

test("Node's options come from KWHEN_NODEJS, and not from the command line", async () => {
  const env = { KWHEN_NODEJS: "--no-such-option" };
  expect((await run(EXECUTABLE, ["eval", "1"], { env })).stderr).toContain("is not allowed in KWHEN_NODEJS");
  expect((await run(EXECUTABLE, ["--print", "1"])).stderr).toContain("unknown option '--print'");
});
