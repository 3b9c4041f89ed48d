import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { checking, podList } from "../cli/lsp/support.js";
import { installed } from "../cluster/support/programs.js";
import { CLI, ENVIRONMENT, folderWith, ROOT } from "../support/cli.js";

const [, SET_UP] = /^```lua\n([^]*?)^```$/m.exec(fs.readFileSync(path.join(ROOT, "docs/editors.md"), "utf8"));

const specWith = (test) => checking(`all(.metadata.name != '😀é' and .status.${test})`).replaceAll("\n", "\r\n");

test("Neovim, set up as the docs say, shows a slip, fixes it, hovers, completes and shows verdicts", () => {
  const nvim = path.join(installed(["nvim=0.12.2"], "Neovim"), "nvim");
  const cwd = folderWith({
    "init.lua": SET_UP,
    "spec.yaml": specWith("phse == 'Running'"),
    "pods.json": podList(["Running", "Pending"]),
  });
  fs.symlinkSync(CLI, path.join(cwd, "kwhen"));
  const homes = ["CONFIG", "DATA", "STATE", "CACHE"].map((name) => [`XDG_${name}_HOME`, path.join(cwd, ".home")]);
  const env = { ...ENVIRONMENT, ...Object.fromEntries(homes), PATH: cwd + path.delimiter + process.env.PATH };
  const args = ["--headless", "-u", "init.lua", "-l", path.join(import.meta.dirname, "session.lua")];
  const { status, stdout, stderr } = spawnSync(nvim, args, { cwd, env, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    slip: ".phse",
    verdicts: ["6 ✗ fail", "12 ✗ chosen"],
    hover: expect.stringMatching(/\.status\.phase: [^]*\["Running", ?"Pending"\]/),
    verdictsAfter: ["6 ✓ pass", "9 ✓ chosen"],
  });
  expect(fs.readFileSync(path.join(cwd, "spec.yaml"), "utf8")).toBe(specWith("phase != 'Failed'"));
});
