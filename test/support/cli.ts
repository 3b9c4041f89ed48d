import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const CLI = path.join(ROOT, "dist/kwhen.js");

/** No test may find the kubeconfig of the person who runs it, or depend on where it runs. */
export const ENVIRONMENT = {
  ...process.env,
  NO_COLOR: "1",
  FORCE_COLOR: undefined,
  KUBECONFIG: os.devNull,
  GITHUB_ACTIONS: undefined,
};

/** A folder that lasts for one test. Content that is neither text nor bytes is written as JSON. */
export function folderWith(files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-test-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(
      file,
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** Progress is shown only when a run is slow, so no test may see it. */
export const withoutProgress = (text) => text.replaceAll(/^Reading .*\n/gm, "");

/** Runs the built command, in a fresh folder of `files` unless `cwd` is given. */
export function kwhen(args, { files = {}, cwd = folderWith(files), input = "", env = {} } = {}) {
  const options = { cwd, input, env: { ...ENVIRONMENT, ...env }, encoding: "utf8", maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
  return { status, stdout, stderr: withoutProgress(stderr) };
}

/** As `kwhen`, for a test that has to act while the command runs. `ended` also has the `signal`. */
export function startKwhen(args, cwd) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: ENVIRONMENT });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const result = ([status, signal]) => ({ status, signal, ...output, stderr: withoutProgress(output.stderr) });
  return { child, ended: once(child, "close").then(result) };
}
