import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { withDocuments } from "../../../src/eval/documents.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { ask, fakeCluster, KURL, object, refusal, spec } from "./server.js";

const pods = (count) => Array.from({ length: count }, (_, index) => object("Pod", `shop/web-${index}`));
const on = (pathname, answer) => (url) => url.pathname === pathname && answer;
const POD_NAMES = "resources('Pod') | map(.metadata.name)";
const failed = (text) => ({ code: "collection-failed", message: expect.stringMatching(text) });

describe("reading", () => {
  const objects = [
    object("Pod", "b/one"),
    object("Pod", "a/two"),
    object("Node", "n1"),
    object("Widget", "a/w"),
    object("Gadget", "g"),
  ];

  test.each([
    ["resources('po') | map([.apiVersion, .kind, .metadata.name] | join(' '))", ["v1 Pod two", "v1 Pod one"]],
    ["resources('Pod', 'b') | count", 1],
    ["resources('Pod', 'nowhere')", []],
    ["resources('nodes', 'ignored') | count", 1],
    ["resource('wd', 'a', 'w').apiVersion", "example.com/v1"],
    ["resource('gadgets.example.com', 'g').apiVersion", "example.com/v2"],
    ["resources('Installer')", []],
    ["resources('CronJob')", []],
    ["(file('/cluster-info/cluster_version.json') | fromJson).string", "v1.31.2"],
    ["files('cluster-resources/resources.json') | first | fromJson | any(.groupVersion == 'apps/v1')", true],
  ])("%s", async (expression, want) => {
    expect(await ask(await (await fakeCluster({ objects })).open(), expression)).toEqual(want);
  });

  test.each([
    ["resources('Widgit')", "unknown-kind"],
    ["resources('Pod', '../secrets')", "usage"],
    ["resources('Pod', '')", "usage"],
    ["file('host-collectors/system/cpu.json')", "needs-bundle"],
    ["files('*')", "needs-bundle"],
    ["file('cluster-resources/image-pull-secrets/a/b.json')", "not-collected"],
  ])("%s is %s", async (expression, code) => {
    await expect(ask(await (await fakeCluster()).open(), expression)).rejects.toMatchObject({ code });
  });

  test("only what is read is fetched, once, and only with GET", async () => {
    const cluster = await fakeCluster({ objects });
    const documents = await cluster.open();
    expect(cluster.paths()).toEqual([]);
    await ask(
      documents,
      "[resources('deploy', 'a'), resources('deployments', 'a'), resources('po'), resources('po', 'a')]",
    );
    expect(cluster.paths()).toEqual([
      "/apis",
      "/apis/apps/v1",
      "/apis/apps/v1/namespaces/a/deployments?limit=500",
      "/api/v1",
      "/api/v1/pods?limit=500",
    ]);
    expect(new Set(cluster.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
  });

  test("four requests at a time", async () => {
    let [running, most] = [0, 0];
    const answer = async () => {
      most = Math.max(most, ++running);
      await sleep(100);
      running--;
    };
    const documents = await (await fakeCluster({ answer })).open();
    expect((await withDocuments(documents, () => documents.kinds())).map(({ kind }) => kind)).toContain("Widget");
    expect(most).toBeGreaterThan(1);
    expect(most).toBeLessThanOrEqual(4);
  });

  test.each([
    [undefined, 11],
    [on("/api/v1/pods", refusal(403)), 31],
  ])("a walk through namespaces ends in one list, where that is allowed", async (answer, lists) => {
    const names = Array.from({ length: 30 }, (_, index) => `n${index}`);
    const cluster = await fakeCluster({ objects: names.map((name) => object("Pod", `${name}/p`)), answer });
    expect(await ask(await cluster.open(), `${JSON.stringify(names)} | sum(resources('Pod', .) | count)`)).toBe(30);
    expect(cluster.paths().filter((path) => path.includes("pods"))).toHaveLength(lists);
  });

  test("two rules may run at once", async () => {
    const documents = await (await fakeCluster({ objects })).open();
    expect(await Promise.all([POD_NAMES, POD_NAMES].map((rule) => ask(documents, `${rule} | count`)))).toEqual([2, 2]);
  });

  test("progress names what is being read, and ends", async () => {
    const heard = [];
    const cluster = await fakeCluster({ objects: pods(3), pageSize: 2 });
    await ask(await cluster.open({ onProgress: (activity) => heard.push(activity) }), POD_NAMES);
    expect(heard).toEqual(["pods", "pods: 2 objects", "pods: 3 objects", undefined]);
  });
});

describe("paging", () => {
  test("any split into pages, empty ones too, gives the whole list", async () => {
    let pages;
    const answer = ({ pathname, searchParams }) => {
      const at = Number(searchParams.get("continue")?.slice(2) ?? 0);
      const metadata = { continue: at + 1 < pages.length ? `+&${at + 1}` : undefined };
      const items = pages[at].map((name) => object("Pod", `a/${name}`));
      return pathname.endsWith("/pods") && { body: { metadata, items: items.length > 0 ? items : null } };
    };
    const cluster = await fakeCluster({ answer });
    const property = fc.asyncProperty(fc.array(fc.array(fc.nat().map(String)), { minLength: 1 }), async (given) => {
      pages = given;
      expect(await ask(await cluster.open(), POD_NAMES)).toEqual(given.flat());
    });
    await fc.assert(property, { numRuns: 15 });
  });

  test.each([
    [1, "?limit=500&continue=2"],
    [Infinity, "/api/v1/pods"],
  ])("a list starts again when its token has expired %d times", async (times, lastRequest) => {
    let expired = 0;
    const gone = { status: 410, body: { reason: "Expired", metadata: { continue: "2" } } };
    const objects = pods(3);
    const answer = ({ searchParams }) => {
      if (!searchParams.has("continue") || expired++ >= times) return undefined;
      objects[0] = object("Pod", "shop/newer");
      return gone;
    };
    const cluster = await fakeCluster({ objects, pageSize: 2, answer });
    expect(await ask(await cluster.open(), POD_NAMES)).toEqual(["newer", "web-1", "web-2"]);
    expect(cluster.paths().at(-1).endsWith(lastRequest)).toBe(true);
  });

  test("a failure on a later page is no shorter list", async () => {
    const answer = ({ searchParams }) => searchParams.has("continue") && refusal(500, "etcd is down");
    const cluster = await fakeCluster({ objects: pods(3), pageSize: 2, answer });
    await expect(ask(await cluster.open(), POD_NAMES)).rejects.toMatchObject(failed(/500.*etcd is down/));
  });

  test("the pages of a list count towards one limit", async () => {
    const documents = await (
      await fakeCluster({ objects: pods(90), pageSize: 5 })
    ).open({ limits: { documentSize: 2000 } });
    await expect(ask(documents, POD_NAMES)).rejects.toMatchObject(failed(/documentSize/));
  });
});

describe("a busy server", () => {
  test.each([
    [429, { "retry-after": "1" }, 950],
    [429, {}, 950],
    [429, { "retry-after": new Date(0).toUTCString() }, 0],
    [503, { "retry-after": "0" }, 0],
  ])("%d with %j is tried again", async (status, headers, wait) => {
    const times = [];
    const answer = ({ pathname }) =>
      pathname.endsWith("pods") && times.push(Date.now()) === 1 && refusal(status, "", headers);
    expect(await ask(await (await fakeCluster({ objects: pods(1), answer })).open(), POD_NAMES)).toEqual(["web-0"]);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(wait);
  });

  test.each([
    ["0", 11],
    ["3600", 1],
  ])("Retry-After %s for ever ends after %d requests", async (seconds, count) => {
    const cluster = await fakeCluster({ answer: () => refusal(429, "", { "retry-after": seconds }) });
    await expect(ask(await cluster.open(), POD_NAMES)).rejects.toMatchObject(failed(`429.*wait ${seconds} s`));
    expect(cluster.requests).toHaveLength(count);
  });
});

describe("a failure is never an empty list", () => {
  const LIST = "/apis/cluster.kurl.sh/v1beta1/installers";
  const half = (then) => (url, _, response) => {
    if (url.pathname !== LIST) return undefined;
    response.write('{"items": []', () => then(response));
    return "taken";
  };
  const kurlSpec = spec([{ kurlSpec: { outcomes: [{ pass: { when: "absent", message: "" } }] } }]);

  test.each([
    ["forbidden", on(LIST, refusal(403, "installers is forbidden")), /403 Forbidden: installers is forbidden/],
    ["unauthorized", () => refusal(401), /401 Unauthorized/],
    ["gone since discovery", on(LIST, refusal(404)), /404/],
    ["no list of groups", on("/apis", refusal(403)), /403/],
    ["no discovery of the group", on("/apis/cluster.kurl.sh/v1beta1", refusal(503)), /503/],
    ["a login page", () => ({ body: "<html>" }), /not that of a Kubernetes API server/],
    ["other JSON", () => ({ body: {} }), /not that of a Kubernetes API server/],
    ["no items", on(LIST, { body: {} }), /not that of/],
    ["pages in a circle", on(LIST, { body: { items: [], metadata: { continue: "x" } } }), /not that of/],
    ["a redirect", on(LIST, { status: 302, headers: { location: "/api/v1/pods" }, body: "" }), /302/],
    ["silence", on(LIST, "taken"), /timed out after 1 s/],
    ["silence halfway", half(() => {}), /timed out/],
    ["a cut", half((response) => response.destroy()), /aborted|hang up/],
  ])("%s", async (_, answer, message) => {
    const documents = await (await fakeCluster({ apis: KURL, answer })).open({ requestTimeout: 1 });
    expect((await analyze(kurlSpec, documents)).results).toMatchObject([{ status: "error", error: failed(message) }]);
  });

  test("a stopped server", async () => {
    const cluster = await fakeCluster();
    cluster.stop();
    const documents = await cluster.open();
    for (const rule of [POD_NAMES, "resources('Widget')", "file('cluster-resources/resources.json')"]) {
      await expect(ask(documents, rule)).rejects.toMatchObject(failed(/cannot reach http:.*ECONNREFUSED/));
    }
  });

  test("a group that is down leaves in doubt only the names that no other group has", async () => {
    const documents = await (await fakeCluster({ answer: on("/apis/example.com/v2", refusal(503)) })).open();
    expect(await ask(documents, "[resources('Pod'), resources('installers.cluster.kurl.sh')]")).toEqual([[], []]);
    for (const kind of ["Gadget", "Volume"]) {
      await expect(ask(documents, `resources('${kind}')`)).rejects.toMatchObject(failed(/cannot tell which kind/));
    }
    const discovery = await ask(documents, "file('cluster-resources/resources.json') | fromJson");
    expect(discovery).toContainEqual({ groupVersion: "example.com/v2", resources: [] });
    expect(await ask(documents, "[serves('example.com/v1', 'Widget'), serves('example.com/v3')]")).toEqual([
      true,
      false,
    ]);
    await expect(ask(documents, "serves('example.com/v2')")).rejects.toMatchObject({ code: "not-collected" });
  });

  test.each([
    ["/apis/apps/v1", refusal(403), "cluster-resources/resources.json"],
    ["/version", { body: {} }, "cluster-info/cluster_version.json"],
    ["/api/v1/namespaces/a/secrets/b", refusal(403), "secrets/a/b.json"],
    ["/api/v1/namespaces/a/secrets/b", { status: 404, body: "no such page" }, "secrets/a/b.json"],
    ["/api/v1/namespaces/a/secrets/b", { body: {} }, "secrets/a/b.json"],
  ])("%s answers %j", async (pathname, given, file) => {
    const documents = await (await fakeCluster({ answer: on(pathname, given) })).open();
    await expect(ask(documents, `file('${file}')`)).rejects.toMatchObject({ code: "collection-failed" });
  });

  test("validate does not take forbidden CRDs for missing ones", async () => {
    const documents = await (await fakeCluster({ answer: () => refusal(403) })).open();
    const widget = { name: "w.yaml", text: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}" };
    await expect(withDocuments(documents, () => validate([widget], { documents }))).rejects.toMatchObject(
      failed(/403/),
    );
  });
});
