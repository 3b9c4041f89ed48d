// A closed pipe and Ctrl-C end quietly, and nothing else cuts the output short.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { CLI, ENVIRONMENT, folderWith, startKwhen } from "../support/cli.js";
import { COMMANDS, run, start } from "./commands.js";

test.each(COMMANDS)("$args keeps its status when the pipe is closed", async (command) => {
  const files = await command.files();
  const { child, ended } = start(command, files);
  child.stdout.destroy();
  const [closed, open] = await Promise.all([ended, run(command, files)]);
  expect(closed.status).toBe(open.status);
  expect(open.stderr).toContain(closed.stderr);
});

test("a closed standard error does not end a run before its verdict", async () => {
  const { child, ended } = startKwhen(["repl"], folderWith());
  child.stderr.destroy();
  child.stdin.write("1 +* 1\n1\n");
  await once(child.stdout, "data");
  child.stdin.end("2\n");
  expect(await ended).toMatchObject({ status: 2, stdout: "1\n2\n" });
});

const LONG = '{{ repeat 5000 "a" }}';

test.each([
  [["eval", "--template", LONG], ">"],
  [["repl"], ">"],
  [["analyze", "--help"], ">"],
  [["eval", "--explain", "-o", "json", `[${"1 + .length, ".repeat(100)}1]`], "2>"],
])("output that fits its file only in part is exit 2: %#", (args, redirection) => {
  const input = args[0] === "repl" ? LONG : "length: 1";
  const statusWith = (blocks) => {
    const script = `ulimit -f ${blocks}; exec "$@" ${redirection} output`;
    const options = { cwd: folderWith(), env: ENVIRONMENT, input };
    return spawnSync("sh", ["-c", script, "sh", process.execPath, CLI, ...args], options).status;
  };
  expect([statusWith(100), statusWith(1)]).toEqual([0, 2]);
});

test("a slow reader gets all of a large output", async () => {
  const { child, ended } = startKwhen(["eval", "--template", '{{ repeat 5000000 "a" }}'], folderWith());
  await once(child.stdout, "data");
  child.stdout.pause();
  await setTimeout(200);
  child.stdout.resume();
  const { status, stdout } = await ended;
  expect([status, stdout.length]).toEqual([0, 5_000_001]);
});

test("Ctrl-C ends a command that waits for its input", async () => {
  const { child, ended } = startKwhen(["repl"], folderWith());
  child.stdin.write("1\n");
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ signal: "SIGINT", stderr: "" });
});

test("Ctrl-C leaves nothing of a collection", async () => {
  const command = COMMANDS.find(({ args }) => args.startsWith("collect"));
  const files = await command.files(({ pathname }) => pathname.endsWith("/pods") && child.kill("SIGINT") && "taken");
  const { child, ended, folder } = start(command, files);
  expect(await ended).toMatchObject({ signal: "SIGINT", stdout: "" });
  expect(fs.readdirSync(folder).sort()).toEqual(Object.keys(files).sort());
});
