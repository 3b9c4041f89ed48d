import { afterEach, expect, test, vi } from "vitest";
import { attempt } from "../../../src/base/diagnostics/error.js";
import { reserve, watchHeap } from "../../../src/base/diagnostics/heap.js";
import { parseJson } from "../../../src/base/yaml/parse.js";
import { analyze, memoryDocuments } from "../../../src/index.js";
import { spec } from "../../sources/cluster/server.js";

afterEach(() => watchHeap(undefined));

const FULL = { hasRoom: () => false, makeRoom: () => false, beforeLargeParse() {}, hint: "get more" };

test("small amounts add up to one question, and garbage is no reason to refuse", () => {
  const makeRoom = vi.fn(() => true);
  watchHeap({ ...FULL, makeRoom });
  for (let count = 0; count < 4096; count++) reserve(1024);
  expect(makeRoom).toHaveBeenCalledTimes(4);
});

test("the heap hears of each large JSON text, and of no small one", () => {
  const beforeLargeParse = vi.fn();
  watchHeap({ ...FULL, hasRoom: () => true, beforeLargeParse });
  const large = `["${"x".repeat(2 ** 20)}"]`;
  for (const text of [large, "[1]", large]) parseJson({ name: "a.json", text });
  expect(beforeLargeParse.mock.calls).toEqual([[large.length], [large.length]]);
});

test("no work goes on after it, and it is no analyzer's result", async () => {
  const documents = memoryDocuments({ files: { "a.json": `[${"1,".repeat(2 ** 20)}1]` } });
  const rules = spec([{ jsonCompare: { fileName: "a.json", value: "1", outcomes: [{ pass: { message: "ok" } }] } }]);
  watchHeap({ ...FULL, makeRoom: (bytes) => bytes < 10_000 });
  const refusal = { code: "out-of-memory", hint: "get more" };
  expect(() => attempt(() => reserve(2 ** 30))).toThrow(expect.objectContaining(refusal));
  await expect(analyze(rules, documents)).rejects.toMatchObject(refusal);
});
