import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { archiveOf } from "../../sources/support.js";
import { kwhen, ROOT } from "../../support/cli.js";

const cwd = path.join(ROOT, "examples/operator-requirements");

test("an unmet requirement exits 3", () => {
  const { status, stdout } = kwhen(["requirements", "csv.yaml", "--from", "cluster", "-o", "json"], { cwd });
  expect([status, JSON.parse(stdout).met]).toEqual([3, false]);
});

test("a bundle may come on standard input", () => {
  const input = fs.readFileSync(
    archiveOf([["b/cluster-info/cluster_version.json", { info: { gitVersion: "v1.30.0" } }]]),
  );
  const csv = {
    apiVersion: "operators.coreos.com/v1alpha1",
    kind: "ClusterServiceVersion",
    spec: { minKubeVersion: "1.30.0", install: { strategy: "deployment" } },
  };
  const { status, stdout } = kwhen(["requirements", "csv.json", "--from", "-"], { files: { "csv.json": csv }, input });
  expect([status, stdout]).toEqual([0, expect.stringContaining("would leave Pending")]);
});

test("without a source it exits 2", () => {
  expect(kwhen(["requirements", "csv.yaml"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--from"),
  });
});
