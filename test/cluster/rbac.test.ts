// What `--print-rbac` grants is enough, and is used. The API server's audit log says what was asked of it.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { analyze, collect, openCluster } from "../../src/index.js";
import { WELL_KNOWN_KINDS } from "../../src/kubernetes/known-kinds.js";
import { readSources } from "../../src/sources/node/inputs.js";
import { ANALYZERS } from "../../src/tools/troubleshoot/analyzers/index.js";
import { rbacFor } from "../../src/tools/troubleshoot/rbac/rbac.js";
import { kubeconfigFor, spec } from "../sources/cluster/server.js";
import { folderWith, ROOT } from "../support/cli.js";
import { create, installCrds, waitUntil } from "./support/client.js";
import { startServer } from "./support/server.js";

const RBAC = "/apis/rbac.authorization.k8s.io/v1";
const WIDGETS = { kind: "Widget", plural: "widgets", group: "example.com", version: "v1", namespaced: true };

function crdOf({ kind, plural, group, version, namespaced }) {
  const openAPIV3Schema = {
    type: "object",
    properties: { spec: { type: "object", properties: { size: { type: "integer" } } } },
  };
  const versions = [{ name: version, served: true, storage: true, schema: { openAPIV3Schema } }];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: namespaced ? "Namespaced" : "Cluster", names: { kind, plural }, versions },
  };
}

/** No Pod has a node and the Node has no address, so the server has nowhere to call for logs and metrics. */
async function fill() {
  const addOns = WELL_KNOWN_KINDS.filter(({ group }) => ["velero.io", "cluster.kurl.sh"].includes(group));
  await installCrds(server, [WIDGETS, ...addOns].map(crdOf));
  await create(server, "/api/v1/nodes", {
    metadata: { name: "one" },
    status: { nodeInfo: { kubeletVersion: "v1.34.0" } },
  });
  for (const [namespace, name] of [
    ["shop", "web"],
    ["velero", "velero"],
  ]) {
    const metadata = { name, labels: { app: name } };
    const pod = { metadata, spec: { containers: [{ name, image: `${name}:v1.14.0` }] } };
    await create(server, "/api/v1/namespaces", { metadata: { name: namespace } });
    await create(server, `/api/v1/namespaces/${namespace}/pods`, pod);
    const deployment = { metadata, spec: { selector: { matchLabels: metadata.labels }, template: pod } };
    await create(server, `/apis/apps/v1/namespaces/${namespace}/deployments`, deployment);
  }
  await create(server, "/api/v1/namespaces/shop/secrets", {
    metadata: { name: "database" },
    stringData: { host: "db" },
  });
}

let started, server, audit, asAdministrator;
beforeAll(async () => {
  audit = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-audit-"));
  const rules = [{ level: "Metadata", userGroups: ["system:serviceaccounts"], omitStages: ["ResponseComplete"] }];
  fs.writeFileSync(
    path.join(audit, "policy"),
    JSON.stringify({ apiVersion: "audit.k8s.io/v1", kind: "Policy", rules }),
  );
  const flags = { "audit-policy-file": path.join(audit, "policy"), "audit-log-path": path.join(audit, "log") };
  ({ server } = started = await startServer({ flags }));
  await fill();
  asAdministrator = await openCluster({ kubeconfig: server.kubeconfig });
});
afterAll(async () => {
  await started?.stop();
  fs.rmSync(audit, { recursive: true, force: true });
});

const grantsIn = (roles) =>
  roles.flatMap(({ metadata: { namespace }, rules }) =>
    rules.flatMap(({ apiGroups: [group], resources, resourceNames = [undefined], verbs: [verb] }) =>
      resources.flatMap((full) => {
        const [resource, subresource] = full.split("/");
        return resourceNames.map((name) => ({ verb, group, resource, subresource, namespace, name }));
      }),
    ),
  );

/** Which Pods' logs and which Nodes' metrics are read is known only in a run. */
const describeAccess = ({ verb, resource, subresource, namespace = "*", name = "*" }) =>
  `${verb} ${subresource ? `${resource}/${subresource}` : resource} ${namespace}/${subresource ? "*" : name}`;

function requestsOf(user) {
  const events = fs
    .readFileSync(path.join(audit, "log"), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return events.flatMap((event) =>
    event.user.username === user && event.objectRef ? describeAccess({ ...event, ...event.objectRef }) : [],
  );
}

let accounts = 0;

async function accountWith(roles) {
  const name = `account-${accounts++}`;
  const [user, home] = [`system:serviceaccount:default:${name}`, "/api/v1/namespaces/default/serviceaccounts"];
  await create(server, home, { metadata: { name } });
  for (const role of roles) {
    const { namespace } = role.metadata;
    const plural = namespace ? `${RBAC}/namespaces/${namespace}/role` : `${RBAC}/clusterrole`;
    await create(server, `${plural}s`, { ...role, metadata: { name } });
    await create(server, `${plural}bindings`, {
      metadata: { name },
      subjects: [{ kind: "User", name: user }],
      roleRef: { kind: role.kind, name },
    });
  }
  for (const resourceAttributes of grantsIn(roles)) {
    const review = () =>
      create(server, "/apis/authorization.k8s.io/v1/subjectaccessreviews", { spec: { user, resourceAttributes } });
    await waitUntil("the roles count", async () => (await review()).status.allowed);
  }
  const { token } = (await create(server, `${home}/${name}/token`, { spec: {} })).status;
  const config = kubeconfigFor(server.url, { token }, { "certificate-authority-data": btoa(server.ca) });
  return { user, cluster: await openCluster({ kubeconfig: path.join(folderWith({ config }), "config") }) };
}

async function resultsOn(cluster, sources) {
  const { results } = await analyze(sources, cluster);
  const { saved, missing } = await collect(sources, cluster, { to: path.join(folderWith(), "bundle.tar.gz") });
  return { results: results.map(({ status, title, message }) => ({ status, title, message })), saved, missing };
}

/** Gives the results, and the rights that no request used in just that width. */
async function prove(sources) {
  const { roles, diagnostics } = await rbacFor(sources);
  expect(diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
  const account = await accountWith(roles);
  const found = await resultsOn(account.cluster, sources);
  expect(found).toEqual(await resultsOn(asAdministrator, sources));
  const requests = requestsOf(account.user);
  return {
    ...found,
    unused: grantsIn(roles)
      .map(describeAccess)
      .filter((grant) => !requests.includes(grant)),
  };
}

const sourcesOf = (...texts) => texts.map((text, index) => ({ name: `${index}.yaml`, text }));

const COLLECTORS = [
  { logs: { name: "velero/logs", namespace: "velero" } },
  { logs: { name: "unread", namespace: "default" } },
  {
    certificates: {
      secrets: [{ name: "tls", namespaces: ["shop"] }],
      configMaps: [{ name: "ca", namespaces: ["velero"] }],
    },
  },
  { nodeMetrics: {} },
];
const EXAMPLES = ANALYZERS.filter(({ scope }) => scope !== "host").map(({ kind, example }) => [
  kind,
  { [kind]: parse(example) },
]);

/** What these read on some clusters, but not on this one. */
const UNUSED = {
  // It lists them in each namespace that has a Pod.
  clusterPodStatuses: ["list events */*"],
  velero: ["list resticrepositories */*"],
  // It reads them beside its collector's files, which only a bundle has.
  sysctl: ["list nodes */*"],
};

test.each(EXAMPLES)("%s", async (kind, analyzer) => {
  expect((await prove(sourcesOf(spec([analyzer], COLLECTORS)))).unused).toEqual(UNUSED[kind] ?? []);
});

test("all the analyzers together, which an account without the roles cannot run", async () => {
  const sources = sourcesOf(
    spec(
      EXAMPLES.map(([, analyzer]) => analyzer),
      COLLECTORS,
    ),
  );
  const { results } = await prove(sources);
  expect(JSON.stringify(results)).not.toContain("Forbidden");
  expect(JSON.stringify(await resultsOn((await accountWith([])).cluster, sources))).toContain("Forbidden");
});

test("examples/cluster-health", async () => {
  const { results, unused } = await prove(await readSources([path.join(ROOT, "examples/cluster-health")]));
  expect(results.filter(({ status }) => ["error", "unchecked"].includes(status))).toEqual([]);
  expect(unused).toEqual([]);
});

test("a custom kind, with its CRD among the inputs", async () => {
  const analyzer = (field) => ({
    expression: {
      value: `resources('Widget', 'shop') | count(.spec.${field} == 1)`,
      outcomes: [{ pass: { message: "ok" } }],
    },
  });
  const { results, unused } = await prove(sourcesOf(spec([analyzer("size")]), JSON.stringify(crdOf(WIDGETS))));
  expect([results, unused]).toMatchObject([[{ status: "pass" }], []]);
});
