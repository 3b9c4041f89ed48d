// With no container runtime: each stage is an empty folder, and its commands are processes of this machine.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { run as mustRun } from "../package/support.js";
import { folderWith, ROOT } from "../support/cli.js";
import { run } from "./support.js";

const linesOf = (name) => fs.readFileSync(path.join(ROOT, name), "utf8").match(/^[^#\n].*/gm);

/** Gives the last stage. */
function build() {
  const ignored = linesOf(".dockerignore").map((name) => path.join(ROOT, name));
  const stages = {};
  let stage;
  const inStage = (file) => path.join(stage.root, path.resolve(stage.workdir, file));
  const instructions = {
    FROM: (_image, _as, name) => (stage = stages[name] = { root: folderWith(), workdir: "/" }),
    WORKDIR: (folder) => fs.mkdirSync(inStage((stage.workdir = folder)), { recursive: true }),
    RUN: (...words) => mustRun(inStage("."), "sh", "-c", words.join(" ")),
    USER: (user) => (stage.user = user),
    ENTRYPOINT: (...words) => (stage.entrypoint = JSON.parse(words.join(" "))),
    COPY(...words) {
      const from = words[0].startsWith("--from=") ? stages[words.shift().split("=")[1]].root : ROOT;
      const folder = inStage(words.pop());
      for (const source of words.map((word) => path.join(from, word))) {
        const to = fs.statSync(source).isFile() ? path.join(folder, path.basename(source)) : folder;
        fs.cpSync(source, to, { recursive: true, filter: (file) => !ignored.includes(file) });
      }
    },
  };
  for (const [name, ...words] of linesOf("Dockerfile").map((line) => line.split(" "))) instructions[name](...words);
  return stage;
}

test("the image holds one file, which runs a command for a user who is not root", async () => {
  const { root, workdir, user, entrypoint } = build();
  const files = fs.readdirSync(root, { recursive: true }).filter((file) => fs.statSync(path.join(root, file)).isFile());
  expect(files.map((file) => `/${file}`)).toEqual(entrypoint);
  const [uid, gid] = user.split(":").map(Number);
  expect(uid).toBeGreaterThan(0);
  const cwd = path.join(root, workdir);
  fs.cpSync(path.join(ROOT, "examples/first-check"), cwd, { recursive: true });
  fs.chmodSync(root, 0o755);
  const options = { cwd, ...(process.getuid() === 0 && { uid, gid }) };
  const result = await run(path.join(root, entrypoint[0]), ["analyze", "preflight.yaml", "--from", "bundle"], options);
  expect(result).toEqual({ status: 0, stdout: expect.stringContaining("3 passed"), stderr: "" });
});
