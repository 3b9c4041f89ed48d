// The project is built with the files of `fixtures/` in place of the command.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { run as mustRun } from "../package/support.js";
import { ROOT } from "../support/cli.js";
import { run } from "./support.js";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-built-files-"));

beforeAll(() => {
  const project = path.join(scratch, "project");
  for (const name of ["src", "scripts"])
    fs.cpSync(path.join(ROOT, name), path.join(project, name), { recursive: true });
  for (const name of fs.readdirSync(ROOT).filter((name) => !["src", "scripts", "dist", "release"].includes(name))) {
    fs.symlinkSync(path.join(ROOT, name), path.join(project, name));
  }
  fs.cpSync(path.join(import.meta.dirname, "fixtures"), path.join(project, "src/cli"), { recursive: true });
  mustRun(project, process.execPath, "scripts/build.js", "--no-types");
  fs.mkdirSync(path.join(project, "dist/pages"));
  fs.writeFileSync(path.join(project, "dist/pages/a.yaml"), "a: é");
  mustRun(project, process.execPath, "scripts/build-executable.js");
  fs.renameSync(path.join(project, "dist"), path.join(scratch, "built"));
  fs.renameSync(path.join(project, "release/kwhen"), path.join(scratch, "kwhen"));
  fs.writeFileSync(path.join(scratch, "outside.txt"), "not built");
  fs.rmSync(project, { recursive: true });
});

afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

describe.each([
  ["dist/", [process.execPath, path.join(scratch, "built/kwhen.js")]],
  ["the executable", [path.join(scratch, "kwhen")]],
])("from %s", (_, [program, ...before]) => {
  async function ask(...args) {
    const { status, stdout, stderr } = await run(program, [...before, ...args]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return JSON.parse(stdout);
  }

  test("a built file is read, and nothing else is", async () => {
    const others = ["pages/b.yaml", "pages", "", "../outside.txt", "pages/../pages/a.yaml", "/pages/a.yaml"];
    expect(await ask("read", "pages/a.yaml", ...others)).toEqual(["a: é", ...others.map(() => null)]);
  });

  test("a worker thread loads chunks and late packages, and reads built files", async () => {
    expect(await ask("worker", "pages/a.yaml")).toEqual({ a: "é" });
  });

  test("a chunk is loaded on first use, and V8 takes its code cache", async () => {
    expect(new Set(await ask("cache"))).toEqual(new Set([false]));
  });
});
