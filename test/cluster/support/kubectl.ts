import { spawnSync } from "node:child_process";
import os from "node:os";
import { findKubectl } from "./programs.js";

let program;

/** Has kubectl read a file or a folder and print each object, with no cluster. It goes on after a file that it refuses. */
export function printWithKubectl(file, output) {
  const args = ["patch", "--local", "--filename", file, "--type", "json", "--patch", "[]", "--output", output];
  const options = { encoding: "utf8", env: {}, maxBuffer: 2 ** 28 };
  return spawnSync((program ??= findKubectl()), ["--kubeconfig", os.devNull, ...args], options);
}
