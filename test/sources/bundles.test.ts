import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { findBundles } from "../../src/index.js";
import { folderWith } from "../support/cli.js";
import { tarOf } from "./support.js";

const NODES = "cluster-resources/nodes.json";
const POD = JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name: "web" } });
const ARCHIVE = gzipSync(tarOf([[`bundle/${NODES}`, "[]"]]));

test("all that is in a folder is a source or is named as hidden, and only bundles open", async () => {
  const folder = folderWith({
    [`unpacked/${NODES}`]: "[]",
    "acme/2025/june.tar.gz": ARCHIVE,
    "acme/no-extension": ARCHIVE,
    "failed.tar.gz": "404",
    "chart.tgz": gzipSync(tarOf([["chart/pod.yaml", POD]])),
    "pod.yaml": POD,
    "notes/a.txt": "",
    "notes/b.txt": "",
    ".hidden.tar.gz": ARCHIVE,
  });
  for (const [name, target] of Object.entries({ linked: "unpacked", circle: ".", dangling: "none" })) {
    fs.symlinkSync(target, path.join(folder, name));
  }
  execFileSync("mkfifo", [path.join(folder, "pipe.tar.gz")]);
  const found = {};
  const onHidden = (name) => (found[path.relative(folder, name)] = "hidden");
  const bundles = findBundles([`${folder}/`, `${folder}/./unpacked/`], { onHidden });
  for (const { name, open } of bundles) {
    found[name.slice(folder.length + 1)] = await open([]).then(
      ({ sourceType }) => sourceType,
      ({ code }) => code,
    );
  }
  expect(found).toEqual({
    ".hidden.tar.gz": "hidden",
    "acme/2025/june.tar.gz": "bundle",
    "acme/no-extension": "bundle",
    "chart.tgz": "not-a-bundle",
    circle: "not-a-bundle",
    dangling: "file",
    "failed.tar.gz": "archive",
    linked: "bundle",
    notes: "not-a-bundle",
    "pipe.tar.gz": "not-a-bundle",
    "pod.yaml": "not-a-bundle",
    unpacked: "bundle",
  });
  expect(bundles).toHaveLength(11);
});

test("finding none is an error, and so is a path that is not there", () => {
  const folder = folderWith({ "none/pod.yaml": POD, "one.tgz": ARCHIVE });
  expect(() => findBundles([`${folder}/none`])).toThrow("there is no support bundle in");
  expect(() => findBundles([`${folder}/one.tgz`, `${folder}/typo`])).toThrow("typo: there is no such file");
});
