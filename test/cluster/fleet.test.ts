// The real API server accepts the Jobs of examples/fleet, and their containers' arguments run as processes.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, inject, test } from "vitest";
import { folderWith, kwhen, ROOT } from "../support/cli.js";
import { create, request } from "./support/client.js";
import { admitPodOf, argumentsOf, createRestrictedNamespace } from "./support/jobs.js";
import { findKubectl } from "./support/programs.js";

const server = inject("server");
const NAMESPACE = "fleet";
const EXAMPLE = path.join(ROOT, "examples/fleet");

test("the shards' Job stores what the merge's Job reports", async () => {
  const kubectl = (line) =>
    execFileSync(findKubectl(), ["--kubeconfig", server.kubeconfig, "-n", NAMESPACE, ...line.split(" ")], {
      cwd: EXAMPLE,
      env: { HOME: folderWith() },
    });
  await createRestrictedNamespace(server, NAMESPACE);
  await create(server, `/api/v1/namespaces/${NAMESPACE}/serviceaccounts`, { metadata: { name: "default" } });
  kubectl("create configmap fleet-specs --from-file preflight.yaml --from-file released.yaml");
  kubectl("apply --warnings-as-errors -f shards.yaml -f merge.yaml");
  const [shards, merge] = [
    await admitPodOf(server, NAMESPACE, "fleet-shards"),
    await admitPodOf(server, NAMESPACE, "fleet-merge"),
  ];
  expect(shards.completionMode).toBe("Indexed");

  const { data } = (await request(server, "GET", `/api/v1/namespaces/${NAMESPACE}/configmaps/fleet-specs`)).body;
  const folders = {
    "fleet-specs": folderWith(data),
    bundles: path.join(EXAMPLE, "bundles"),
    "fleet-results": folderWith(),
  };
  const folderOf = ({ configMap, persistentVolumeClaim }, { subPath = "" }) => {
    const folder = path.join(folders[configMap?.name ?? persistentVolumeClaim.claimName], subPath);
    fs.mkdirSync(folder, { recursive: true });
    return folder;
  };
  const run = (job, index) => kwhen(argumentsOf(job.template.spec, folderOf, { JOB_COMPLETION_INDEX: index }));

  for (let index = 1; index < shards.completions; index++) expect(run(shards, index).status).toBe(0);
  expect(run(merge)).toMatchObject({ status: 2, stderr: expect.stringContaining("shard 0/3 is missing") });
  // A Pod may be run again, even after it has finished.
  expect([run(shards, 0).status, run(shards, 0).status]).toEqual([0, 0]);

  const alone = [
    "fleet",
    "preflight.yaml",
    "--baseline",
    "released.yaml",
    "--sources",
    folders.bundles,
    "-o",
    "markdown",
  ];
  expect(run(merge)).toEqual(kwhen(alone, { cwd: EXAMPLE }));
  expect(run(merge)).toMatchObject({ status: 3, stdout: expect.stringContaining("2 verdicts change, in 2 sources") });
});
