import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memoryDocuments, openDocuments } from "../../../src/index.js";
import { filesRead, itemsOf, loadSpecs, runItems } from "../../../src/tools/troubleshoot/analyze.js";
import { saved, tarOf } from "../../sources/support.js";
import { list, object, pod, RUNNING } from "./bundle.js";
import { brief, specOf } from "./support.js";

const itemsIn = (...lines) =>
  itemsOf(loadSpecs({ sources: [{ name: "spec", text: specOf(lines.join("\n")) }], notes: [] }));

const PODS = "- clusterPodStatuses: {outcomes: [{fail: {when: == Pending, message: '{{ .Status.Message }}'}}]}";
const LOGS = "- textAnalyze: {fileName: '*.log', regex: x, outcomes: [{warn: {when: 'true', message: W}}]}";

test("results, errors and explanations do not depend on the order in which a source gives its files", async () => {
  const items = itemsIn(
    PODS,
    LOGS,
    "- clusterContainerStatuses: {outcomes: [{warn: {when: == Running, message: W}}, {pass: {message: P}}]}",
    "- clusterResource: {kind: Pod, outcomes: [{pass: {when: .status.phase == 'Running', message: P}}]}",
  );
  const podFile = fc.oneof(
    { weight: 5, arbitrary: fc.subarray([pod("a", "Running", [RUNNING]), pod("b", "Pending", [])]) },
    fc.constantFrom("{", [pod("c", "Running", 7)]),
  );
  const property = fc.asyncProperty(
    fc.array(fc.tuple(podFile, fc.constantFrom("x", "y"), fc.nat()), { maxLength: 4 }),
    async (namespaces) => {
      const entries = namespaces.flatMap(([pods, log, turn], index) => [
        [`cluster-resources/pods/n${index}.json`, pods, turn],
        [`${index}.log`, log, turn],
      ]);
      const inOrder = memoryDocuments({ files: Object.fromEntries(entries) });
      const loadEach = () => entries.toSorted((a, b) => a[2] - b[2]).map(([path]) => path);
      const run = async (documents) => JSON.stringify(await runItems(items, documents, { explain: true }));
      expect(await run({ ...inOrder, loadEach })).toBe(await run(inOrder));
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

describe("an archive", () => {
  /** Two of these are more than the first pass keeps for a glob. */
  const PADDING = " ".repeat(8 * 2 ** 20);
  const padded = (data) => JSON.stringify(data) + PADDING;
  const NAMESPACES = ["c", "a", "d", "b"];
  const warning = (message) => object("e", { type: "Warning", message, involvedObject: { kind: "Pod", name: "p" } });
  const pending = (namespace) => ({ ...pod("p", "Pending", []), metadata: { name: "p", namespace } });
  const FILES = NAMESPACES.flatMap((name) => [
    [`b/cluster-resources/pods/${name}.json`, padded(list(pending(name)))],
    [`b/cluster-resources/events/${name}.json`, padded(list(warning(name)))],
    [`b/${name}.log`, padded(name === "d" ? "x" : "y")],
  ]);

  async function resultsAndPasses(...lines) {
    let passes = 0;
    const items = itemsIn(...lines);
    const onProgress = (fraction) => (passes += Math.floor(fraction));
    const documents = await openDocuments(saved(tarOf(FILES), "b.tar"), { expect: filesRead(items), onProgress });
    const { results } = await runItems(items, documents);
    return [brief(results.filter(({ status }) => status !== "unmatched")), passes];
  }

  test("is read once if the declared files fit in memory", async () => {
    expect(await resultsAndPasses(LOGS.replace("*", "d"))).toEqual([["warn: W"], 1]);
  });

  test("is read once more for all the analyzers that go through files", async () => {
    const each = "- clusterResource: {kind: Pod, outcomes: [{pass: {message: '{{ .Resource.metadata.namespace }}'}}]}";
    expect(await resultsAndPasses(LOGS, each)).toEqual([["warn: W", "pass: a", "pass: b", "pass: c", "pass: d"], 2]);
  });

  test("loads at once all that they turn out to read beside those files", async () => {
    expect(await resultsAndPasses(PODS)).toEqual([["fail: a", "fail: b", "fail: c", "fail: d"], 4]);
  });

  test("loads at once all the files of a kind that an expression reads", async () => {
    const count = "- expression: {value: resources('Pod') | count, outcomes: [{pass: {message: '{{ .Value }}'}}]}";
    const [results, passes] = await resultsAndPasses(count);
    expect(results).toEqual(["pass: 4"]);
    expect(passes).toBeLessThanOrEqual(2);
  });
});
