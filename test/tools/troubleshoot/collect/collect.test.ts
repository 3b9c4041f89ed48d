import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { analyze } from "../../../../src/tools/troubleshoot/analyze.js";
import { collect } from "../../../../src/tools/troubleshoot/collect/collect.js";
import { memoryDocuments } from "../../../../src/sources/memory.js";
import { openDocuments } from "../../../../src/sources/node/open.js";
import { formatCollection } from "../../../../src/report/collection.js";
import { ask, fakeCluster, KURL, object, refusal, spec } from "../../../sources/cluster/server.js";
import { collectFrom, passIf, plain, rule, statuses } from "./support.js";

const PULL = btoa(JSON.stringify({ auths: { "registry.example.com": { username: "hunter2", password: "hunter2" } } }));
const LONG_NAME = "n".repeat(200);
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const kubernetes = { version: "1.29.3", bootstrapToken: "hunter2", certKey: "hunter2", kubeadmToken: "hunter2" };
const container = {
  image: "external-secrets:v1.2",
  args: ["--password", "hunter2", "--url=postgres://app:hunter2@db/shop"],
  env: [{ name: "DB_PASSWORD", value: "hunter2" }],
};
const objects = [
  object("Node", "n1", { status: { capacity: { cpu: "4" } } }),
  object("Pod", "shop/web", {
    metadata: { annotations: { [LAST_APPLIED]: "hunter2" }, creationTimestamp: "2024-01-01T00:00:00Z" },
    spec: { containers: [container] },
    status: { phase: "Pending" },
  }),
  object("Pod", "shop-2/job", { status: { phase: "Failed" } }),
  object("Event", "shop/e", { type: "Warning", message: "no room", involvedObject: { kind: "Pod", name: "web" } }),
  object("Secret", "shop/db", { data: { dsn: "hunter2" } }),
  object("Secret", "shop/pull", { type: "kubernetes.io/dockerconfigjson", data: { ".dockerconfigjson": PULL } }),
  object("ConfigMap", "shop/settings", { data: { colour: "red", "api-key": "hunter2" } }),
  object("Installer", "default/kurl", { spec: { kubernetes } }),
  object("Widget", "shop/w", {
    metadata: { ownerReferences: [{ apiVersion: "example.com/v2", kind: "Gadget", name: "g", controller: true }] },
  }),
  object("Gadget", "g"),
  object("CSIDriver", "disk"),
];

const either = [{ fail: { message: "no" } }, { pass: { message: "yes" } }];
const kurlSpec = {
  kurlSpec: { outcomes: [{ pass: { when: "absent", message: "none" } }, ...passIf("kubernetes 1.29.x")] },
};
const logs = { textAnalyze: { fileName: "*", regex: "ERROR", ignoreIfNoFiles: true, outcomes: passIf("false") } };

const collected = (text, server = {}, options = {}) => collectFrom({ objects, apis: KURL, ...server }, text, options);

const CASES = [
  [{ clusterVersion: { outcomes: passIf(">= 1.31.0") } }, "pass"],
  [{ nodeResources: { outcomes: passIf("sum(cpuCapacity) == 4") } }, "pass"],
  [{ distribution: { outcomes: passIf("== eks") } }, "fail"],
  [{ clusterPodStatuses: { outcomes: [{ fail: { when: "!= Healthy" } }] } }, "fail fail"],
  [{ deploymentStatus: { name: "web", namespace: "shop", outcomes: passIf("absent") } }, "pass"],
  [{ deploymentStatus: {} }, "unmatched"],
  [{ secret: { namespace: "shop", secretName: "db", key: "dsn", outcomes: either } }, "pass"],
  [{ secret: { namespace: "shop", secretName: "db", key: "constructor", outcomes: either } }, "fail"],
  [{ secret: { namespace: "shop", secretName: LONG_NAME, outcomes: either } }, "fail"],
  [{ configMap: { namespace: "shop", configMapName: "settings", outcomes: either } }, "pass"],
  [{ imagePullSecret: { registryName: "registry.example.com", outcomes: either } }, "pass"],
  [{ imagePullSecret: { registryName: "other.example.com", outcomes: either } }, "fail"],
  [{ clusterResource: { kind: "wd", outcomes: passIf(".metadata.name == 'w'") } }, "pass"],
  [{ clusterResource: { kind: "Gadget", name: "g", outcomes: passIf(".kind == 'Gadget'") } }, "pass"],
  [{ clusterResource: { kind: "Sprocket", outcomes: either } }, "error"],
  [kurlSpec, "pass"],
  [rule("resources('CSIDriver') | count == 1"), "pass"],
  [rule("resources('Secret') | any('dsn' in .data)"), "pass"],
  [rule("resource('cm', 'settings').data.colour == 'red'"), "pass"],
  [rule("resources('backups.velero.io') == []"), "pass"],
  [rule("resource('Pod', 'web').spec.containers[0].image == 'external-secrets:v1.2'"), "pass"],
  [rule("resource('Installer', 'kurl').spec.kubernetes.certKey | exists"), "pass"],
  [rule("serves('example.com/v1', 'wd') and not serves('example.com/v3')"), "pass"],
  [rule("resource('Pod', 'web') | containers | all(.image | contains('secrets'))"), "pass"],
  [rule("resource('Widget', 'w') | owner | .metadata.name == 'g'"), "pass"],
  [logs, "unchecked"],
  [{ cephStatus: {} }, "unmatched"],
];
const EVERYTHING = spec(CASES.map(([analyzer]) => analyzer));

describe("the bundle gives the cluster's results", () => {
  test.each(CASES)("%j", async (analyzer, want) => {
    const { live, bundle, result } = await collected(spec([analyzer]));
    if (want !== "error" && analyzer !== logs && !analyzer.cephStatus) expect(result.missing).toEqual([]);
    const [fromCluster, fromBundle] = [await analyze(spec([analyzer]), live), await analyze(spec([analyzer]), bundle)];
    expect(statuses(fromCluster)).toBe(want);
    expect(plain(fromBundle)).toEqual(plain(fromCluster));
  });

  test.each([
    ["all at once", {}],
    ["an empty cluster without kURL's CRD", { objects: [], apis: {} }],
    ["no Installer", { objects: [] }],
    [
      "a user who may read nothing",
      { answer: ({ search, pathname }) => (search || /namespaces/.test(pathname)) && refusal(403) },
    ],
    [
      "a user of one namespace",
      { answer: ({ search, pathname }) => search && !/\/shop\//.test(pathname) && refusal(403) },
    ],
    ["no discovery", { answer: ({ pathname }) => pathname === "/apis" && refusal(403) }],
    ["no version", { answer: ({ pathname }) => pathname === "/version" && refusal(403) }],
  ])("%s", async (_, server) => {
    const { live, bundle } = await collected(EVERYTHING, server);
    expect(plain(await analyze(EVERYTHING, bundle))).toEqual(plain(await analyze(EVERYTHING, live)));
  });

  test("`age` keeps its moment", async () => {
    const { live, bundle } = await collected(spec([rule("resource('Pod', 'web').metadata.creationTimestamp != null")]));
    const age = "age(resource('Pod', 'web').metadata.creationTimestamp) | text";
    expect(await ask(bundle, age)).toBe(await ask(live, age));
  });

  test("variables and kURL's templates", async () => {
    const text = spec([rule("'{{kurl .Installer.Spec.Kubernetes.Version }}' == wanted")]);
    const options = { variables: { wanted: "1.29.3" } };
    expect(statuses(await analyze(text, (await collected(text, {}, options)).bundle, options))).toBe("pass");
  });
});

describe("what was not asked for is not collected", () => {
  test("no analyzer takes it for none", async () => {
    const { bundle } = await collected(spec([rule("resources('Pod', 'empty') == []")]));
    expect(statuses(await analyze(EVERYTHING, bundle))).toBe(["pass", ...CASES.slice(1).map(() => "error")].join(" "));
    for (const expression of ["resources('Pod')", "resources('Pod', 'shop')", "resources('Widget')", "files('*')"]) {
      await expect(ask(bundle, expression)).rejects.toMatchObject({ code: "not-collected" });
    }
  });

  test("a list of all namespaces answers for each, by any name", async () => {
    const { bundle } = await collected(spec([rule("resources('Pod') != resources('wd')")]));
    const counts = "[resources('po', 'shop'), resources('pods', 'empty'), resources('Widget')] | map(count())";
    expect(await ask(bundle, counts)).toEqual([1, 0, 1]);
  });

  test.each([
    ["cluster-resources/pods/shop.json", undefined, /has lost cluster-resources\/pods\/shop.json/],
    ["kwhen-collection.json", '{"format": 4}', /newer kwhen: its format is 4, and this one reads up to 3/],
    ["kwhen-collection.json", "{}", /has no `collectedAt`/],
  ])("a bundle whose %s is damaged", async (file, content, message) => {
    const { tar, folder } = await collected(spec([rule("resources('Pod') != []")]));
    tar("-x", "--strip-components=1", "-C", folder);
    if (content) fs.writeFileSync(path.join(folder, file), content);
    else fs.rmSync(path.join(folder, file));
    await expect(openDocuments(folder).then((bundle) => ask(bundle, "resources('Pod')"))).rejects.toThrow(message);
  });
});

describe("the kurlSpec collector alone", () => {
  const text = spec([], [{ kurlSpec: null }, { logs: {} }, { exec: {} }, { clusterResources: {} }]);

  test.each([
    [{}, "yes"],
    [{ objects: [] }, "none"],
    [{ apis: {} }, "none"],
    [{ answer: ({ search }) => search && refusal(403) }, expect.stringContaining("403")],
  ])("%#", async (server, message) => {
    const { bundle, result } = await collected(text, server);
    expect((await analyze(spec([kurlSpec]), bundle)).results).toMatchObject([{ message }]);
    expect(result.notes).toEqual(["kwhen does not run these collectors: exec"]);
  });

  test("excluded, it leaves nothing to collect", async () => {
    await expect(collected(spec([], [{ kurlSpec: { exclude: true } }]))).rejects.toThrow(/no analyzer/);
  });
});

describe("secrets", () => {
  test("none is saved", async () => {
    const { tar } = await collected(EVERYTHING, {}, { wholeObjects: true });
    expect(tar("-xO")).toContain("DB_PASSWORD");
    expect(tar("-xO")).not.toMatch(new RegExp(`hunter2|last-applied-configuration|let-me-in|${PULL.slice(0, 20)}`));
  });

  test.each([
    "resource('Secret', 'db').data.dsn != 'hunter2'",
    "resource('Secret', 'db').data | values | none(startsWith('hunter'))",
    "resources('Pod') | toJson | contains('hunter2') == false",
    "resource('Pod', 'web').spec.containers[0].args | none(contains(':hunter2@'))",
    `resource('Pod', 'web').metadata.annotations['${LAST_APPLIED}'] != 'hunter2'`,
  ])("%s does not start to pass", async (expression) => {
    const text = spec([rule(expression)]);
    const { live, bundle, result } = await collected(text);
    expect(statuses(await analyze(text, live))).toBe("fail");
    expect(result.missing).toEqual([expect.stringMatching(/\(spec\):\d+ depends on a secret/)]);
    for (const explain of [false, true]) {
      expect((await analyze(text, bundle, { explain })).results).toMatchObject([{ error: { code: "removed-value" } }]);
    }
    await expect(ask(bundle, expression)).rejects.toMatchObject({ code: "removed-value" });
  });

  test("of whole objects a later rule may read all but the secrets, and people see where they were", async () => {
    const { bundle } = await collected(spec([rule("resources('Secret') != []")]), {}, { wholeObjects: true });
    const later = {
      clusterResource: { kind: "Secret", namespace: "shop", name: "db", outcomes: passIf("'dsn' in .data") },
    };
    expect(statuses(await analyze(spec([later]), bundle, { explain: true }))).toBe("pass");
    expect(JSON.stringify(await ask(bundle, "resource('Secret', 'db').data"))).toBe('{"dsn":"***HIDDEN***"}');
  });

  const judged = (settings) => ({ clusterResource: { kind: "Secret", namespace: "shop", name: "db", ...settings } });
  test.each([
    judged({ yamlPath: "data.dsn", expectedValue: "x", outcomes: passIf("false") }),
    judged({ regex: "xyz", outcomes: [{ pass: { when: "false" } }] }),
    judged({ outcomes: passIf('{{ toJson .Value | contains "xyz" | not }}') }),
    { kurlSpec: { outcomes: passIf('{{ ne .Installer.Spec.Kubernetes.CertKey "x" }}') } },
    { kurlSpec: { outcomes: passIf('{{ toJson .Installer | contains "xyz" | not }}') } },
  ])("only a rule that was collected for may test what stands in for one: %j", async (analyzer) => {
    const { bundle } = await collected(spec([analyzer]));
    const [[kind, settings]] = Object.entries(analyzer);
    const changed = { [kind]: { ...settings, checkName: "changed" } };
    expect((await analyze(spec([changed, analyzer, changed]), bundle)).results).toMatchObject([
      { error: { code: "removed-value" } },
      { status: "pass" },
      { error: { code: "removed-value" } },
    ]);
  });

  const dsn = { kind: "Secret", namespace: "shop", name: "db", yamlPath: "data.dsn" };
  test.each([
    { clusterResource: { ...dsn, outcomes: passIf("> 1") } },
    { clusterResource: { ...dsn, outcomes: passIf(". == 'x'") } },
    { clusterResource: { ...dsn, expectedValue: "x", outcomes: passIf("true") } },
    { clusterResource: { ...dsn, regex: "h.*", outcomes: passIf("true") } },
    { clusterResource: { ...dsn, regexGroups: "(?P<All>.*)", outcomes: passIf("All == x") } },
    { expression: { value: "resource('Secret', 'db').data.dsn", outcomes: passIf(". == 'x'") } },
    { expression: { value: "resource('Secret', 'db').data.dsn", outcomes: passIf(". > 1") } },
    { expression: { each: "resource('Secret', 'db').data | values", outcomes: passIf(". > 1") } },
    { expression: { each: "resource('Secret', 'db').data.dsn", outcomes: passIf("true") } },
    { clusterResource: { ...dsn, yamlPath: "data", regexGroups: "n: (?P<All>.*)", outcomes: passIf("All == x") } },
    { kurlSpec: { outcomes: passIf(".kubernetes.certKey > 1") } },
    rule("resource('Pod', 'web').spec.containers[0].args | all(. != '' and number() > 1 or true)"),
    rule("resource('Pod', 'web').spec.containers[0].args[1] > 1"),
    rule("resource('Pod', 'web').spec.containers[0].args[2] > 1"),
  ])("results and explanations hide them too: %j", async (analyzer) => {
    const live = await (await fakeCluster({ objects, apis: KURL })).open();
    for (const explain of [false, true]) {
      const { results } = await analyze(spec([analyzer]), live, { explain });
      expect(JSON.stringify(results.map((result) => ({ ...result, error: result.error?.hint })))).not.toContain(
        "hunter2",
      );
    }
  });
});

describe("the archive", () => {
  test("has Troubleshoot's layout and errors files, for its owner only", async () => {
    const answer = ({ pathname }) => /nodes|widgetries|deployments|secrets\/db/.test(pathname) && refusal(403);
    const { to, read, tar } = await collected(EVERYTHING, { answer });
    const forbidden = expect.stringContaining("403 Forbidden");
    expect(fs.statSync(to).mode & 0o777).toBe(0o600);
    expect(tar("-t")).toMatch(/^support-bundle-[\d_T-]+\/version.yaml$/m);
    expect(read("cluster-resources/pods/shop.json")).toMatchObject({ kind: "PodList", items: [{ kind: "Pod" }] });
    expect(read("custom-resources/installers.cluster.kurl.sh/default.json")).toMatchObject([{ kind: "Installer" }]);
    expect(read(`secrets/shop/${LONG_NAME}.json`)).toMatchObject({ secretExists: false });
    expect(read("cluster-resources/nodes-errors.json")).toEqual([forbidden]);
    expect(read("cluster-resources/deployments-errors.json")).toEqual({ shop: forbidden, "": forbidden });
    expect(read("custom-resources/custom-resources-errors.json")).toEqual({ "widgetries.example.com": forbidden });
    expect(read("secrets-errors.json")).toContainEqual(forbidden);
  });

  test("an earlier one stays when the server is unreachable, and is replaced when it is not", async () => {
    const { to, open, stop, live } = await collected(EVERYTHING);
    fs.writeFileSync(to, "earlier");
    fs.chmodSync(to, 0o644);
    stop();
    await expect(collect(EVERYTHING, await open(), { to })).rejects.toThrow(/cannot reach/);
    expect(fs.readFileSync(to, "utf8")).toBe("earlier");
    await collect(EVERYTHING, live, { to });
    expect(fs.statSync(to).mode & 0o777).toBe(0o600);
  });

  test.each([
    ["kubeconfig", /not the name of an archive/],
    ["missing/bundle.tgz", /cannot write .*no such file/],
    ["folder.tgz", /cannot write .*it is a folder/],
  ])("%s is refused, and nothing is left behind", async (name, message) => {
    const { folder, open } = await fakeCluster();
    fs.mkdirSync(path.join(folder, "folder.tgz"));
    await expect(collect(EVERYTHING, await open(), { to: path.join(folder, name) })).rejects.toThrow(message);
    expect(fs.readdirSync(folder)).toEqual(["folder.tgz", "kubeconfig"]);
  });

  test("is made only from a live cluster", async () => {
    await expect(collect(EVERYTHING, memoryDocuments(), { to: "x.tgz" })).rejects.toThrow(/not a live cluster/);
  });
});

test("the report says what was saved and what is missing", async () => {
  const { result } = await collected(
    spec([kurlSpec, logs, rule("resources('deploy') == []")], [{ exec: {} }, { kurlSpec: {} }]),
  );
  expect(formatCollection({ ...result, archive: "b.tgz" }, (_, text) => text)).toMatchInlineSnapshot(`
    "saved    installers.cluster.kurl.sh: 1
    saved    deployments.apps: none
    saved    cluster-info/cluster_version.json
    missing  "*" needs a support bundle: it is not among the files that kwhen collects here
    note     kwhen does not run these collectors: exec

    Wrote b.tgz, without 3 values that may be secret. Rules that read what is missing will give no verdict."
  `);
});

test("a rule that stops at a limit has not had its data saved", async () => {
  const text = spec([rule("resources('Pod') | all(resources('Node') | all(.status != null))")]);
  const { result } = await collected(text, {}, { limits: { steps: 3 } });
  expect(result.missing).toEqual([expect.stringMatching(/stopped before it had read all its data: .*`steps` limit/)]);
});

test("a rule that runs out of steps in a glob does not spoil that glob for the others", async () => {
  const glob = `a/${"*".repeat(2000)}/app.log`;
  const found = { textAnalyze: { fileName: glob, regex: "up", outcomes: [{ pass: { when: "true" } }] } };
  const written = JSON.parse(spec([found, rule(`files('${glob}') | count > 0`)]));
  written.spec.collectors = [{ logs: { name: "a" } }];
  const pod = object("Pod", "default/web", { spec: { containers: [{ name: "app" }] } });
  const answer = ({ pathname }) => pathname.endsWith("/log") && { body: "up" };
  const text = JSON.stringify(written);
  const { bundle, result } = await collectFrom({ objects: [pod], answer }, text, { limits: { steps: 2700 } });
  expect(result.missing).toContainEqual(expect.stringMatching(/stopped before.*`steps` limit/));
  expect(statuses(await analyze(text, bundle))).toBe("pass pass");
});
