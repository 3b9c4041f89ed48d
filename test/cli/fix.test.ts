import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { readFileSource } from "../../src/sources/node/inputs.js";
import { rewriteFile } from "../../src/sources/node/rewrite-file.js";
import { specOf } from "../authoring/lint/support.js";
import { CLI, ENVIRONMENT, folderWith, kwhen } from "../support/cli.js";
import { failure } from "../support/errors.js";

const spec = (when) =>
  `# caf\u00e9\n${specOf(`- nodeResources:\n    outcomes:\n      - fail:\n          when: ${when}`)}`;
const [WRONG, RIGHT] = [spec("cuont() < 3"), spec("count() < 3")];

const ENCODINGS = {
  "plain.yaml": (text) => Buffer.from(text),
  "with mark.yaml": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "latin.yaml": (text) => Buffer.from(`${text}# \u00ff\u00fe and \u00e9`, "latin1"),
  "unended-\u00e9.yaml": (text) => Buffer.from(text.trimEnd()),
};
const WIDE = {
  "little.yaml": (text) => Buffer.from(`\ufeff${text}# \ud800 🙂\n`, "utf16le"),
  "big.yaml": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};
const encoded = (encodings, text) =>
  Object.fromEntries(Object.entries(encodings).map(([name, encode]) => [name, encode(text)]));
const contents = (folder) =>
  Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name))]));

describe("--fix", () => {
  test("changes no other byte, in any encoding", () => {
    const cwd = folderWith(encoded({ ...ENCODINGS, ...WIDE }, WRONG));
    const { status, stdout } = kwhen(["lint", ".", "--fix"], { cwd });
    expect(contents(cwd)).toEqual(encoded({ ...ENCODINGS, ...WIDE }, RIGHT));
    expect(stdout).toContain("plain.yaml:9:21: fixed: Change to `count` [unknown-function]\n");
    expect(stdout).toContain("Fixed 6 problems in 6 files.\n\nLinted 6 files: no problems.");
    expect(status).toBe(0);
  });

  test("keeps a link and a mode, leaves a clean file alone, and goes on past a read-only one", () => {
    const cwd = folderWith({ "clean.yaml": RIGHT, "locked.yaml": WRONG, "real.yaml": WRONG });
    const stat = (name) => fs.lstatSync(path.join(cwd, name));
    fs.symlinkSync("real.yaml", path.join(cwd, "link.yaml"));
    fs.chmodSync(path.join(cwd, "real.yaml"), 0o751);
    fs.chmodSync(path.join(cwd, "locked.yaml"), 0o444);
    const { ino, mtimeMs } = stat("clean.yaml");
    const { status, stdout, stderr } = kwhen(["lint", ".", "--fix", "-o", "json"], { cwd });
    expect(stderr).toContain("cannot fix locked.yaml: it is read-only");
    expect(JSON.parse(stdout)).toMatchObject({
      diagnostics: [{ file: "locked.yaml", fix: { isClear: true } }],
      fixed: [{ file: "link.yaml", line: 9, code: "unknown-function", title: "Change to `count`" }],
    });
    expect(Object.values(contents(cwd)).map(String)).toEqual([RIGHT, RIGHT, WRONG, RIGHT]);
    expect([status, stat("link.yaml").isSymbolicLink(), stat("real.yaml").mode & 0o777]).toEqual([2, true, 0o751]);
    expect(stat("clean.yaml")).toMatchObject({ ino, mtimeMs });
  });

  test("does not write over a file that has changed since it was read", () => {
    const folder = folderWith({ "a.yaml": WRONG });
    const source = readFileSource(path.join(folder, "a.yaml"));
    fs.writeFileSync(source.name, "newer");
    expect(failure(() => rewriteFile(source, RIGHT)).message).toContain("it has changed since it was read");
    expect(contents(folder)).toEqual({ "a.yaml": Buffer.from("newer") });
  });

  test.each([WRONG, RIGHT])("prints all of standard input, and reports beside it (%#)", (text) => {
    const { status, stdout, stderr } = kwhen(["lint", "-", "--fix"], { input: `\ufeff${text.trimEnd()}` });
    expect([status, stdout]).toEqual([0, `\ufeff${RIGHT.trimEnd()}`]);
    expect(stderr).toContain("Linted 1 file: no problems.");
  });

  test.each([
    [["-", "a.yaml", "--fix"], "takes no other file"],
    [["a.yaml", "--diff", "-o", "json"], "cannot have `-o json`"],
  ])("refuses %j", (args, message) => {
    expect(kwhen(["lint", ...args], { files: { "a.yaml": WRONG } })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test("--diff changes nothing, and git makes of it what --fix writes", () => {
  const text = [spec("cuont() < 2 or count() > 3"), RIGHT, WRONG].join("---\n");
  const files = encoded(ENCODINGS, text);
  const [patched, fixed] = [folderWith(files), folderWith(files)];
  // The diff may hold bytes that are no UTF-8.
  const options = { cwd: patched, env: ENVIRONMENT };
  const diff = spawnSync(process.execPath, [CLI, "lint", ".", "--diff", "--target", "troubleshoot"], options);
  expect([diff.status, String(diff.stderr)]).toEqual([
    3,
    "`--fix` would mend 12 problems in 4 files, and leave no problems.\n",
  ]);
  expect(contents(patched)).toEqual(files);
  expect(spawnSync("git", ["apply"], { ...options, input: diff.stdout }).status).toBe(0);
  kwhen(["lint", ".", "--fix", "--target", "troubleshoot"], { cwd: fixed });
  expect(contents(patched)).toEqual(contents(fixed));
});
