// A file that is not what a command expects is named for what it is, and a link to nothing is no file.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { openDocuments } from "../../src/sources/node/open.js";
import { readSources } from "../../src/sources/node/inputs.js";
import { summary, tarOf } from "../sources/support.js";
import { folderWith, kwhen } from "../support/cli.js";
import { rejection } from "../support/errors.js";

const NODES = "cluster-resources/nodes.json";
const ARCHIVE = gzipSync(tarOf([[NODES, "[]"]]));

test.each([
  ["an archive", ["analyze", "saved"], { files: { saved: ARCHIVE } }, "saved is an archive, such as a support bundle"],
  ["an archive on standard input", ["lint", "-"], { input: ARCHIVE }, "is an archive, such as a support bundle"],
  ["a folder", ["analyze", "saved"], { files: { [`saved/${NODES}`]: "[]" } }, "saved is a support bundle"],
  ["an xz file", ["validate", "a.yaml"], { files: { "a.yaml": Buffer.from("fd377a585a00", "hex") } }, "the xz format"],
])("%s in the place of rules is named", (_, args, options, message) => {
  expect(kwhen(args, options)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a folder that is no bundle keeps the command's own error", () => {
  expect(kwhen(["analyze", "."], { files: { "a.yaml": "a: 1" } }).stderr).toContain("there is no analyzer");
});

test.each(["analyze", "lint"])("%s says that a folder has no file for it", (name) => {
  const stderr = expect.stringContaining("has no YAML or JSON file");
  expect(kwhen([name, "."], { files: { "notes.txt": "" } })).toMatchObject({ status: 2, stderr });
});

test("a walk skips the links that lead nowhere, but one that is named is an error", async () => {
  const folder = folderWith({ "pod.txt": { apiVersion: "v1", kind: "Pod", metadata: { name: "web" } } });
  const links = {
    "good.yaml": "pod.txt",
    "a.yaml": "none",
    "b.yaml": "../none/b",
    "c.yaml": "c.yaml",
    "d.yaml": "pod.txt/d",
  };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(folder, name));
  expect((await readSources([folder])).map(({ name }) => path.basename(name))).toEqual(["good.yaml"]);
  expect(summary(await openDocuments(folder), "pods")).toBe("web");
  expect(await rejection(readSources([path.join(folder, "a.yaml")]))).toContain("no such file");
});
