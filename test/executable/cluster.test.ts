// The executable and examples/shipping/job.yaml against a real API server. It has no kubelet, so a test stands in for one.
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { create, request, waitUntil } from "../cluster/support/client.js";
import { admitPodOf, argumentsOf, createRestrictedNamespace } from "../cluster/support/jobs.js";
import { findHelm, findKubectl } from "../cluster/support/programs.js";
import { startServer } from "../cluster/support/server.js";
import { folderWith, ROOT } from "../support/cli.js";
import { EXECUTABLE, folderWithLinks, run } from "./support.js";

const KUBECTL = findKubectl();
const HELM = findHelm();
const MANIFEST = path.join(ROOT, "examples/shipping/job.yaml");
const NAME = "shop-preflight";
const RBAC = "/apis/rbac.authorization.k8s.io/v1";
const MERGE = "application/merge-patch+json";

let server, stop;

beforeAll(async () => {
  ({ server, stop } = await startServer());
  await create(server, "/api/v1/nodes", { metadata: { name: "a" }, status: { capacity: { memory: "16Gi" } } });
});

afterAll(() => stop());

const get = (address) => request(server, "GET", address);
const jobIn = (namespace) => `/apis/batch/v1/namespaces/${namespace}/jobs/${NAME}`;
const asAdmin = (program, args, env) =>
  run(program, args, { env: { KUBECONFIG: server.kubeconfig, HOME: folderWith(), ...env } });

async function prepareNamespace(name) {
  await createRestrictedNamespace(server, name);
  const secret = { metadata: { name: "database" }, stringData: { password: "x" } };
  await create(server, `/api/v1/namespaces/${name}/secrets`, secret);
}

/** Has the Job's Pod admitted, and runs its container's arguments with its ConfigMap, as its service account. */
async function runJob(namespace) {
  const core = `/api/v1/namespaces/${namespace}`;
  const { spec } = (await admitPodOf(server, namespace, NAME)).template;
  const { data } = (await get(`${core}/configmaps/${spec.volumes[0].configMap.name}`)).body;
  const { status } = await create(server, `${core}/serviceaccounts/${spec.serviceAccountName}/token`, { spec: {} });
  const kubeconfig = {
    clusters: [{ name: "a", cluster: { server: server.url, "certificate-authority-data": btoa(server.ca) } }],
    users: [{ name: "a", user: { token: status.token } }],
    contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
    "current-context": "a",
  };
  const mounted = argumentsOf(spec, () => folderWith(data));
  return run(EXECUTABLE, mounted, { env: { KUBECONFIG: path.join(folderWith({ kubeconfig }), "kubeconfig") } });
}

const PASSED = { status: 0, stdout: expect.stringContaining("3 passed"), stderr: "" };

test("`kubectl kwhen` reads the cluster", async () => {
  const args = ["kwhen", "eval", "resources('Node') | sum(.status.capacity.memory) == 16Gi", "--cluster"];
  const result = await asAdmin(KUBECTL, args, { PATH: folderWithLinks("kubectl-kwhen") });
  expect(result).toEqual({ status: 0, stdout: "true\n", stderr: "" });
});

test("a bundle that it collects gives the cluster's results", async () => {
  const [spec, bundle] = ["examples/live-cluster/spec.yaml", path.join(folderWith(), "bundle.tar.gz")];
  expect(await asAdmin(EXECUTABLE, ["collect", spec, "--cluster", "--to", bundle])).toMatchObject({ status: 0 });
  const live = await asAdmin(EXECUTABLE, ["analyze", spec, "--cluster"]);
  expect(live.stdout).toContain("Kubernetes is recent enough");
  expect(await run(EXECUTABLE, ["analyze", spec, "--from", bundle])).toEqual(live);
});

test("the Job passes with its permissions, needs each of them, and is not stopped by a warning", async () => {
  await prepareNamespace("shop");
  const kubectl = (verb) => asAdmin(KUBECTL, ["-n", "shop", verb, "-f", MANIFEST]);
  expect(await kubectl("apply")).toMatchObject({ status: 0, stderr: "" });
  expect(await runJob("shop")).toEqual(PASSED);
  for (const role of [`${RBAC}/clusterroles/${NAME}`, `${RBAC}/namespaces/shop/roles/${NAME}`]) {
    const { rules } = (await get(role)).body;
    for (const rule of rules) {
      await request(server, "PATCH", role, { type: MERGE, body: { rules: rules.filter((other) => other !== rule) } });
      const { status, stdout } = await runJob("shop");
      expect({ status, stdout }).toEqual({ status: 3, stdout: expect.stringContaining("2 passed") });
    }
    await request(server, "PATCH", role, { type: MERGE, body: { rules } });
  }
  const setMemory = (memory) =>
    request(server, "PATCH", "/api/v1/nodes/a/status", { type: MERGE, body: { status: { capacity: { memory } } } });
  await setMemory("12Gi");
  expect(await runJob("shop")).toMatchObject({ status: 0, stdout: expect.stringContaining("2 passed, 1 warning") });
  await setMemory("16Gi");
  expect(await kubectl("delete")).toMatchObject({ status: 0 });
});

test("as a Helm hook, the Job runs before the release is installed, and its permissions go afterwards", async () => {
  await prepareNamespace("store");
  const hook = fs.readFileSync(MANIFEST, "utf8").replaceAll("namespace: shop", "namespace: {{ .Release.Namespace }}");
  const chart = folderWith({
    "Chart.yaml": { apiVersion: "v2", name: "shop", version: "1.0.0" },
    "templates/preflight.yaml": hook,
    "templates/app.yaml": { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "app" } },
  });
  const app = "/api/v1/namespaces/store/configmaps/app";
  const installing = asAdmin(HELM, ["install", "shop", chart, "--namespace", "store", "--timeout", "1m"]);
  await waitUntil("Helm has created the Job", async () => (await get(jobIn("store"))).status === 200, 60);
  expect(await runJob("store")).toEqual(PASSED);
  expect((await get(app)).status).toBe(404);

  const now = new Date().toISOString();
  const conditions = ["SuccessCriteriaMet", "Complete"].map((type) => ({ type, status: "True" }));
  const body = { status: { startTime: now, completionTime: now, succeeded: 1, conditions } };
  expect((await request(server, "PATCH", `${jobIn("store")}/status`, { type: MERGE, body })).status).toBe(200);
  expect(await installing).toMatchObject({ status: 0 });
  expect((await get(app)).status).toBe(200);
  expect((await get(`${RBAC}/clusterrolebindings/${NAME}`)).status).toBe(404);
});
