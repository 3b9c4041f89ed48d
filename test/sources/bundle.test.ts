import { describe, expect, test } from "vitest";
import { ParseCache } from "../../src/sources/cache.js";
import { memoryDocuments } from "../../src/sources/memory.js";
import { failure } from "../support/errors.js";
import { list, object, resources, summary } from "./support.js";

const bundle = (files) => memoryDocuments({ files: { "version.yaml": "", ...resources(files) } });
const definition = (plural, kind, scope = "Namespaced") =>
  object(`${plural}.example.com`, undefined, {
    spec: { group: "example.com", scope, names: { plural, kind, shortNames: [plural.slice(0, 3)] } },
  });

const PODS = { "pods/a.json": list(object("p", "a")), "pods/b.json": list(), "pods/logs/a/p/c.log": "text" };
const namespaces = (...names) => ({ "namespaces.json": list(...names.map((name) => object(name))) });
const DEFINED = {
  "custom-resource-definitions.json": list(
    definition("widgets", "Widget"),
    definition("gadgets", "Gadget"),
    definition("zones", "Zone", "Cluster"),
  ),
};
const WIDGETS = { "custom-resources/widgets.example.com/a.json": [object("w", "a", { kind: "Widget" })] };
const WHOLE = { ...PODS, ...namespaces("a", "b"), ...DEFINED, ...WIDGETS, "groups.json": [] };
const customErrors = (content) => ({ "custom-resources/custom-resources-errors.json": content });
const INSTALLERS = "installers.cluster.kurl.sh";
const [FAILED, LACKING] = ["<collection-failed>", "<not-collected>"];

// prettier-ignore
describe.each([
  ["file shapes", [
    ["a list", PODS, "pods", undefined, "p"],
    ["a bare array", { "pods/a.json": [object("p")] }, "pods", "a", "p"],
    ["null items", { "pods/a.json": { items: null } }, "pods", "a", ""],
    ["a list without items", { "pods/a.json": { kind: "PodList" } }, "pods", "a", ""],
    ["null", { "pods/a.json": "null" }, "pods", "a", ""],
    ["one object", { "namespaces.json": object("a") }, "ns", undefined, "a"],
    ["an old name", { "clusterRoleBindings.json": list(object("b")) }, "ClusterRoleBinding", undefined, "b"],
    ["a cluster-scoped kind with a namespace", { "nodes.json": list(object("n")) }, "nodes", "a", "n"],
    ["redacted YAML", { [`custom-resources/${INSTALLERS}/a.yaml`]: "- metadata:\n    name: ***HIDDEN***" }, "Installer", "a", "***HIDDEN***"],
    ["twins", { ...WIDGETS, "custom-resources/widgets.example.com/a.yaml": "broken: [" }, "Widget", undefined, "w"],
    ["a hidden file", { ...PODS, "pods/._a.json": "\0" }, "pods", undefined, "p"],
  ]],
  ["absent files", [
    ["no file of the kind", PODS, "deployments", undefined, LACKING],
    ["no file of a cluster-scoped kind", PODS, "nodes", undefined, LACKING],
    ["a kind that is never saved", WHOLE, "secrets", "a", LACKING],
    ["an empty namespace", PODS, "pods", "b", ""],
    ["a namespace that may exist", PODS, "pods", "c", LACKING],
    ["a namespace that does not exist", WHOLE, "pods", "c", ""],
    ["a namespace outside the chosen ones", { ...PODS, "namespaces.json": [object("a")] }, "pods", "c", LACKING],
    ["a namespace that may be redacted", { ...PODS, ...namespaces("a", "***HIDDEN***") }, "pods", "c", LACKING],
    ["a namespace that was passed over", { ...PODS, ...namespaces("a", "b", "c") }, "pods", "c", LACKING],
    ["all, when some were passed over", { ...PODS, ...namespaces("a", "c", "d") }, "pods", undefined, `p ${LACKING}`],
    ["a broken list of namespaces", { ...PODS, "namespaces.json": "{" }, "pods", undefined, "p"],
    ["a path for a namespace", { ...PODS, "nodes.json": list(object("n")) }, "pods", "../nodes", LACKING],
  ]],
  ["errors files", [
    ["with an empty file", { "nodes.json": "", "nodes-errors.json": ["forbidden"] }, "nodes", undefined, FAILED],
    ["under an old name", { "storage-errors.json": ["forbidden"] }, "sc", undefined, FAILED],
    ["for that namespace", { ...PODS, "pods-errors.json": { c: "forbidden" } }, "pods", "c", FAILED],
    ["for another namespace", { ...PODS, "pods-errors.json": { c: "forbidden" } }, "pods", "a", "p"],
    ["for one of all namespaces", { ...PODS, "pods-errors.json": { c: "forbidden" } }, "pods", undefined, `p ${FAILED}`],
    ["naming another in its text", { ...PODS, "pods-errors.json": ['no list in the namespace "c"'] }, "pods", "a", "p"],
    ["naming none", { ...PODS, "pods-errors.json": [{ code: 500 }] }, "pods", "a", `p ${FAILED}`],
    ["that is no JSON", { "pods-errors.json": "timed out" }, "pods", "a", FAILED],
    ["that is empty", { ...PODS, "pods-errors.json": "{}" }, "pods", undefined, "p"],
    ["for the namespaces", { "namespaces-errors.json": ["forbidden"] }, "pods", undefined, FAILED],
    ["for namespaces that were still read", { ...PODS, "namespaces-errors.json": ["forbidden"] }, "pods", undefined, "p"],
    ["for that custom kind", customErrors({ [INSTALLERS]: "forbidden" }), INSTALLERS, undefined, FAILED],
    ["for it, in a text", customErrors([`${INSTALLERS} is forbidden`]), INSTALLERS, undefined, FAILED],
    ["for another custom kind", { ...WHOLE, ...customErrors({ "zones.example.com": "no" }) }, "gadgets", "a", ""],
    ["for another, in a text", customErrors(["zones.example.com is forbidden"]), INSTALLERS, undefined, LACKING],
    ["for its other namespace", { ...WHOLE, ...customErrors({ "widgets.example.com/b": "no" }) }, "widgets", "a", "w"],
    ["for all custom kinds", customErrors({ crdList: "forbidden" }), INSTALLERS, undefined, FAILED],
    ["for the definitions", { "custom-resource-definitions-errors.json": ["no"] }, INSTALLERS, undefined, FAILED],
  ]],
  ["custom kinds", [
    ["nothing known", PODS, INSTALLERS, undefined, LACKING],
    ["no definition", DEFINED, INSTALLERS, undefined, ""],
    ["none of them", WHOLE, "gadgets", undefined, ""],
    ["none of a cluster-scoped kind", WHOLE, "Zone", undefined, ""],
    ["none in a visited namespace", WHOLE, "widgets", "b", ""],
    ["none in a namespace that does not exist", WHOLE, "wid", "c", ""],
    ["a namespace that was passed over", { ...WHOLE, ...namespaces("a", "b", "c") }, "widgets", "c", LACKING],
    ["all, when one was passed over", { ...WHOLE, ...namespaces("a", "c") }, "widgets", undefined, `w ${LACKING}`],
    ["none in the chosen namespaces", { ...WHOLE, "namespaces.json": [object("a")] }, "gadgets", undefined, LACKING],
    ["a collector that saved none", { ...PODS, ...DEFINED, "groups.json": [] }, "gadgets", "a", LACKING],
    ["a bundle of some kinds only", { ...PODS, ...DEFINED, ...WIDGETS }, "gadgets", "a", LACKING],
    ["known by its file only", { "custom-resources/zones.example.com.yaml": [object("z")] }, "zone", "a", "z"],
  ]],
])("%s", (_, cases) => {
  test("only a kind that Troubleshoot saves is worth another bundle", () => {
    const hint = (kind) => bundle(WHOLE).collection(kind).gap.hint;
    expect(hint("secrets")).toContain("use --cluster");
    expect(hint("configmaps")).toContain("`clusterResources` collector");
  });

  test.each(cases)("%s", (_name, files, kind, namespace, want) => {
    expect(summary(bundle(files), kind, namespace)).toBe(want);
  });
});

test.each([
  ["cut off", '{"items": [{'],
  ["empty", ""],
  ["no list", "{}"],
  ["one page", '{"metadata": {"continue": "next"}, "items": []}'],
  ["a list of texts", '["a"]'],
])("a file that is %s is an error that names it", (_, text) => {
  expect(failure(() => summary(bundle({ "pods/a.json": text }), "pods")).message).toContain("pods/a.json");
});

test("a gap says what failed, and where that is recorded", () => {
  expect(bundle({ "pods-errors.json": { a: "pods is forbidden" } }).collection("po", "a").gap.message).toBe(
    'pods in namespace "a" could not be collected: pods is forbidden (cluster-resources/pods-errors.json)',
  );
});

test("objects get their kind and apiVersion, and are parsed once", () => {
  const documents = bundle({
    "cronjobs/a.json": { kind: "CronJobList", apiVersion: "batch/v1beta1", items: [object("old")] },
    "cronjobs/b.json": { kind: "List", apiVersion: "v1", items: [object("new")] },
  });
  const read = () => documents.collection("cj").batches.map((batch) => batch.read()[0]);
  expect(read()).toMatchObject([
    { kind: "CronJob", apiVersion: "batch/v1beta1" },
    { kind: "CronJob", apiVersion: "batch/v1" },
  ]);
  expect(read()[0]).toBe(read()[0]);
});

describe("names of kinds", () => {
  const served = (group, name, kind) => ({
    groupVersion: `${group}/v1`,
    resources: [
      { name, kind, namespaced: true, shortNames: [`x${name}`] },
      { name: `${name}/status`, kind },
    ],
  });
  const discovery = [served("a.io", "nodes", "Node"), served("a.io", "mice", "Mouse"), served("b.io", "mice", "Mouse")];
  const documents = bundle({ ...WHOLE, "resources.json": discovery });

  test.each([
    ...["Deployment", "DEPLOYMENTS", "deploy", "deployment.apps", "deployments.v1.apps"].map((name) => [name, "apps"]),
    ["storageclass.storage", "storage.k8s.io"],
    ["networkpolicies", "networking.k8s.io"],
    ["pods.v1.", ""],
    ["Node", ""],
    ["nodes.a.io", "a.io"],
    ["xnodes", "a.io"],
    ["Mouse.b.io", "b.io"],
    ["gad", "example.com"],
    ["nodes.longhorn.io", "longhorn.io"],
    ["bsl", "velero.io"],
  ])("%s", (name, group) => expect(documents.collection(name).kind.group).toBe(group));

  test("a name of none, or of several, is an error", () => {
    const error = (name) => failure(() => documents.collection(name));
    expect(error("Widgte")).toMatchObject({ code: "unknown-kind", hint: "did you mean `Widget`?" });
    for (const name of ["", "constructor", "pods.apps"]) expect(error(name).code).toBe("unknown-kind");
    expect(error("Mouse")).toMatchObject({ code: "ambiguous-kind", hint: "use one of: mice.a.io, mice.b.io" });
  });

  test("common names need neither discovery nor definitions", () => {
    const broken = bundle({
      ...PODS,
      [`custom-resources/${INSTALLERS}/a.json`]: [object("kurl")],
      "resources.json": "{",
      "custom-resource-definitions.json": "{",
    });
    expect([summary(broken, "Pod"), summary(broken, INSTALLERS)]).toEqual(["p", "kurl"]);
  });

  test("the kinds that it holds", () => {
    const names = documents.kinds().map(({ kind }) => kind);
    expect(names).toEqual(["Pod", "Namespace", "CustomResourceDefinition", "Widget"]);
  });
});

describe("the time of collection", () => {
  const at = (minute) => `2024-01-01T00:0${minute}:00Z`;
  const nodes = { "nodes.json": list(object("n", "", { status: { conditions: [{ lastHeartbeatTime: at(1) }] } })) };
  const events = { "events/a.json": list({ lastTimestamp: at(2), eventTime: null }, { lastTimestamp: at(0) }) };

  test.each([
    ["leases", { ...nodes, "leases/a.json": list({ spec: { renewTime: at(3) } }) }, at(3)],
    ["heartbeats, past a broken file", { ...nodes, "leases/a.json": "{" }, at(1)],
    ["events after them", { ...nodes, ...events }, at(2)],
  ])("%s", (_, files, want) => expect(String(bundle(files).collectedAt())).toBe(want));

  test("events alone are no evidence", () => expect(String(bundle(events).collectedAt())).not.toContain("2024-01"));
});

test.each([
  ["the first files", "a1 a2 a1 a2", "a1 a2"],
  ["past them, the latest of each kind", "a1 a2 a3 b1 a3 b1 a4 a3 a1", "a1 a2 a3 b1 a4 a3"],
  ["only so many kinds", "a1 a2 a3 b1 c1 b1 a3", "a1 a2 a3 b1 c1 a3"],
  ["the very latest, however large", "huge huge", "huge"],
])("the cache keeps %s", (_, reads, want) => {
  const cache = new ParseCache();
  const parses = [];
  for (const path of reads.split(" ")) {
    cache.get(path[0], path, () => ({ parsed: parses.push(path), size: (path === "huge" ? 100 : 10) * 2 ** 20 }));
  }
  expect(parses.join(" ")).toBe(want);
});
