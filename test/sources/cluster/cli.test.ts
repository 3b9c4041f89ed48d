import { execFile } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import { CLI, ENVIRONMENT, kwhen, ROOT } from "../../support/cli.js";
import { fakeCluster, refusal } from "./server.js";

const SPEC = path.join(ROOT, "examples/live-cluster/spec.yaml");

/** The server is in this process, which therefore must not block. */
function run({ folder, kubeconfig }, ...args) {
  const options = { cwd: folder, env: { ...ENVIRONMENT, KUBECONFIG: kubeconfig } };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], options, (error, stdout) =>
      resolve({ status: error?.code ?? 0, stdout }),
    );
  });
}

test("collect, then analyze", async () => {
  const cluster = await fakeCluster({ answer: ({ pathname }) => pathname.endsWith("/pods") && refusal(403) });
  const collected = await run(cluster, "collect", SPEC, "--cluster", "--to", "b.tgz", "-o", "json");
  expect([collected.status, JSON.parse(collected.stdout).missing]).toEqual([3, [expect.stringContaining("403")]]);
  const live = await run(cluster, "analyze", SPEC, "--cluster");
  expect(live).toEqual({ status: 3, stdout: expect.stringContaining("2 passed") });
  expect(await run(cluster, "analyze", SPEC, "--from", "b.tgz")).toEqual(live);
});

const LIST_READS = `const fs = require("node:fs"), read = fs.readFileSync;
fs.readFileSync = (file, ...rest) => (console.error("read", String(file)), read(file, ...rest));`;

test("code for clusters is loaded only with --cluster", () => {
  const options = { files: { "reads.cjs": LIST_READS }, env: { NODE_OPTIONS: "--require ./reads.cjs" } };
  const forClusters = /^read .*(?:client-node|dist\/cli\/(?:\.\/)?(?:cluster|kubeconfig|client|live|collect(?:ed)?)-)/m;
  const saved = kwhen(["analyze", SPEC, "--from", path.join(ROOT, "examples/operator-requirements/cluster")], options);
  expect(saved.stdout).toContain("Kubernetes is recent enough");
  expect(saved.stderr).not.toMatch(forClusters);
  expect(kwhen(["analyze", SPEC, "--cluster"], options).stderr).toMatch(forClusters);
});
