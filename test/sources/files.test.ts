import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { Pax } from "tar/pax";
import { describe, expect, test } from "vitest";
import { nameMatcher } from "../../src/sources/glob.js";
import { memoryDocuments } from "../../src/sources/memory.js";
import { listFiles } from "../../src/sources/node/inputs.js";
import { openDocuments } from "../../src/sources/node/open.js";
import { withDocuments } from "../../src/eval/documents.js";
import { folderWith } from "../support/cli.js";
import { failure, rejection } from "../support/errors.js";
import { archiveOf, link, list, object, saved, summary, tarOf } from "./support.js";

function folderOf(entries) {
  const folder = folderWith(Object.fromEntries(entries.filter(([, content]) => !content.tar)));
  for (const [name, { tar }] of entries) if (tar) fs.symlinkSync(tar.linkpath, path.join(folder, name));
  return folder;
}

const VERSION = "apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\n";
const NODES = ["cluster-resources/nodes.json", list(object("n"))];
const below = (folder, entries) => entries.map(([name, content]) => [`${folder}/${name}`, content]);

describe.each([
  ["a folder", folderOf],
  ["an archive", archiveOf],
  ["a plain tar", (entries) => saved(tarOf(entries), "bundle")],
])("%s", (_, make) => {
  const open = (entries, options) => openDocuments(make(entries), options);

  test.each([
    ["at the top", [NODES, ["other/a.txt", ""]]],
    ["one level down", [...below("b", [NODES]), ["notes.txt", ""]]],
  ])("has its root %s", async (_name, entries) => expect(summary(await open(entries), "nodes")).toBe("n"));

  test.each([
    ["version.yaml", VERSION],
    ["host-collectors/cpu.json", "{}"],
    ["cluster-info/errors.json", "[]"],
  ])("is a bundle by %s, so that no other file is taken for a manifest", async (...marker) => {
    const documents = await open(below("b", [marker, ["broken.yaml", "["], ["pod.json", { kind: "Pod" }]]));
    expect([documents.sourceType, summary(documents, "pods")]).toEqual(["bundle", "<not-collected>"]);
  });

  test("may hold manifests", async () => {
    expect(summary(await open([["saved/a.yaml", { kind: "Pod", ...object("p") }]]), "pods")).toBe("p");
  });

  test("is refused if it holds several bundles, only archives, or nothing", async () => {
    expect(await rejection(open([...below("a", [NODES]), ...below("b", [NODES])]))).toMatch(/several bundles: a, b$/);
    expect(await rejection(open([["a.tar.gz", ""]]))).toContain("nothing but archives");
    expect(await rejection(open([[".keep", ""]]))).toContain("is empty");
  });

  const LINKED = [
    ["secret.txt", "outside"],
    ...below("b", [
      ["version.yaml", VERSION],
      ["logs/a.log", "\ufeffone"],
      ["logs/.b.log", "two"],
      ["logs/old/c.log", "three"],
      ["logs/same.log", link("../logs/./a.log")],
      ["logs/gone.log", link("nothing")],
      ["current", link("logs/old")],
      ["up.txt", link("../secret.txt")],
      ["parent", link("..")],
      ["absolute", link("/no/such/place")],
      ["loop", link("loop")],
    ]),
  ];

  test("follows links inside the bundle", async () => {
    const documents = await open(LINKED);
    const texts = ["logs/same.log", "/current/c.log", "logs/old/../a.log", "logs/gone.log", "logs", "logs/a.log/x"];
    expect(texts.map((file) => documents.file(file)?.text ?? null)).toEqual(["one", "three", "one", null, null, null]);
    expect(documents.glob("logs/*")).toEqual(["logs/.b.log", "logs/a.log", "logs/same.log"]);
    expect(documents.glob("/c*/?.log")).toEqual(["current/c.log"]);
  });

  test("lets nothing lead outside", async () => {
    const documents = await open(LINKED);
    for (const file of ["../secret.txt", "logs/../../secret.txt", "up.txt", "parent/secret.txt", "absolute"]) {
      expect(failure(() => documents.file(file)).code).toBe("outside-bundle");
    }
    expect(documents.glob("parent/*")).toEqual([]);
    expect(failure(() => documents.glob("../*")).code).toBe("outside-bundle");
    expect(failure(() => documents.file("loop")).message).toContain("circle");
  });

  test("stops a glob that links multiply", async () => {
    const links = [..."abcdefgh"].map((name) => [name, link(".")]);
    const documents = await open([["version.yaml", VERSION], ...links], { limits: { archiveEntries: 100 } });
    expect(failure(() => documents.glob("*/*/*/*/*/*/*/*/*/*")).code).toBe("limit");
  });

  test("refuses a file over the limit only when it is read", async () => {
    const documents = await open([NODES, ["big.log", "x".repeat(2000)]], { limits: { documentSize: 1000 } });
    expect(summary(documents, "nodes")).toBe("n");
    expect(failure(() => documents.file("big.log")).message).toContain("big.log is too large");
  });

  test("takes the time from its name if it shows none", async () => {
    const documents = await open(below("support-bundle-2025-06-02T09_14_51", [NODES]));
    expect(String(documents.collectedAt())).toBe("2025-06-02T09:14:51Z");
  });
});

test("the last evidence of the time is when the files were written", async () => {
  const folder = folderWith({ "pod.yaml": "kind: Pod" });
  fs.utimesSync(path.join(folder, "pod.yaml"), 1e9, 1e9);
  for (const source of [folder, path.join(folder, "pod.yaml"), archiveOf([NODES])]) {
    expect(String((await openDocuments(source)).collectedAt())).toBe("2001-09-09T01:46:40Z");
  }
});

describe("archives", () => {
  const LARGE = "line\n".repeat(2 ** 20);
  const LOGS = below("b", [NODES, ["a.log", link("one.log")], ["one.log", LARGE], ["two.log", `${LARGE}!`]]);
  const lengths = (documents, files) => files.map((file) => documents.file(file).text.length - LARGE.length);

  async function passes(options, work) {
    let count = 0;
    const onProgress = (fraction) => (count += Math.floor(fraction));
    const documents = await openDocuments(archiveOf(LOGS), { ...options, onProgress });
    return [await withDocuments(documents, () => work(documents)), count];
  }

  test("one pass serves small files, expected ones and the targets of expected links", async () => {
    expect(await passes({}, (documents) => summary(documents, "nodes"))).toEqual(["n", 1]);
    const read = (documents) => lengths(documents, ["a.log", "two.log"]);
    expect(await passes({ expect: ["a.*", "/two.log", "[", "../x"] }, read)).toEqual([[0, 1], 1]);
  });

  test("one more pass loads all that was announced, also through an overlay", async () => {
    const read = (base) => {
      const documents = memoryDocuments({ base, files: { x: "" } });
      documents.expect(documents.glob("*.log"));
      return lengths(documents, ["one.log", "two.log"]);
    };
    expect(await passes({}, read)).toEqual([[0, 1], 2]);
    const base = await openDocuments(archiveOf(LOGS));
    const over = memoryDocuments({ base, objects: [{ kind: "Pod" }] });
    expect(await withDocuments(over, () => lengths(over, ["two.log"]))).toEqual([1]);
  });

  test("files may be loaded one at a time, in one pass, and are then dropped", async () => {
    const documents = await openDocuments(archiveOf(LOGS));
    const seen = [];
    const paths = ["two.log", "a.log", "one.log", "cluster-resources/nodes.json", "none", "../x"];
    for await (const file of memoryDocuments({ base: documents }).loadEach(paths)) {
      seen.push([file, ...lengths(documents, [file])].join());
    }
    expect(seen).toEqual(["a.log,0", "one.log,0", "two.log,1"]);
    for (const file of ["one.log", "two.log"]) expect(failure(() => documents.file(file)).code).toBe("not-loaded");
  });

  test("one whose file has changed its size between passes is an error", async () => {
    const file = archiveOf(LOGS);
    const documents = await openDocuments(file);
    fs.copyFileSync(archiveOf(LOGS.with(-1, ["b/two.log", "other"])), file);
    expect(await rejection(withDocuments(documents, () => documents.file("two.log")))).toContain("changed");
  });

  test("one that changes between passes is an error", async () => {
    const file = archiveOf(LOGS);
    const documents = await openDocuments(file);
    fs.copyFileSync(archiveOf([NODES]), file);
    expect(await rejection(withDocuments(documents, () => documents.file("two.log")))).toContain("changed");
  });

  test("hard links, repeated paths, and entries that are no part of the bundle", async () => {
    const documents = await openDocuments(
      archiveOf([
        ["._b", "attributes"],
        ["b/x.txt", "first"],
        ["b/._x.txt", "attributes"],
        ["b/y.txt", { tar: { type: "Link", linkpath: "b/x.txt" } }],
        ["b/x.txt", "second"],
        ["b/pipe", { tar: { type: "FIFO" } }],
        ["../z.txt", "outside"],
      ]),
    );
    expect(documents.glob("*").map((file) => documents.file(file).text)).toEqual(["second", "first"]);
  });

  test("a lone folder is not the root of one that was packed from inside", async () => {
    const entries = [
      ["./", { tar: { type: "Directory" } }],
      ["./logs/a.log", ""],
    ];
    expect((await openDocuments(archiveOf(entries))).glob("*/*")).toEqual(["logs/a.log"]);
  });

  const TAR = tarOf([NODES, ["a.log", "x".repeat(3000)]]);
  const PACKED = gzipSync(TAR);
  const flipped = (bytes, at) => bytes.map((byte, index) => (index === at ? ~byte : byte));

  test.each([
    ["empty", Buffer.alloc(0), {}, "is empty"],
    ["without entries", gzipSync(tarOf([])), {}, "is empty"],
    ["a web page", Buffer.from("<html>"), {}, "is not a .tar.gz"],
    ["packed with xz", Buffer.from("fd377a585a000004", "hex"), {}, "in the xz format"],
    ["packed with zstd", Buffer.from("28b52ffd0458", "hex"), {}, "in the zstd format"],
    ["packed with bzip2", Buffer.from("BZh91AY&SY"), {}, "in the bzip2 format"],
    ["a zip file", Buffer.from("504b03041400", "hex"), {}, "in the zip format"],
    ["packed text", gzipSync("text".repeat(500)), {}, "is not a tar archive"],
    ["cut between entries", gzipSync(TAR.subarray(0, 1024)), {}, "is cut off"],
    ["of a wrong checksum", flipped(PACKED, PACKED.length - 6), {}, "is damaged"],
    ["of a damaged header", gzipSync(flipped(TAR, 1030)), {}, "is damaged"],
    ["too large", PACKED, { archiveSize: 2000 }, "`archiveSize` limit"],
    ["padded too much", gzipSync(Buffer.concat([TAR, Buffer.alloc(9000)])), { archiveSize: 9000 }, "`archiveSize`"],
    ["of too many folders", tarOf([["a/b/c/d", ""]]), { archiveEntries: 2 }, "too many folders"],
    [
      "of long names",
      Buffer.concat([new Pax({ path: "a".repeat(1100) }).encode(), TAR]),
      { archiveEntries: 3 },
      "too many entries",
    ],
    ["of too many entries", PACKED, { archiveEntries: 1 }, "`archiveEntries` limit"],
  ])("one that is %s is refused", async (_, bytes, limits, want) => {
    expect(await rejection(openDocuments(saved(bytes), { limits }))).toContain(want);
  });

  test("wherever it is cut, it is refused", async () => {
    for (let length = 2; length < PACKED.length; length += 7) {
      expect(await rejection(openDocuments(saved(PACKED.subarray(0, length))))).toContain("is cut off");
    }
  });
});

test("a pipe in a folder of inputs is passed over", () => {
  const folder = folderWith({ "a.yaml": "a: 1" });
  execFileSync("mkfifo", [path.join(folder, "b.yaml")]);
  expect(listFiles(folder)).toEqual([path.join(folder, "a.yaml")]);
});

test("a missing source, or a file of something else, is refused", async () => {
  expect(await rejection(openDocuments(path.join(folderWith(), "none")))).toContain("no such file");
  expect(await rejection(openDocuments(saved("a: 1", "values.yaml")))).toContain("holds no Kubernetes object");
});

describe("globs", () => {
  test.each([
    ["*.log", ".log", true],
    ["a*b*c", "abxbcc", true],
    ["a*b", "abc", false],
    ["?", "😀", true],
    ["[a-cx]", "x", true],
    ["[^a-c]", "b", false],
    ["[!a]", "!", true],
    ["\\*[\\]]", "*]", true],
    ["{a,b}", "a", false],
  ])("%s on %s", (pattern, name, want) => expect(nameMatcher(pattern)(name)).toBe(want));

  test.each(["[", "[]", "[a-]", "[^", "a\\"])("%s is malformed", (pattern) => {
    expect(failure(() => nameMatcher(pattern)).code).toBe("bad-pattern");
  });

  test("stars and question marks agree with a regular expression", () => {
    const text = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 7 });
    fc.assert(
      fc.property(text("ab*?"), text("ab"), (pattern, name) => {
        const expression = new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`);
        return nameMatcher(pattern)(name) === expression.test(name);
      }),
    );
  });
});
