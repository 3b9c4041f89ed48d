import { expect, test } from "vitest";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { bundleWith, specOf } from "./support.js";

const SPEC = specOf(`- clusterVersion: {checkName: Version, outcomes: [{pass: {}}]}
- clusterVersion: {outcomes: [{pass: {}}], outcome: []}
- deploymentStatus: {name: web, namespace: shop, outcomes: [{pass: {}}]}
- newerAnalyzer: {checkName: Newer}`);

test.each([
  [{ only: ["Version"] }, "pass excluded excluded excluded"],
  [{ only: ["Required Kubernetes Version", "Newer"] }, "excluded pass excluded error"],
  [{ only: ["clusterVersion"], skip: ["Version"] }, "excluded pass excluded excluded"],
  [{ skip: ["web Status", "newerAnalyzer"] }, "pass pass excluded excluded"],
  [{ only: [], skip: [] }, "pass pass pass error"],
])("%j", async (options, wanted) => {
  const { results } = await analyze(SPEC, bundleWith(), options);
  expect(results.map(({ status }) => status).join(" ")).toBe(wanted);
});

test("what is left out keeps its title, says why, and has no notes", async () => {
  const { results, notes } = await analyze(SPEC, bundleWith(), { only: ["Version"] });
  expect(results[1]).toMatchObject({ title: "Required Kubernetes Version", message: "left out by `--only`" });
  expect([notes.length, (await analyze(SPEC, bundleWith())).notes.length]).toEqual([0, 1]);
});

test.each([
  [{ only: ["Version", "Verison"] }, { code: "usage", hint: "did you mean `Version`?" }],
  [{ skip: [""] }, { code: "usage" }],
  [{ only: ["Version"], skip: ["clusterVersion"] }, { code: "nothing-to-check" }],
])("%j is refused", (options, error) => expect(analyze(SPEC, bundleWith(), options)).rejects.toMatchObject(error));
