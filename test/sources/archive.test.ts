import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { create } from "tar";
import { Pax } from "tar/pax";
import { describe, expect, test } from "vitest";
import { withDocuments } from "../../src/eval/documents.js";
import { PORTABLE_ZLIB } from "../../src/sources/archive/portable-zlib.js";
import { FormatError, tarFiles } from "../../src/sources/archive/tar.js";
import { openBlobs } from "../../src/sources/blobs.js";
import { openDocuments } from "../../src/sources/node/open.js";
import { NODE_ZLIB } from "../../src/sources/node/zlib.js";
import { folderWith } from "../support/cli.js";
import { failure, rejection } from "../support/errors.js";
import { list, object, saved, summary, tarOf } from "./support.js";

async function* inChunks(bytes, size) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

async function entriesOf(bytes, chunkSize = 700) {
  const entries = [];
  for await (const { content } of tarFiles(inChunks(bytes, chunkSize), (entry) => entries.push({ ...entry }))) {
    entries.at(-1).text = Buffer.from(content).toString();
  }
  return entries;
}

const NODES = ["b/cluster-resources/nodes.json", list(object("n"))];

describe("the tar format", () => {
  const DEEP = `${"folder/".repeat(15)}a.txt`;
  const LONG = `${"größe=1 ".repeat(20)}/${"n".repeat(150)}.txt`;

  function folderToPack() {
    const folder = folderWith({ [DEEP]: "deep", [LONG]: "x".repeat(512), empty: "" });
    fs.symlinkSync(LONG, path.join(folder, "link"));
    fs.utimesSync(path.join(folder, DEEP), 1e9, 1e9);
    return folder;
  }

  const withProgram = (format) => (cwd, names) =>
    spawnSync("tar", ["-c", `--format=${format}`, "-f", "-", ...names], { cwd }).stdout;
  const isGnu = spawnSync("tar", ["--version"], { encoding: "utf8" }).stdout.includes("GNU");

  test.each([
    ["the tar package", (cwd, names) => create({ cwd, sync: true }, names).read()],
    ["tar --format=pax", withProgram("pax")],
    ...(isGnu ? ["gnu", "oldgnu"].map((format) => [`tar --format=${format}`, withProgram(format)]) : []),
  ])("long names and links are read as %s writes them", async (_, pack) => {
    const entries = await entriesOf(pack(folderToPack(), [DEEP, LONG, "empty", "link"]));
    expect(entries.toSorted((a, b) => (a.path < b.path ? -1 : 1))).toMatchObject([
      { type: "file", path: "empty", text: "" },
      { type: "file", path: DEEP, text: "deep", modified: 1e12 },
      { type: "file", path: LONG, size: 512 },
      { type: "symbolic-link", path: "link", target: LONG },
    ]);
  });

  test("what is written is read back, in chunks of any size", async () => {
    const name = fc.stringMatching(/^[a-z]{1,60}(?:\/[a-z]{1,60})?$/);
    const files = fc.array(fc.tuple(name, fc.string({ unit: "grapheme", maxLength: 700, size: "max" })), {
      maxLength: 4,
    });
    const property = fc.asyncProperty(files, fc.integer({ min: 1, max: 3000 }), async (written, chunkSize) => {
      expect((await entriesOf(tarOf(written), chunkSize)).map((entry) => [entry.path, entry.text])).toEqual(written);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test("an extended header holds for one entry, and a global one for none", async () => {
    const headers = [new Pax({ path: "all", comment: "c" }, true), new Pax({ path: "new\nline", size: 2 })];
    const bytes = Buffer.concat([
      ...headers.map((pax) => pax.encode()),
      tarOf([
        ["a", "text"],
        ["b", "text"],
      ]),
    ]);
    expect(await entriesOf(bytes)).toMatchObject([
      { path: "new\nline", text: "te" },
      { path: "b", text: "text" },
    ]);
  });

  test.each([-1e12, 1e13])("a time that octal cannot hold: %d", async (modified) => {
    expect(await entriesOf(tarOf([["a", { tar: { mtime: new Date(modified) } }]]))).toMatchObject([{ modified }]);
  });

  const extended = (text) => {
    const header = tarOf([["pax", { tar: { type: "ExtendedHeader", size: text.length } }]]).subarray(0, 512);
    return Buffer.concat([header, Buffer.from(text), Buffer.alloc(-text.length & 511), tarOf([["a", ""]])]);
  };

  test.each([
    [extended("0 path=a\n"), "cannot be read"],
    [extended("99 path=a\n"), "cannot be read"],
    [extended("11 size=-1\n"), "impossible size"],
    [extended("10 size=x\n"), "impossible size"],
    [extended("x".repeat(2 ** 20 + 1)), "too large"],
    [Buffer.concat([...Array(8).fill(new Pax({ path: "a" }).encode()), extended("")]), "too large"],
    [tarOf([["a", { tar: { type: "SymbolicLink" } }]]), "lacks a path"],
  ])("a bad header is damage (%#)", async (bytes, want) => {
    await expect(entriesOf(bytes)).rejects.toMatchObject({ damage: expect.stringContaining(want) });
  });
});

describe("the two zlibs", () => {
  async function outcome(zlib, bytes, chunkSize) {
    const chunks = [];
    try {
      for await (const chunk of zlib.gunzip(inChunks(bytes, chunkSize))) chunks.push(chunk);
      return Buffer.concat(chunks).toString("latin1");
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      return { damage: error.damage };
    }
  }

  test("agree on members, padding, cuts and damage", async () => {
    const members = fc.array(fc.string({ maxLength: 200, size: "max" }), { minLength: 1, maxLength: 3 });
    const change = fc.oneof(
      fc.constant((bytes) => bytes),
      fc.constantFrom("\0\0\0", "junk").map((tail) => (bytes) => Buffer.concat([bytes, Buffer.from(tail)])),
      fc.nat().map((at) => (bytes) => bytes.subarray(0, 2 + (at % bytes.length))),
      fc.nat().map((at) => (bytes) => bytes.map((byte, index) => (index === at % bytes.length ? byte ^ 4 : byte))),
    );
    await fc.assert(
      fc.asyncProperty(members, change, fc.integer({ min: 3, max: 400 }), async (texts, changed, chunkSize) => {
        const bytes = changed(Buffer.concat(texts.map((text) => gzipSync(text))));
        expect(await outcome(PORTABLE_ZLIB, bytes, chunkSize)).toEqual(await outcome(NODE_ZLIB, bytes, chunkSize));
        const atOnce = NODE_ZLIB.gunzipAtOnce(bytes);
        if (atOnce) expect(atOnce.toString("latin1")).toEqual(await outcome(NODE_ZLIB, bytes, chunkSize));
      }),
    );
  });

  test.each([2 ** 20, 2 ** 21 + 1])("give all of %d bytes that come of one small chunk", async (length) => {
    const bytes = gzipSync("x".repeat(length));
    for (const zlib of [PORTABLE_ZLIB, NODE_ZLIB]) expect((await outcome(zlib, bytes, 2 ** 16)).length).toBe(length);
  });
});

describe.each([
  ["on disk", (bytes, options) => openDocuments(saved(bytes), options)],
  ["in a Blob", (bytes, options) => openBlobs(new File([bytes], "bundle.tar.gz"), options)],
])("an archive %s", (_, open) => {
  test("may be packed twice, but not more", async () => {
    const twice = gzipSync(gzipSync(tarOf([NODES])));
    expect(summary(await open(twice), "nodes")).toBe("n");
    expect(await rejection(open(gzipSync(twice)))).toContain("is not a tar archive");
  });

  test("that is packed twice may have a first member of one byte", async () => {
    const inner = gzipSync(tarOf([NODES]));
    const twice = Buffer.concat([inner.subarray(0, 1), inner.subarray(1)].map((part) => gzipSync(part)));
    expect(summary(await openBlobs({ name: "a.tar.gz", blob: new Blob([twice]) }), "nodes")).toBe("n");
  });

  test("is refused if it ends inside a file that is wanted", async () => {
    expect(await rejection(open(tarOf([NODES]).subarray(0, 520)))).toContain("is cut off");
  });

  test("packs what it holds once there is much", async () => {
    const files = Array.from({ length: 30 }, (_entry, index) => [`${index}.log`, `${index}`.repeat(300)]);
    const documents = await open(tarOf(files), { limits: { documentSize: 1000 } });
    expect(documents.file("29.log").text).toBe("29".repeat(300));
  });

  test("a signal ends a later pass too", async () => {
    const controller = new AbortController();
    const documents = await open(tarOf([NODES, ["b/a.log", "x".repeat(5e6)]]), { signal: controller.signal });
    controller.abort(new Error("enough"));
    await expect(withDocuments(documents, () => documents.file("a.log"))).rejects.toThrow("enough");
  });
});

describe("openBlobs", () => {
  const pod = (name, podName) => ({ name, text: JSON.stringify({ kind: "Pod", ...object(podName) }) });

  test("each loose file and each folder is a source, and they are merged", async () => {
    const chosen = Object.assign(new File([pod("", "c").text], "c.yaml"), { webkitRelativePath: "saved/deep/c.yaml" });
    const documents = await openBlobs([pod("pasted", "a"), pod("saved/b.json", "b"), chosen, pod("saved/d.txt", "d")]);
    const { batches } = documents.collection("pods");
    expect(batches.map(({ origin }) => origin)).toEqual(["pasted", "saved/b.json", "saved/deep/c.yaml"]);
  });

  test("a folder's large file is read only when a rule asks for it", async () => {
    const blob = new Blob(["x".repeat(5e6)]);
    const nodes = { name: NODES[0], text: JSON.stringify(NODES[1]) };
    const documents = await openBlobs([nodes, { name: "b/a.log", blob }]);
    expect([documents.name, documents.sourceType, summary(documents, "nodes")]).toEqual(["b", "bundle", "n"]);
    expect(failure(() => documents.file("a.log")).code).toBe("not-loaded");
    expect(await withDocuments(documents, () => documents.file("a.log").text.length)).toBe(5e6);
  });

  test("a lone folder inside a folder is not its root", async () => {
    expect((await openBlobs([pod("top/logs/a.log", "a")])).glob("*/*")).toEqual(["logs/a.log"]);
  });

  test.each([
    [[], {}, "empty-source: there is no file"],
    [pod("../a.yaml", "a"), {}, "is not the path of a file"],
    [pod("a.yaml", "a"), { documentSize: 10 }, "limit: a.yaml is too large"],
    [new Blob(["a: 1"]), {}, "(file) holds no Kubernetes object"],
  ])("refuses %j", async (files, limits, want) =>
    expect(await rejection(openBlobs(files, { limits }))).toContain(want),
  );
});
