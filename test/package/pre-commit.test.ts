// The hook as it is committed. pre-commit 4.2 installs it with `npm pack`, and 4.7 from a git address.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { installed } from "../cluster/support/programs.js";
import { folderWith, ROOT } from "../support/cli.js";
import { run, USER_ENVIRONMENT } from "./support.js";

const preCommit = (version) => path.join(installed([`pre-commit=${version}`], "pre-commit"), "pre-commit");

const SPEC = fs.readFileSync(path.join(ROOT, "examples/first-check/preflight.yaml"), "utf8");

test.each(["4.2", "4.7"])("pre-commit %s installs the hook, which finds a mistake", { timeout: 900_000 }, (version) => {
  // With `system`, pre-commit downloads no Node of its own.
  const hooks = [{ id: "kwhen-lint", language_version: "system" }];
  const cwd = folderWith({
    ".pre-commit-config.yaml": { repos: [{ repo: ROOT, rev: run(ROOT, "git", "rev-parse", "HEAD").trim(), hooks }] },
    "sound.yaml": SPEC,
    "other.yaml": "replicas: 1\n",
    "typo.yaml": SPEC.replace("memoryCapacity", "memoryCapacty"),
  });
  run(cwd, "git", "init", "--quiet");
  const env = { ...USER_ENVIRONMENT, PRE_COMMIT_HOME: folderWith() };
  const check = (file) => spawnSync(preCommit(version), ["run", "--files", file], { cwd, env, encoding: "utf8" });
  expect(check("sound.yaml")).toMatchObject({ stdout: expect.stringContaining("Passed"), status: 0 });
  expect(check("other.yaml")).toMatchObject({ stdout: expect.stringContaining("Passed"), status: 0 });
  expect(check("typo.yaml")).toMatchObject({ stdout: expect.stringContaining("`memoryCapacity`"), status: 1 });
});
