// The tar reader and gzip, on Node's zlib and on the one for browsers.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { Header } from "tar/header";
import { Pax } from "tar/pax";
import { KwhenError } from "../../../src/base/diagnostics/error.js";
import { withDocuments } from "../../../src/eval/documents.js";
import { PORTABLE_ZLIB } from "../../../src/sources/archive/portable-zlib.js";
import { scanArchive } from "../../../src/sources/archive/scan.js";
import { openBlobs } from "../../../src/sources/blobs.js";
import { NODE_ZLIB } from "../../../src/sources/node/zlib.js";
import { words } from "../../base/values/arbitraries.js";
import { limits } from "../target.js";

const BLOCK = 512;
const NODES = "b/cluster-resources/nodes.json";
const path = words(
  `${NODES} b/version.yaml b/a b/a/b b/a/ ./b//c ../a /a b/.. . a b/__proto__ b/é b/${"long/".repeat(40)}a`,
);

function blocksOf({ type, path, linkpath, content, isExtended }) {
  const body = Buffer.from(/File|Long/.test(type) ? content : "");
  const fields = { type, path, linkpath, size: body.length, mtime: new Date(1e12) };
  const header = new Header(fields);
  header.encode();
  return [
    ...(isExtended ? [new Pax(fields).encode()] : []),
    header.block,
    body,
    Buffer.alloc(-body.length & (BLOCK - 1)),
  ];
}

const entry = fc.record({
  type: words("File File File Directory SymbolicLink Link FIFO NextFileHasLongPath NextFileHasLongLinkpath"),
  path,
  linkpath: path,
  content: fc.constantFrom("", '{"items":[{"metadata":{"name":"a"}}]}', "b/a", "\xff".repeat(BLOCK)),
  isExtended: fc.boolean(),
});

const tar = fc.array(entry, { maxLength: 6 }).map((entries) => {
  const all = [{ type: "File", path: NODES, content: '{"items":[]}' }, ...entries];
  return Buffer.concat([...all.flatMap(blocksOf), Buffer.alloc(2 * BLOCK)]);
});

/** Where the fields of a header start, and the length and the key of an extended one's first record. */
const FIELD_STARTS = [0, 3, 100, 124, 130, 136, 148, 156, 157, 257, 345];
const piece = fc.constantFrom(..."\0 \x80 \xff x g L K 1 2 5 S / .. = - 77777777777 -1 1e9 9 \n".split(" "));

/** With the right checksum again, so that the damage gets past that. */
function withField(bytes, [place, start, written]) {
  const block = bytes.subarray((place % (bytes.length / BLOCK)) * BLOCK).subarray(0, BLOCK);
  block.write(written, start, "latin1");
  if (!block.includes("ustar")) return bytes;
  const sum = block.fill(" ", 148, 156).reduce((total, byte) => total + byte, 0);
  block.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  return bytes;
}

const place = fc.noBias(fc.nat());
const splitAt = (bytes, at) => [bytes.subarray(0, at % (bytes.length + 1)), bytes.subarray(at % (bytes.length + 1))];

const change = fc.oneof(
  { weight: 4, arbitrary: fc.constant((bytes) => gzipSync(bytes)) },
  place.map((at) => (bytes) => Buffer.concat(splitAt(bytes, at).map((part) => gzipSync(part)))),
  place.map((at) => (bytes) => splitAt(bytes, at)[0]),
  fc.tuple(place, fc.nat(255)).map(
    ([at, byte]) =>
      (bytes) =>
        bytes.map((one, index) => (index === at % bytes.length ? byte : one)),
  ),
  piece.map((added) => (bytes) => Buffer.concat([bytes, Buffer.from(added, "latin1")])),
);

const archive = fc
  .tuple(
    tar,
    fc.array(fc.tuple(place, fc.constantFrom(...FIELD_STARTS), piece), { maxLength: 2 }),
    fc.array(change, { maxLength: 3 }),
  )
  .map(([bytes, fields, changes]) =>
    changes.reduce((all, edit) => edit(all), fields.reduce(withField, Buffer.from(bytes))),
  );

/** Undefined if it is refused. */
async function entriesOf(bytes, chunkSize, zlib) {
  async function* open() {
    for (let start = 0; start < bytes.length; start += chunkSize) yield bytes.subarray(start, start + chunkSize);
  }
  const input = { name: "a", size: bytes.length, open };
  // As in a real reading, a size is believed only as far as a document may go.
  const wants = ({ size }) => size <= limits.documentSize;
  const entries = [];
  try {
    for await (const { ordinal, content } of scanArchive(input, zlib, limits, wants, () => {}))
      entries.push([ordinal, Buffer.from(content)]);
  } catch (error) {
    if (error instanceof KwhenError) return undefined;
    throw error;
  }
  return entries;
}

export const archives = {
  inputs: fc.tuple(
    archive.map((bytes) => bytes.toString("base64")),
    fc.constantFrom(BLOCK, 700, 2 ** 18),
  ),
  runs: 300,
  isData: true,
  async run(encoded, chunkSize) {
    const bytes = Buffer.from(encoded, "base64");
    const entries = await entriesOf(bytes, chunkSize, NODE_ZLIB);
    assert.deepEqual(await entriesOf(bytes, chunkSize, PORTABLE_ZLIB), entries, "the two zlibs disagree");
    const documents = await openBlobs({ name: "a.tar.gz", blob: new Blob([bytes]) }, { limits });
    await withDocuments(documents, () => {
      for (const found of ["*", "*/*", "*/*/*"].flatMap((glob) => documents.glob(glob))) documents.file(found);
      for (const batch of documents.collection("Node").batches) batch.read();
      documents.collectedAt().toString();
    });
    assert.ok(entries, "it was opened, though it is damaged");
    return true;
  },
};
