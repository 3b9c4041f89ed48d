import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ENVIRONMENT, folderWith, ROOT } from "../support/cli.js";

test.each([
  ["is missing, as under another Node", (file) => fs.rmSync(file), []],
  ["is refused by V8, as under other flags", fs.accessSync, ["--no-opt"]],
])("the command runs when its code cache %s", (_, spoil, flags) => {
  const copy = folderWith();
  fs.cpSync(path.join(ROOT, "dist"), copy, { recursive: true, filter: (file) => path.basename(file) !== "library" });
  spoil(path.join(copy, "cli", `${process.version}-${process.arch}.cache`));
  const args = [path.join(copy, "kwhen.js"), "eval", "'a: [bc]' | fromYaml | jsonpath($.a[*]) | all(matches('b'))"];
  expect(spawnSync(process.execPath, [...flags, ...args], { env: ENVIRONMENT, encoding: "utf8" }).stdout).toBe(
    "true\n",
  );
});
