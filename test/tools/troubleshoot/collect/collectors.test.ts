import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { toAnalysisJson } from "../../../../src/report/analysis-formats.js";
import { collectorsSaving } from "../../../../src/sources/collectors.js";
import { globsOverlap, pathMatcher } from "../../../../src/sources/glob.js";
import { openDocuments } from "../../../../src/sources/node/open.js";
import { analyze, loadSpecs } from "../../../../src/tools/troubleshoot/analyze.js";
import { memoryDocuments } from "../../../../src/sources/memory.js";
import { COLLECTORS } from "../../../../src/tools/troubleshoot/collectors/table.js";
import { collectorsOf } from "../../../../src/tools/troubleshoot/collectors/running.js";
import { AUTHORITY } from "../../../eval/certificates.js";
import { fakeCluster, object, refusal, spec } from "../../../sources/cluster/server.js";
import { folderWith } from "../../../support/cli.js";
import { collectFrom, passIf, plain, rule, statuses } from "./support.js";

const pod = (name, containers, initContainers = []) =>
  object("Pod", name, {
    spec: {
      containers: containers.map((name) => ({ name })),
      initContainers: initContainers.map((name) => ({ name })),
    },
  });

/** `logs` is by `pod/container`, with `-previous` for the previous run. */
function serverWith(logs = {}, objects = [pod("shop/web-1", ["app", "proxy"], ["init"]), pod("shop/web-2", ["app"])]) {
  const answer = ({ pathname, searchParams }, _, response) => {
    const name = /\/pods\/([^/]+)\/log$/.exec(pathname)?.[1];
    if (!name) return undefined;
    const isPrevious = searchParams.has("previous");
    const log = logs[`${name}/${searchParams.get("container")}${isPrevious ? "-previous" : ""}`];
    if (typeof log === "function") return log(response);
    return typeof log === "string" ? { body: log } : (log ?? (isPrevious ? refusal(400) : { body: "fine\n" }));
  };
  return { objects, answer };
}

const outcomes = [{ fail: { when: "true", message: "found" } }, { pass: { when: "false", message: "clean" } }];
const search = (fileName, regex = "ERROR", rest = {}) => ({ textAnalyze: { fileName, regex, outcomes, ...rest } });
const LOGS = { logs: { name: "web", namespace: "shop" } };

async function run(server, analyzers, collectors = [LOGS], options = {}) {
  const cluster = await fakeCluster(server);
  const analysis = await analyze(spec(analyzers, collectors), await cluster.open(options));
  const verdicts = analysis.results.map(({ status, subject }) => `${status} ${subject ?? ""}`.trim());
  return { ...cluster, ...analysis, verdicts, logRequests: cluster.paths().filter((one) => one.includes("/log?")) };
}

describe("logs", () => {
  test("are under the collector's name and under cluster-resources, and each is fetched once", async () => {
    const server = serverWith({ "web-1/init": "ERROR\n", "web-2/app-previous": "ERROR\n" });
    const { verdicts, logRequests, requests } = await run(server, [
      search("web/*/*.log"),
      search("cluster-resources/pods/logs/shop/web-2/*.log"),
    ]);
    expect(verdicts).toEqual([
      "pass web/web-1/app.log",
      "fail web/web-1/init.log",
      "pass web/web-1/proxy.log",
      "fail web/web-2/app-previous.log",
      "pass web/web-2/app.log",
      "fail cluster-resources/pods/logs/shop/web-2/app-previous.log",
      "pass cluster-resources/pods/logs/shop/web-2/app.log",
    ]);
    expect(logRequests).toHaveLength(8);
    expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
  });

  test("are fetched only as far as an analyzer reads them", async () => {
    const other = { logs: { name: "db", namespace: "data" } };
    const { paths } = await run(serverWith(), [search("web/web-1/proxy.log")], [LOGS, other]);
    expect(paths()).toEqual([
      "/api/v1/namespaces/shop/pods?limit=500",
      "/api/v1/namespaces/shop/pods/web-1/log?container=proxy&tailLines=10000",
    ]);
    expect((await run(serverWith(), [{ clusterVersion: { outcomes: passIf(">= 1.0.0") } }])).paths()).toEqual([
      "/version",
    ]);
  });

  test("take the selector, the containers and the timestamps", async () => {
    const logs = { name: "web", selector: ["app=web", "tier"], containerNames: ["proxy"], timestamps: true };
    const { paths, verdicts } = await run(
      serverWith(),
      [search("web/*/proxy.log"), search("web/*/app.log")],
      [{ logs }],
    );
    expect(paths()).toEqual([
      "/api/v1/pods?limit=500&labelSelector=app%3Dweb%2Ctier",
      "/api/v1/namespaces/shop/pods/web-1/log?container=proxy&tailLines=10000&timestamps=true",
    ]);
    expect(verdicts).toEqual(["pass web/web-1/proxy.log", "warn web/*/app.log"]);
  });

  test.each([
    [{}, { tailLines: "10000", limitBytes: "5000000" }],
    [
      { maxLines: 5, maxBytes: 9 },
      { tailLines: "5", limitBytes: "9" },
    ],
    [{ maxLines: 5, maxAge: "1h", sinceTime: "2025-01-02T03:04:05Z" }, { sinceTime: "2025-01-02T03:04:05Z" }],
    [
      { maxLines: 5, maxAge: "1h" },
      { sinceTime: expect.toSatisfy((time) => Math.abs(Date.now() - Date.parse(time) - 3_600_000) < 600_000) },
    ],
    [{ maxLines: 5, maxAge: "1d" }, {}],
  ])("limits %j", async (limits, query) => {
    const { logRequests } = await run(
      serverWith(),
      [search("web/web-2/app.log")],
      [{ logs: { ...LOGS.logs, limits } }],
    );
    expect(Object.fromEntries(new URL(logRequests[0], "http://fake").searchParams)).toEqual({
      container: "app",
      ...query,
    });
  });

  test("end at maxBytes, even if the server goes on", async () => {
    const endless = (response) => (response.write("123456789ERROR"), "taken");
    const logs = { ...LOGS.logs, limits: { maxBytes: 9 } };
    const analysis = await run(
      serverWith({ "web-2/app": endless }),
      [rule("file('web/web-2/app.log') == '123456789'")],
      [{ logs }],
    );
    expect(statuses(analysis)).toBe("pass");
  });

  test("are an error, and are not cut, past kwhen's own limit", async () => {
    const server = serverWith({ "web-1/app": "a ".repeat(1500), "web-2/app": "b ".repeat(1500) });
    const analysis = await run(server, [search("web/*/app.log")], [LOGS], { limits: { documentSize: 5000 } });
    expect(statuses(analysis)).toMatch(/^error( error)?$/);
    expect(analysis.results[0].message).toContain("`documentSize` limit");
  });

  test.each([
    ["web-2/app", refusal(403), "403"],
    ["web-2/app", refusal(400, "waiting to start"), "waiting to start"],
    ["web-2/app", "unable to retrieve container logs for containerd://1a", "no longer has it"],
    ["web-2/app", (response) => (response.write("fine", () => response.destroy()), "taken"), "cannot reach"],
    ["web-2/app-previous", refusal(500), "500"],
  ])("no analyzer passes on one that could not be read: %s %#", async (name, answer, cause) => {
    const analyzers = [search("web/*/*.log", "ERROR", { ignoreIfNoFiles: true }), rule("files('web/*/*.log') != []")];
    const analysis = await run(serverWith({ [name]: answer, "web-1/app": "ERROR" }), analyzers);
    expect(statuses(analysis)).toBe("fail error error");
    expect(analysis.results[1].message).toContain(cause);
  });

  test("pods that could not be listed are an error", async () => {
    const analysis = await run({ answer: () => refusal(403) }, [search("web/*/*.log", "x", { ignoreIfNoFiles: true })]);
    expect(plain(analysis)).toMatchObject([{ status: "error", message: expect.stringContaining("pods in shop") }]);
  });

  test.each([
    [{ selector: "app=web" }, "must be a list"],
    [{ namespace: "../nodes" }, "is not a name"],
    [{ selector: ["app=repl{{ ConfigOption `app` }}"] }, "Config"],
    [{ name: "repl{{ ConfigOption `app` }}" }, "Config"],
  ])("settings that cannot be used fail only those who need them: %j", async (settings, message) => {
    const version = { clusterVersion: { outcomes: passIf(">= 1.0.0") } };
    const analysis = await run(
      serverWith(),
      [search("web/*/*.log"), version],
      [{ logs: { name: "web", ...settings } }],
    );
    expect(plain(analysis)).toMatchObject([
      { status: "error", message: expect.stringContaining(message) },
      { status: "pass" },
    ]);
    expect(analysis.paths()).toEqual(["/version"]);
  });

  test("are collected with manifests beside the cluster too", async () => {
    const cluster = await fakeCluster(serverWith());
    const manifests = folderWith({ "map.yaml": object("ConfigMap", "shop/a", { apiVersion: "v1" }) });
    const documents = await openDocuments([await cluster.open(), manifests]);
    expect(statuses(await analyze(spec([search("web/web-2/app.log")], [LOGS]), documents))).toBe("pass");
  });
});

test.each([
  [search("web/*/*.log", "x", { ignoreIfNoFiles: true }), [{ logs: { name: "web", exclude: "true" } }], "not among"],
  [search("web/*/*.log"), [LOGS, { copyFromHost: { name: "web" } }], "`copyFromHost` collector"],
  [search("ping-stdout.txt", "x", { collectorName: "web" }), [LOGS, { exec: { name: "web" } }], "`exec` collector"],
  [search("probe/probe.log"), [{ runPod: { name: "probe" } }], "`runPod` collector"],
  [search("/probe.log"), [{ runPod: { collectorName: "probe" } }], "`runPod` collector"],
  [search("cluster-resources/deployments/shop.json"), [], "`clusterResources` collector"],
  [search("image-facts/*"), [{ data: { name: "image-facts-shop" } }], "`data` collector"],
  [rule("file('health.json') != ''"), [{ http: { collectorName: "health" } }], "`http` collector"],
  [{ postgres: { collectorName: "db", outcomes } }, [], "`postgres` collector"],
  [{ nodeMetrics: { outcomes: [] } }, [], "`nodeMetrics` collector"],
])("an analyzer that needs another collector is unchecked: %j", async (analyzer, collectors, named) => {
  const analysis = await run(serverWith(), [analyzer], collectors);
  expect(plain(analysis)).toMatchObject([{ status: "unchecked", message: expect.stringContaining(named) }]);
  expect(analysis.paths()).toEqual([]);
});

test("data is saved as it is written, under either name or both", async () => {
  const collectors = [{ name: "a" }, { collectorName: "b[1]" }, { name: "/c", collectorName: "d.txt" }];
  const analysis = await run(
    {},
    [rule("['a', 'b[1]', 'c/d.txt'] | all(file(.) == ' x')")],
    collectors.map((names) => ({ data: { ...names, data: " x" } })),
  );
  expect([statuses(analysis), analysis.paths()]).toEqual(["pass", []]);
});

describe("certificates", () => {
  const data = { "tls.crt": btoa(AUTHORITY), "tls.key": btoa("a-private-key") };
  const objects = [object("Secret", "shop/tls", { data }), object("ConfigMap", "shop/ca", { data: { ca: AUTHORITY } })];
  const collectors = [
    { certificates: { secrets: [{ name: "tls", namespaces: ["shop", "other"] }] } },
    { certificates: { configMaps: [{ name: "ca", namespaces: ["shop"] }] } },
  ];
  const analyzers = [
    {
      certificates: {
        outcomes: [
          { warn: { when: "notAfter < Today + 99999 days", message: "ends" } },
          { fail: { message: "invalid" } },
        ],
      },
    },
  ];

  test("of all the collectors are judged, and no data is saved", async () => {
    const { bundle, read, tar } = await collectFrom({ objects }, spec(analyzers, collectors));
    const { results } = await analyze(spec(analyzers, collectors), bundle);
    expect(results.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^tls.crt .* tls secret within shop/),
      expect.stringMatching(/^no certificate .* within other/),
      expect.stringMatching(/^ca .* ca configmap within shop/),
    ]);
    expect(read("certificates/certificates.json")[0].certificateChain).toMatchObject([
      { subject: "CN=Shop CA", notAfter: "2126-12-07T20:13:12Z", isCA: true },
    ]);
    expect(tar("-xO")).not.toMatch(new RegExp(`a-private-key|${data["tls.key"]}|BEGIN`));
  });

  test("that may not be read are an error", async () => {
    expect(statuses(await run({ answer: () => refusal(403) }, analyzers, collectors))).toBe("error");
  });
});

test.each([
  [
    { body: { pods: [{ volume: [{ pvcRef: { namespace: "shop", name: "db" }, usedBytes: 9, capacityBytes: 10 }] }] } },
    "fail",
  ],
  [refusal(403), "error"],
])("nodeMetrics asks each node: %#", async (summary, status) => {
  const answer = ({ pathname }) => pathname === "/api/v1/nodes/a/proxy/stats/summary" && summary;
  const analyzer = {
    nodeMetrics: { outcomes: [{ fail: { when: "pvcUsedPercentage > 80" } }, { pass: { message: "ok" } }] },
  };
  expect(statuses(await run({ objects: [object("Node", "a")], answer }, [analyzer], [{ nodeMetrics: {} }]))).toBe(
    status,
  );
});

describe("collect", () => {
  const server = serverWith({ "web-1/app": "start password=hunter22\nERROR \0 é", "web-1/proxy": refusal(403) });
  const collected = async (analyzers, collectors = [LOGS], options = {}) => {
    const text = spec(analyzers, collectors);
    const saved = await collectFrom(server, text, options);
    return { ...saved, fromBundle: await analyze(text, saved.bundle), fromCluster: await analyze(text, saved.live) };
  };

  test.each([false, true])(
    "saves logs in Troubleshoot's layout, without secrets (whole objects: %s)",
    async (wholeObjects) => {
      const analyzers = [search("web/*/app.log"), rule("resources('Pod') | count == 2")];
      const { result, tar, read, folder, fromBundle, fromCluster } = await collected(analyzers, [LOGS], {
        wholeObjects,
      });
      expect(result).toMatchObject({ missing: [], notes: [], hiddenValues: 1 });
      expect([statuses(fromBundle), plain(fromBundle)]).toEqual(["fail pass pass", plain(fromCluster)]);
      expect(read("kwhen-collection.json").format).toBe(3);
      tar("-x", "--strip-components=1", "-C", folder);
      const link = path.join(folder, "web/web-1/app.log");
      expect(fs.readlinkSync(link)).toBe("../../cluster-resources/pods/logs/shop/web-1/app.log");
      expect(fs.readFileSync(link, "utf8")).toBe("start password=***HIDDEN***\nERROR \0 é");
    },
  );

  test("keeps the earlier format if no text lost a secret", async () => {
    expect((await collected([search("web/web-2/app.log")])).read("kwhen-collection.json").format).toBe(2);
  });

  test("says if hiding changed an answer, and the bundle then gives none", async () => {
    const { result, fromBundle, fromCluster } = await collected([
      search("web/web-1/app.log"),
      search("web/web-1/app.log", "hunter"),
    ]);
    expect(result.missing).toEqual([expect.stringContaining("depends on a secret")]);
    expect([statuses(fromCluster), statuses(fromBundle)]).toEqual(["fail fail", "fail error"]);
  });

  test("saves that a log could not be read", async () => {
    const { result, read, fromBundle } = await collected([search("web/web-1/p*.log")]);
    expect(read("web/web-1/proxy-errors.json")).toEqual(result.missing);
    expect([statuses(fromBundle), result.missing]).toEqual(["error", [expect.stringContaining("403")]]);
  });

  test("gives each of two collectors its own part of one log", async () => {
    const short = { logs: { name: "x".repeat(120), namespace: "shop", limits: { maxBytes: 5 } } };
    const { result, fromBundle } = await collected(
      [search(`x*/web-1/app.log`), search("web/web-1/app.log")],
      [short, LOGS],
    );
    expect([result.missing, statuses(fromBundle)]).toEqual([[], "pass fail"]);
  });

  test("hides a secret in data", async () => {
    const { tar, fromBundle } = await collected(
      [search("a.txt", "port")],
      [{ data: { name: "a.txt", data: "token: hunter22\nport: 1" } }],
    );
    expect([statuses(fromBundle), tar("-xO").includes("hunter22")]).toEqual(["fail", false]);
  });
});

test("a KOTS Config gives a collector its settings, but no password", async () => {
  const items = [
    { name: "plan", default: "gold" },
    { name: "word", type: "password", default: "hunter22" },
  ];
  const config = JSON.stringify({
    apiVersion: "kots.io/v1beta1",
    kind: "Config",
    spec: { groups: [{ name: "all", items }] },
  });
  const collectors = ["ConfigOption `plan`", "ConfigOption `word`", "RandomString 4"].map((call, at) => ({
    data: { name: `file${at}`, data: `repl{{ ${call} }}` },
  }));
  const texts = [
    config,
    spec(
      [0, 1, 2].map((at) => search(`file${at}`, "gold")),
      collectors,
    ),
  ];
  const { live, tar, result } = await collectFrom({}, texts);
  const analysis = await analyze(texts, live, { explain: true });
  expect(statuses(analysis)).toBe("fail error error");
  expect(JSON.stringify([toAnalysisJson(analysis.results), result]) + tar("-xO")).not.toContain("hunter22");
});

test("a run that reads no collector does not make their table", async () => {
  const table = vi.spyOn(COLLECTORS, "cluster");
  await analyze(spec([search("web/*/*.log")], [LOGS]), memoryDocuments());
  await run({}, [{ clusterVersion: { outcomes: passIf(">= 1.0.0") } }]);
  expect(table).not.toHaveBeenCalled();
  await run(serverWith(), [search("web/*/*.log")]);
  expect(table).toHaveBeenCalled();
});

test("a collector declares its rights", () => {
  const text = spec(
    [],
    [
      LOGS,
      { nodeMetrics: { nodeNames: ["a"] } },
      { certificates: { secrets: [{ name: "tls", namespaces: ["shop"] }] } },
    ],
  );
  const collectors = collectorsOf(loadSpecs({ sources: [{ name: "spec.json", text }], notes: [] }));
  const rightsFor = (glob) => collectorsSaving(glob, collectors).flatMap(({ rights }) => rights);
  expect(rightsFor("web/*/app.log")).toEqual([
    { group: "", resource: "pods", verbs: ["list"], namespace: "shop" },
    { group: "", resource: "pods/log", verbs: ["get"], namespace: "shop" },
  ]);
  expect(rightsFor("node-metrics/*.json")).toEqual([
    { group: "", resource: "nodes/proxy", verbs: ["get"], names: ["a"] },
  ]);
  expect(rightsFor("certificates/*")).toEqual([
    { group: "", resource: "secrets", verbs: ["get"], namespace: "shop", names: ["tls"] },
  ]);
});

test("two globs that match one name overlap", () => {
  const textOf = (...pieces) =>
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((all) => all.join(""));
  const glob = textOf("a", "b", "*", "?", "[ab]", "[^a]", "\\*", "\\a");
  const property = fc.property(glob, glob, textOf("a", "b", "*"), (a, b, name) => {
    if (pathMatcher([a])([name]) && pathMatcher([b])([name])) expect(globsOverlap([a], [b])).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
