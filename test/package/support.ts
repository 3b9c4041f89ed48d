import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect } from "vitest";
import { ENVIRONMENT } from "../support/cli.js";

// `npm run` puts this project's tools on the path and its settings in the environment, where a user has neither.
const PATH = process.env.PATH.split(path.delimiter).filter(
  (folder) => !folder.endsWith(path.join("node_modules", ".bin")),
);

export const USER_ENVIRONMENT = {
  ...ENVIRONMENT,
  PATH: PATH.join(path.delimiter),
  npm_config_foreground_scripts: undefined,
};

/** The output of a command that must succeed. */
export function run(cwd, command, ...args) {
  const { status, error, stdout, stderr } = spawnSync(command, args, { cwd, env: USER_ENVIRONMENT, encoding: "utf8" });
  expect(status, `${command} ${args.join(" ")}\n${error ?? stdout + stderr}`).toBe(0);
  return stdout;
}
