import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { folderWith, ROOT, withoutProgress } from "../support/cli.js";

export const EXECUTABLE = path.join(ROOT, "release/kwhen");

/** Starts a program with an empty PATH, and with no other variable of this process. */
export function start(program, args, { input = "", env = {}, ...options } = {}) {
  const child = spawn(program, args, { cwd: ROOT, env: { PATH: "", KUBECONFIG: os.devNull, ...env }, ...options });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.on("error", () => {}).end(input);
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const ended = once(child, "close").then(([status]) => ({
    status,
    ...output,
    stderr: withoutProgress(output.stderr),
  }));
  return { child, ended };
}

export const run = (program, args, options) => start(program, args, options).ended;

/** A folder for the PATH, in which the executable has these names. */
export function folderWithLinks(...names) {
  const folder = folderWith();
  for (const name of names) fs.symlinkSync(EXECUTABLE, path.join(folder, name));
  return folder;
}

/** As the executable's help lists them. */
export async function listCommands() {
  const { stdout } = await run(EXECUTABLE, ["--help"]);
  return stdout.match(/(?<=^ {2})[a-z]+(?= {2})/gm);
}
