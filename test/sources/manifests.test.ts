import path from "node:path";
import { describe, expect, test } from "vitest";
import { memoryDocuments } from "../../src/sources/memory.js";
import { openDocuments } from "../../src/sources/node/open.js";
import { DISCOVERY_FILE, SERVER_VERSION_FILE } from "../../src/eval/documents.js";
import { folderWith } from "../support/cli.js";
import { failure } from "../support/errors.js";
import { list, object, resources, summary } from "./support.js";

const typed = (apiVersion, kind) => (name, namespace, rest) => ({ apiVersion, kind, ...object(name, namespace, rest) });
const pod = typed("v1", "Pod");
const open = (files) => openDocuments(folderWith(files));

describe("manifests", () => {
  // prettier-ignore
  test.each([
    ["at any depth", { "b/c/p.yml": pod("q", "a"), "a.json": pod("p", "a"), "p.txt": pod("no", "a") }, "po", "a", "p q"],
    ["not hidden ones", { ".git/p.yaml": "[", "node_modules/p.json": "[", "p.yaml": pod("p") }, "po", undefined, "p"],
    ["with empty documents", { "a.yaml": `\ufeff---\r\n# no\r\n---\r\na: 1\r\n---\r\n${JSON.stringify(pod("p"))}`, "b.yaml": "# none" }, "po", undefined, "p"],
    ["in a List", { "a.json": { kind: "List", items: [pod("p"), pod("q")] } }, "po", undefined, "p q"],
    ["in a bare array", { "a.json": [pod("p")] }, "po", undefined, "p"],
    ["in a typed list", { "a.json": { apiVersion: "apps/v1", kind: "DaemonSetList", items: [object("d")] } }, "ds", undefined, "d"],
    ["without a namespace", { "a.json": pod("p") }, "po", "default", "p"],
    ["saved twice", { "a.json": pod("p"), "a.yaml": pod("p") }, "po", undefined, "p"],
    ["of another group", { "a.json": typed("x.io/v1", "Pod")("p") }, "po", undefined, "<not-collected>"],
    ["of the old group", { "a.json": typed("extensions/v1beta1", "Ingress")("i") }, "ing", undefined, "i"],
    ["of a custom kind", { "a.json": typed("x.io/v1", "Proxy")("p", "a") }, "proxies.x.io", "a", "p"],
    ["of no such kind", { "a.json": pod("p") }, "installers.cluster.kurl.sh", undefined, "<not-collected>"],
    ["in a namespace never seen", { "a.json": pod("p", "a") }, "po", "b", "<not-collected>"],
    ["in one that is seen", { "a.json": [pod("p", "a"), typed("v1", "Service")("s", "b")] }, "po", "b", ""],
    ["said to be none", { "a.json": { apiVersion: "v1", kind: "PodList", items: null } }, "po", "b", ""],
    ["beside a version.yaml of their own", { "version.yaml": "tag: 1", "a.json": pod("p") }, "po", undefined, "p"],
  ])("%s", async (_, files, kind, namespace, want) => {
    expect(summary(await open(files), kind, namespace)).toBe(want);
  });

  test("a definition gives a kind its names", async () => {
    const spec = { group: "x.io", names: { kind: "Mouse", plural: "mice", shortNames: ["ms"] } };
    const definition = typed("apiextensions.k8s.io/v1", "CustomResourceDefinition")("mice.x.io", "", { spec });
    const documents = await open({ "a.json": [definition, typed("x.io/v1", "Mouse")("m", "a")] });
    expect(["mice", "ms", "Mouse"].map((name) => summary(documents, name))).toEqual(["m", "m", "m"]);
    expect(documents.kinds().map(({ plural }) => plural)).toEqual(["customresourcedefinitions", "mice"]);
  });

  test("two different objects of one name are an error", async () => {
    const documents = await open({ "a.json": pod("p"), "b.json": pod("p", "default", { spec: {} }) });
    expect(failure(() => documents.collection("pods")).message).toMatch(/"default\/p".*a\.json and .*b\.json/);
  });

  test("a dump that is cut off anywhere before its kind ends is an error", async () => {
    const dump = "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: q\nkind: List";
    for (let length = "apiVersion:".length; length < dump.length; length++) {
      const documents = await open({ "a.json": pod("p"), "b.yaml": dump.slice(0, length) });
      expect(failure(() => documents.collection("pods")).message, dump.slice(0, length)).toContain("b.yaml");
    }
  });

  const page = { apiVersion: "v1", kind: "PodList", metadata: { continue: "next" }, items: [object("q")] };

  test.each([
    ["items without a kind", { items: [pod("q")] }, "looks cut off"],
    ["a page in an array", [page], "holds only one page"],
    ["an object without a kind", { ...pod("q"), kind: null }, 'has an object of "v1" with no `kind`'],
    ["a kind in lower case", typed("v1", "pod")("q"), 'has an object of the kind "pod"'],
    ["a kind with a zero-width space", typed("apps/v1", "Deployment\u200b")("q"), "has an object of the kind"],
    ["a misspelled list", { apiVersion: "v1", kind: "list", items: [pod("q")] }, 'has an object of the kind "list"'],
    ["nothing but a byte order mark", "\ufeff\r\n", "is empty"],
  ])("a file of %s is an error", async (_, content, message) => {
    const documents = await open({ "a.json": pod("p"), "b.json": content });
    expect(failure(() => documents.collection("pods")).message).toContain(`b.json ${message}`);
  });

  test("a page is refused in memory too, but the last one is not", () => {
    expect(failure(() => memoryDocuments({ objects: [page] })).message).toContain("one page");
    expect(summary(memoryDocuments({ objects: [{ ...page, metadata: { continue: "" } }] }), "pods")).toBe("q");
  });

  test("a broken file matters only once objects are asked for", async () => {
    const documents = await open({ "postgres/x.json": "{}", "values.yaml": "a:\n  - [" });
    expect(documents.file("postgres/x.json").text).toBe("{}");
    expect(documents.file(SERVER_VERSION_FILE)).toBeUndefined();
    expect(failure(() => documents.collection("pods"))).toMatchObject({ code: "yaml", line: 2 });
  });

  test("the version and discovery are where a bundle has them", async () => {
    const discovery = { kind: "APIResourceList", groupVersion: "v1", resources: [] };
    const documents = await open({ "version.json": { serverVersion: { gitVersion: "v1.30.4" } }, "a.json": discovery });
    const read = (file) => JSON.parse(documents.file(file).text);
    expect(read(SERVER_VERSION_FILE)).toEqual({ info: { gitVersion: "v1.30.4" }, string: "v1.30.4" });
    expect(read(DISCOVERY_FILE)).toEqual([discovery]);
  });

  test("one file is a source, also when kubectl found nothing", async () => {
    const folder = folderWith({ "pods.txt": pod("p"), "none.yaml": { kind: "List", items: [] } });
    expect(summary(await openDocuments(path.join(folder, "pods.txt")), "pods")).toBe("p");
    expect(summary(await openDocuments(path.join(folder, "none.yaml")), "pods")).toBe("<not-collected>");
  });
});

describe("documents in memory", () => {
  const base = memoryDocuments({
    collectedAt: "2024-05-01T00:00:00Z",
    files: {
      "logs/a.log": "old",
      ...resources({
        "pods/a.json": list(object("p", "a", { spec: "old" }), object("q", "a")),
        "pods/b.json": list(object("p", "b")),
        "services-errors.json": { a: "forbidden" },
        "custom-resources/mice.x.io/a.yaml": [typed("x.io/v1", "Mouse")("m", "a")],
      }),
    },
  });
  const over = (options) => memoryDocuments({ base, ...options });

  test("an object replaces one of its kind, namespace and name, and leaves the base alone", () => {
    const specs = (documents) =>
      documents.collection("pods").batches.flatMap((batch) => batch.read().map(({ spec }) => spec));
    expect(specs(over({ objects: [pod("p", "a", { spec: "new" })] }))).toEqual(["new", undefined, undefined]);
    expect(specs(base)).toEqual(["old", undefined, undefined]);
  });

  // prettier-ignore
  test.each([
    ["a file replaces a file", { files: resources({ "pods/a.json": list(object("r", "a")) }) }, "po", undefined, "r p"],
    ["and its twin", { files: resources({ "custom-resources/mice.x.io/a.json": [] }) }, "mice.x.io", "a", ""],
    ["an object goes over a file", { files: resources({ "pods/b.json": [object("r", "b")] }), objects: [pod("r", "b")] }, "po", "b", "r"],
    ["a new namespace", { objects: [pod("r", "c")] }, "po", "c", "r"],
    ["a new kind", { objects: [{ kind: "Deployment", ...object("d") }] }, "deploy", undefined, "d"],
    ["a new custom kind", { objects: [typed("x.io/v1", "Cat")("c")] }, "cats", undefined, "c"],
    ["a kind whose plural only the base knows", { objects: [typed("x.io/v1", "Mouse")("n", "a")] }, "mice", "a", "n m"],
    ["a name that the base finds ambiguous", { objects: [typed("velero.io/v1", "Backup")("b")] }, "Backup", undefined, "b"],
    ["a gap that neither fills", { objects: [pod("r", "c")] }, "po", "d", "<not-collected>"],
    ["a failure below", { objects: [typed("v1", "Service")("s", "a")] }, "svc", "a", "s <collection-failed>"],
    ["a failure above", { files: resources({ "pods-errors.json": { b: "no" } }) }, "po", "b", "p <collection-failed>"],
  ])("%s", (_, options, kind, namespace, want) => expect(summary(over(options), kind, namespace)).toBe(want));

  test("files, kinds and the time come from both", () => {
    const documents = over({ files: { "logs/a.log": "new", "/logs/b.json": { a: 1 } }, objects: [{ kind: "Job" }] });
    expect(documents.glob("logs/*").map((file) => documents.file(file).text)).toEqual(["new", '{\n  "a": 1\n}']);
    expect(documents.kinds().map(({ kind }) => kind)).toEqual(["Job", "Pod", "Mouse"]);
    expect(String(documents.collectedAt())).toBe("2024-05-01T00:00:00Z");
    expect(String(over({ collectedAt: new Date(0) }).collectedAt())).toBe("1970-01-01T00:00:00Z");
    expect(failure(() => documents.collection("Dog")).code).toBe("unknown-kind");
  });

  test.each([
    [{ objects: [object("p")] }, "object 1 has no `kind`"],
    [{ files: { "../x": "" } }, "outside"],
    [{ files: { "/": "" } }, "not the path of a file"],
    [{ collectedAt: "yesterday" }, "not a time"],
    [{ collectedAt: new Date("never") }, "not a time"],
  ])("%j is refused", (options, message) => expect(failure(() => memoryDocuments(options)).message).toContain(message));
});
