import path from "node:path";
import { describe, expect, test } from "vitest";
import { DISCOVERY_FILE, SERVER_VERSION_FILE, withDocuments } from "../../src/eval/documents.js";
import { openDocuments } from "../../src/sources/node/open.js";
import { folderWith, startKwhen } from "../support/cli.js";
import { failure } from "../support/errors.js";
import { fakeCluster } from "./cluster/server.js";
import { archiveOf, list, object, resources, summary } from "./support.js";

const pod = (name, phase) => ({ apiVersion: "v1", kind: "Pod", ...object(name, "shop", { status: { phase } }) });
const discovery = (groupVersion) => ({ kind: "APIResourceList", groupVersion, resources: [] });
const groupsIn = (documents) => JSON.parse(documents.file(DISCOVERY_FILE).text).map((one) => one.groupVersion);
const all = (...items) => ({ apiVersion: "v1", kind: "List", items });
const open = (...folders) => openDocuments(folders.map((files) => folderWith(files)));

/** Too large for the first pass through an archive to keep. */
const LARGE = "x".repeat(5 * 2 ** 20);

describe("several sources of manifests", () => {
  test("are read as one folder", async () => {
    const names = { kind: "Goose", plural: "geese" };
    const spec = { group: "example.com", scope: "Cluster", names, versions: [{ name: "v1", served: true }] };
    const crd = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", ...object("geese"), spec };
    const goose = { apiVersion: "example.com/v1", kind: "Goose", ...object("grey") };
    const documents = await open(
      { "a.json": all(pod("api"), pod("web"), crd, discovery("v1")), "logs/a.log": "a" },
      { "b.json": all(pod("web"), pod("db"), goose, discovery("apps/v1")), "logs/b.log": "b" },
      { "version.json": { serverVersion: { gitVersion: "v1.31.2" } } },
    );
    expect(summary(documents, "pods")).toBe("api web db");
    expect(summary(documents, "geese")).toBe("grey");
    expect(summary(documents, "nodes")).toBe("<not-collected>");
    expect(documents.glob("logs/*").map((file) => documents.file(file).text)).toEqual(["a", "b"]);
    expect(groupsIn(documents)).toEqual(["v1", "apps/v1"]);
    expect(documents.file(SERVER_VERSION_FILE).text).toContain("v1.31.2");
  });

  test("must agree on an object or a file that two of them hold", async () => {
    const documents = await open(
      { "a.json": pod("web", "Failed"), "same.log": "a", "other.log": "a" },
      { "b.json": pod("web", "Running"), "same.log": "a", "other.log": "b" },
    );
    expect(failure(() => documents.collection("pods")).message).toMatch(/a\.json and .*b\.json twice, and differs/);
    expect(failure(() => documents.file("other.log")).code).toBe("duplicate-file");
    expect(documents.file("same.log").text).toBe("a");
  });

  test("were collected when the latest of them was", async () => {
    const named = (year) =>
      path.join(folderWith({ [`${year}-01-01T00_00_00/a.json`]: pod("web") }), `${year}-01-01T00_00_00`);
    expect(String((await openDocuments([2021, 2023, 2022].map(named))).collectedAt())).toContain("2023");
  });
});

describe("manifests beside", () => {
  const bundle = resources({
    "pods/shop.json": list(pod("api", "Failed"), pod("web", "Failed")),
    "resources.json": [discovery("v1")],
  });
  const manifests = { "a.json": all(pod("web", "Running"), pod("db", "Running"), discovery("apps/v1")) };
  const phases = (documents) =>
    documents
      .collection("pods")
      .batches.flatMap((batch) => batch.read().map(({ metadata, status }) => `${metadata.name} ${status.phase}`))
      .sort();

  test.each([
    [bundle, manifests],
    [manifests, bundle],
  ])("a bundle add objects and replace them, in either order", async (...folders) => {
    const documents = await open(...folders);
    expect(phases(documents)).toEqual(["api Failed", "db Running", "web Running"]);
    expect(groupsIn(documents).sort()).toEqual(["apps/v1", "v1"]);
  });

  test("a bundle may be an archive that needs another pass", async () => {
    const archive = archiveOf([["a.json", { ...pod("db", "Running"), note: LARGE }]]);
    const documents = await openDocuments([folderWith(bundle), archive]);
    expect(await withDocuments(documents, () => phases(documents))).toEqual(["api Failed", "db Running", "web Failed"]);
  });

  test("--cluster do the same, and a bundle is refused", async () => {
    const { kubeconfig } = await fakeCluster({ objects: [pod("api", "Failed"), pod("web", "Failed")] });
    const args = ["eval", "resources('Pod') | map(.metadata.name + .status.phase) | sort | join(' ')", "--from", "."];
    const run = (files) => startKwhen([...args, "--cluster", "--kubeconfig", kubeconfig], folderWith(files)).ended;
    expect(await run(manifests)).toMatchObject({ status: 0, stdout: "apiFailed dbRunning webRunning\n" });
    expect(await run(bundle)).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot be merged") });
  });
});

test("two bundles are refused, and so is no source at all", async () => {
  const bundle = resources({ "nodes.json": list() });
  await expect(open(bundle, { "a.json": pod("web") }, bundle)).rejects.toMatchObject({ code: "ambiguous-source" });
  await expect(open()).rejects.toMatchObject({ code: "usage" });
});
