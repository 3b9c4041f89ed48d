import { expect, onTestFinished, test } from "vitest";
import { openCluster } from "../../src/sources/cluster/open.js";
import { analyze, loadSpecs } from "../../src/tools/troubleshoot/analyze.js";
import { collectorsOf } from "../../src/tools/troubleshoot/collectors/running.js";
import { spec } from "../sources/cluster/server.js";
import { create, waitUntil } from "./support/client.js";
import { addNodeWithLogs } from "./support/kubelet.js";
import { startServer } from "./support/server.js";

const RBAC = "/apis/rbac.authorization.k8s.io/v1/namespaces/default";

// A server of its own, since other tests count the Nodes.
test("the real server hands on logs, to an account with only the collector's rights", async () => {
  const { server, stop } = await startServer();
  onTestFinished(stop);
  const asked = [];
  const logOf = ({ pathname, searchParams }) => {
    asked.push({ pathname, ...Object.fromEntries(searchParams) });
    return searchParams.has("previous") ? undefined : "ERROR no disk\n";
  };
  onTestFinished(await addNodeWithLogs(server, "worker", logOf));
  for (const app of ["web", "db"]) {
    await create(server, "/api/v1/namespaces/default/pods", {
      metadata: { name: app, labels: { app } },
      spec: { nodeName: "worker", containers: [{ name: "main", image: app }] },
    });
  }
  const text = spec(
    [
      {
        textAnalyze: {
          fileName: "shop/*/*.log",
          regex: "ERROR",
          outcomes: [{ fail: { when: "true", message: "found" } }],
        },
      },
    ],
    [{ logs: { name: "shop", namespace: "default", selector: ["app in (web)"], limits: { maxAge: "1h" } } }],
  );
  const results = async () =>
    (await analyze(text, await openCluster({ kubeconfig: server.kubeconfig, context: "unprivileged" }))).results;
  expect(await results()).toMatchObject([{ status: "error", message: expect.stringContaining("403") }]);

  const [{ rights }] = collectorsOf(loadSpecs({ sources: [{ name: "spec.json", text }], notes: [] }));
  const rules = rights.map(({ group, resource, verbs }) => ({ apiGroups: [group], resources: [resource], verbs }));
  await create(server, `${RBAC}/roles`, { metadata: { name: "logs" }, rules });
  await create(server, `${RBAC}/rolebindings`, {
    metadata: { name: "logs" },
    roleRef: { kind: "Role", name: "logs" },
    subjects: [{ kind: "User", name: "unprivileged" }],
  });
  await waitUntil("the role counts", async () => (await results())[0].status !== "error", 20);
  expect(await results()).toMatchObject([{ status: "fail", subject: "shop/web/main.log" }]);
  expect(asked).toContainEqual({ pathname: "/containerLogs/default/web/main", sinceTime: expect.any(String) });
});
