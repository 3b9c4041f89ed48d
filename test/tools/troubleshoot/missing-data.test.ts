import { describe, expect, test } from "vitest";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { defineAnalyzer } from "../../../src/tools/troubleshoot/declaration.js";
import { DEFINITIONS, INSTALLERS, list, node, NODES, object, pod, RUNNING, veleroFile } from "./bundle.js";
import { brief, bundleWith, run } from "./support.js";

const PASS = { outcomes: [{ pass: { message: "P" } }] };
const statuses = async (name, body, files, options) =>
  (await run(name, body, { documents: memoryDocuments({ files }), ...options })).map(({ status }) => status);

describe("some namespaces", () => {
  const files = {
    "cluster-resources/namespaces.json": list(object("shop"), object("hidden")),
    "cluster-resources/pods/shop.json": list(pod("web", "Running", [RUNNING])),
    "cluster-resources/deployments/shop.json": list(),
  };

  test.each([
    ["clusterContainerStatuses", PASS, ["unchecked"]],
    ["clusterContainerStatuses", { ...PASS, namespaces: ["shop", "hidden"] }, ["unchecked"]],
    ["clusterContainerStatuses", { ...PASS, namespaces: ["shop"] }, ["pass"]],
    ["clusterPodStatuses", PASS, ["pass", "unchecked"]],
    ["clusterPodStatuses", { outcomes: [{ warn: {} }] }, ["warn", "unchecked"]],
    ["clusterPodStatuses", { outcomes: [{ fail: {} }] }, ["fail"]],
    ["clusterResource", { ...PASS, kind: "Pod" }, ["pass", "unchecked"]],
    ["deploymentStatus", {}, ["unchecked"]],
    ["deploymentStatus", { ...PASS, name: "web", namespace: "hidden" }, ["unchecked"]],
    ["deploymentStatus", { ...PASS, name: "web", namespace: "nowhere" }, ["unmatched"]],
  ])("%s %j", async (name, body, wanted) => expect(await statuses(name, body, files)).toEqual(wanted));

  test("a namespace that could not be collected leaves no pass for the whole", async () => {
    const errors = { "cluster-resources/pods-errors.json": { hidden: "forbidden" } };
    expect(await statuses("clusterContainerStatuses", PASS, { ...files, ...errors })).toEqual(["error"]);
  });
});

describe("some nodes", () => {
  test.each([
    ["sysctl", "sysctl/b", "sysctl"],
    ["nodeMetrics", "node-metrics/b.json", "nodeMetrics"],
  ])("%s", async (name, path, collector) => {
    const files = { [path]: undefined };
    const message = `unchecked: ${path} was not collected; the \`${collector}\` collector saves it`;
    expect(brief(await run(name, PASS, { files }))).toEqual([message]);
    expect(brief(await run(name, { outcomes: [{ warn: { message: "W" } }] }, { files }))).toEqual(["warn: W", message]);
    const redacted = { ...files, [NODES]: list(node("a"), node("ip-***HIDDEN***")) };
    expect(brief(await run(name, PASS, { files: redacted }))).toEqual(["pass: P"]);
  });

  test("`fileNotCollected` cannot pass", async () => {
    const files = {
      "host-collectors/system/node_list.json": { nodes: ["a", "b"] },
      "host-collectors/filesystemPerformance/a/filesystemPerformance.json": {},
    };
    const withVerdict = (verdict) =>
      statuses("host filesystemPerformance", { outcomes: [{ [verdict]: { when: "fileNotCollected" } }] }, files);
    expect([await withVerdict("pass"), await withVerdict("warn")]).toEqual([["unchecked"], ["warn"]]);
  });
});

describe("what is not installed needs no data", () => {
  const SYSTEM_PODS = "cluster-resources/pods/kube-system.json";

  test.each([
    ["cephStatus", {}, DEFINITIONS, "cephclusters.ceph.rook.io"],
    ["longhorn", {}, DEFINITIONS, "volumes.longhorn.io"],
    ["weaveReport", { reportFileGlob: "weave/*" }, SYSTEM_PODS, "weave-net-x7k2p"],
  ])("%s", async (name, body, path, sign) => {
    expect(await statuses(name, body, { [path]: list(object("other")) })).toEqual(["unmatched"]);
    expect(await statuses(name, body, { [path]: list(object("other"), object(sign)) })).toEqual(["unchecked"]);
    expect(await statuses(name, body, { [path]: "{" })).toEqual(["unchecked"]);
  });

  test("an Installer that was not collected is absent only if no node is kURL's", async () => {
    const body = { outcomes: [{ pass: { when: "absent" } }] };
    expect(await statuses("kurlSpec", body, { [NODES]: list(node("a")) })).toEqual(["pass"]);
    expect(await run("kurlSpec", body, { files: { [INSTALLERS]: undefined } })).toMatchObject([
      { status: "unchecked" },
    ]);
  });
});

test.each([
  ["goldpinger", {}, { "goldpinger/check_all.json": { hosts: [{ podName: "a" }] } }],
  ["certificates", PASS, { "certificates/certificates.json": [{ source: { secret: "a" }, errors: ["not found"] }] }],
  [
    "host certificatesCollection",
    PASS,
    { "host-collectors/certificatesCollection/certificatesCollection.json": [{ message: "cert-invalid" }] },
  ],
])("%s: a file that holds no answer", async (name, body, files) =>
  expect(await statuses(name, body, files)).toEqual(["unchecked"]),
);

test("OpenShift is known by its nodes where API discovery was not collected", async () => {
  const files = { [NODES]: list(node("a", {}, { labels: { "node.openshift.io/os_id": "rhcos" } })) };
  const outcomes = [{ fail: { when: "== openShift" } }, { pass: {} }];
  expect(await statuses("distribution", { outcomes }, files)).toEqual(["fail"]);
});

describe("an analyzer of the host's own", () => {
  const pass = { status: "pass", message: "All is well" };
  const own = (read, answer, files) => {
    const subjects = (_, context) => (read(context), answer);
    const declaration = { kind: "own", scope: "cluster", doc: "", title: "Own", reads: () => ["queues/a.json"] };
    return statuses("own", PASS, files, { analyzers: [defineAnalyzer({ ...declaration, subjects })] });
  };

  test.each([
    ["a file", (context) => context.fileIfThere(context.savedPath)],
    ["a glob", (context) => context.glob("queues/*")],
    ["a kind", (context) => context.batches("Node")],
    ["the documents", ({ documents }) => documents.collection("Node")],
    ["only what is optional", ({ documents }) => documents.optional(() => documents.file("queues/a.json"))],
    ["nothing", () => {}],
  ])("cannot pass or say nothing if it reads %s, which is not there", async (_, read) => {
    for (const answer of [pass, { ...pass, about: "a" }, { facts: {} }, { status: "unmatched", message: "" }, []]) {
      expect(await own(read, answer, { "other.json": {} })).toEqual(["unchecked"]);
    }
    expect(await own(read, pass, { "queues/a.json": {}, [NODES]: list() })).toEqual(["pass"]);
  });

  test("needs all that it reads, but for what is optional", async () => {
    const files = { "queues/a.json": {} };
    const more = ({ documents }) => documents.file("queues/b.json");
    expect(await own((context) => [context.saved(), more(context)], pass, files)).toEqual(["unchecked"]);
    const optional = (context) => [context.saved(), context.documents.optional(() => more(context))];
    expect(await own(optional, pass, files)).toEqual(["pass"]);
  });
});

describe("a log that Troubleshoot could not read", () => {
  const files = { "app/web/main.log": "fine", "app/db/main-errors.json": '["forbidden"]' };
  const search = async (settings) =>
    brief(
      await run(
        "textAnalyze",
        `{fileName: app/*/*.log, ${settings}, outcomes: [{fail: {when: "true", message: found}}, {pass: {when: "false", message: clean}}]}`,
        { files },
      ),
    );

  test("keeps the others from passing", async () =>
    expect(await search("regex: ERROR")).toEqual(["unchecked: app/db/main.log was not collected"]));
  test("undoes no failure", async () => expect(await search("regex: fine")).toEqual(["fail: found"]));
  test("may be left out", async () =>
    expect(await search("regex: ERROR, excludeFiles: [app/db/*.log]")).toEqual(["pass: clean"]));
});

test("weaveReport says that it has no glob", async () =>
  expect(brief(await run("weaveReport", "{}", { documents: memoryDocuments({}) }))).toContain(
    "unchecked: without `reportFileGlob`, it reads no report",
  ));

test("a run warns of a negation that YAML drops", async () => {
  const spec = `apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
spec:
  analyzers:
    - distribution:
        outcomes:
          - fail:
              when: != eks
`;
  const { notes } = await analyze(spec, bundleWith());
  expect(notes).toMatchObject([{ severity: "warning", code: "misleading-condition", line: 8 }]);
});

describe("a collector that got no answer", () => {
  const outcomes = (...whens) => [...whens.map((when) => ({ fail: { when } })), { pass: { messageExpression: "'P'" } }];
  const REFUSED = { "result.json": { error: { message: "refused" } } };
  const DENIED = { "registry/images.json": { images: { "a:1": { error: "denied" } } } };

  test.each([
    ["http", REFUSED, "statusCode != 200", "error", "the request got no response"],
    ["registryImages", DENIED, "missing > 0", "errors > 0", "a:1 could not be checked"],
  ])("leaves %s no pass, unless an outcome asks about that", async (name, files, test, asking, lack) => {
    expect(brief(await run(name, { outcomes: outcomes(test) }, { files }))).toEqual([
      `unchecked: ${lack}, and no outcome asks about that`,
    ]);
    expect(await statuses(name, { outcomes: [{ pass: { when: asking } }] }, files)).toEqual(["pass"]);
  });

  test("fio's zeros are no fast disk", async () => {
    const jobs = [{ jobname: "fsperf", sync: { lat_ns: { min: 0, max: 0, mean: 0, N: 0 } } }];
    const files = { "host-collectors/filesystemPerformance/filesystemPerformance.json": { jobs } };
    expect(await statuses("host filesystemPerformance", { outcomes: outcomes("p99 > 10ms") }, files)).toEqual([
      "error",
    ]);
  });

  test("one node's error in place of its parameters is no value", async () => {
    const files = { "sysctl/b": "exec /bin/sh: exec format error" };
    expect(await run("sysctl", { outcomes: outcomes("net.ipv4.ip_forward = 0") }, { files })).toMatchObject([
      { status: "unchecked", message: expect.stringContaining("sysctl/b") },
    ]);
  });

  test.each([
    ["app.log", ["unchecked"]],
    ["app-previous.log", ["pass"]],
  ])("a kubelet's excuse in %s", async (fileName, wanted) => {
    const files = { [fileName]: "unable to retrieve container logs for containerd://0f" };
    const body = { fileName, regex: "ERROR", outcomes: [{ pass: { when: "false" } }] };
    expect(await statuses("textAnalyze", body, files)).toEqual(wanted);
  });

  test("Velero is not healthy by backups that it does not read", async () => {
    const ready = (phase) => [object("a", { status: { phase } })];
    const files = {
      [veleroFile("backuprepositories")]: ready("Ready"),
      [veleroFile("backupstoragelocations")]: ready("Available"),
    };
    expect((await run("velero", {}, { files })).at(-1).status).toBe("pass");
    files[veleroFile("backups").replace("json", "yaml")] = JSON.stringify(ready("Failed"));
    expect(await run("velero", {}, { files })).toMatchObject([{ status: "unchecked" }]);
  });
});
