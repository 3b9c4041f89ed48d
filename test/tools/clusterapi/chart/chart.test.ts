import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { emitProxies } from "../../../../src/tools/clusterapi/chart/emit.js";
import { resolveCharts } from "../../../../src/tools/clusterapi/chart/index.js";
import { CHARTS } from "../../../../src/tools/clusterapi/chart/proxy.js";
import { DEFAULT_LIMITS } from "../../../../src/base/diagnostics/limits.js";
import { spanText } from "../../../../src/base/diagnostics/source.js";
import { formatReleases, releaseFailures } from "../../../../src/report/chart.js";
import { noPaint } from "../../../../src/report/terminal.js";
import { loadFile } from "../../../../src/rules/load.js";
import { kwhen } from "../../../support/cli.js";
import { failure } from "../../../support/errors.js";

const NAME_LABEL = "cluster.x-k8s.io/cluster-name";

/** Fields are YAML, so that a test can choose their spelling. */
function proxy(fields = {}, metadata = {}) {
  const spec = Object.entries({ clusterSelector: "{}", repoURL: "https://example.com", chartName: "chart", ...fields });
  const head = `apiVersion: addons.cluster.x-k8s.io/v1alpha1\nkind: HelmChartProxy\nmetadata: ${JSON.stringify({ name: "addon", ...metadata })}`;
  return `${head}\nspec:\n${spec.map(([key, value]) => `  ${key}: ${value}`).join("\n")}`;
}

const cluster = (name, spec, metadata) => ({
  apiVersion: "cluster.x-k8s.io/v1beta2",
  kind: "Cluster",
  metadata: { name, ...metadata },
  spec,
});
const at = (version, name = "shop", metadata = {}) => cluster(name, { topology: { version } }, metadata);
const plane = (spec) => ({ apiVersion: "a.io/v1", kind: "Plane", metadata: { name: "plane" }, spec });
const PLANE_REF = { controlPlaneRef: { apiGroup: "a.io", kind: "Plane", name: "plane" } };

const join = (documents) =>
  documents.map((document) => (typeof document === "string" ? document : JSON.stringify(document))).join("\n---\n");
const sources = (...documents) => [{ name: "input.yaml", text: join(documents) }];
const resolve = (...documents) => resolveCharts(sources(...documents));
const outcome = (field, ...documents) =>
  resolve(...documents).releases.map((release) => (release.error ? release.error.code : release[field]))[0];

describe("selection", () => {
  const fleet = [
    at("v1.30.0", "a", { labels: { tier: "gold" } }),
    cluster("b"),
    at("v1.30.0", "c", { namespace: "other" }),
  ];

  test.each([
    ["{}", ["default/a", "default/b"]],
    ["{matchLabels: {tier: gold}}", ["default/a"]],
    ["{matchExpressions: [{key: tier, operator: NotIn, values: [gold]}]}", ["default/b"]],
    [`{matchExpressions: [{key: ${NAME_LABEL}, operator: Exists}]}`, ["default/a"]],
  ])("%s", (clusterSelector, names) =>
    expect(resolve(proxy({ clusterSelector }), ...fleet).releases.map(({ cluster }) => cluster)).toEqual(names),
  );

  test.each([
    [proxy(), cluster("a", { paused: true }), "the Cluster is paused"],
    [proxy(), cluster("a", {}, { deletionTimestamp: "2025-01-01T00:00:00Z" }), "the Cluster is being deleted"],
    [proxy({}, { annotations: { "cluster.x-k8s.io/paused": "" } }), cluster("a"), "the proxy is paused"],
  ])("%#: a release is held", (addon, held, reason) =>
    expect(resolve(addon, held)).toMatchObject({ releases: [], held: [{ reason }] }),
  );

  test.each([
    [{ clusterSelector: "" }, "missing-field"],
    [{ clusterSelector: "{tier: gold}" }, "bad-selector"],
    [{ chartName: "" }, "missing-field"],
    [{ repoURL: "example.com/charts" }, "bad-url"],
    [{ repoURL: "https:///charts" }, "bad-url"],
    [{ version: "1.30" }, "type"],
    [{ valuesTemplate: "{a: b}" }, "type"],
    [{ versionMaps: "{}" }, "unknown-field"],
  ])("a proxy with %j is refused", (fields, code) => expect(failure(() => resolve(proxy(fields))).code).toBe(code));

  test("a misspelled kind or group is refused, and other kinds are passed over", () => {
    expect(failure(() => resolve(proxy(), proxy().replace("HelmChartProxy", "helmchartproxy"))).hint).toContain(
      "HelmChartProxy",
    );
    expect(
      failure(() => resolve(proxy(), { ...cluster("a"), apiVersion: "clusters.x-k8s.io/v1beta2" })).hint,
    ).toContain("cluster.x-k8s.io");
    const others = [
      proxy().replace("HelmChartProxy", "HelmReleaseProxy"),
      { ...cluster("a"), kind: "ClusterClass" },
      { ...cluster("a"), apiVersion: "kind.x-k8s.io/v1alpha4" },
    ];
    expect(resolve(proxy(), ...others, cluster("b")).releases).toMatchObject([{ cluster: "default/b" }]);
  });

  test("needs a proxy and a Cluster, though it may select none", () => {
    expect(failure(() => resolve(proxy())).code).toBe("empty");
    expect(failure(() => resolve(cluster("a"))).code).toBe("empty");
    const elsewhere = cluster("a", {}, { namespace: "other" });
    const { diagnostics } = resolve(proxy({ valuesTemplate: "'{{ if }}{{ end }}'", rollout: "{}" }), elsewhere);
    expect(diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
      "warning ignored-field",
      "warning syntax",
      "info nothing-selected",
    ]);
  });
});

describe("values", () => {
  const shop = cluster("shop", PLANE_REF);
  const values = (template) =>
    outcome("values", proxy({ valuesTemplate: JSON.stringify(template) }), shop, plane({ replicas: 3 }));

  test.each([
    ["", null],
    ["# nothing", null],
    ["a: {{ .Cluster.metadata.namespace }} {{ .ControlPlane.nothing }}", { a: "default <no value>" }],
    ["a: {{ .InfraCluster.kind }}", "missing-reference"],
    ["a: {{ eq .ControlPlane.spec.replicas 3 }}", { a: true }],
    ["a: {{ randAlpha 9 | quote }}", { a: expect.stringMatching(/^[A-Za-z]{9}$/) }],
    ["a: [{{ randBytes 5 | b64dec | len }}, {{ uuidv4 | len }}, {{ randInt 4 5 }}]", { a: [5, 36, 4] }],
    ['a: {{ shuffle "cab" | splitList "" | sortAlpha | join "" }}', { a: "abc" }],
    ["a: {{ randInt 1 1 }}", "type"],
    ["- a", "type"],
    ["a: b: c", "yaml"],
    ["{{ toYaml . }}", "unknown-function"],
    ['{{ versionGeq "1.2" "1.1" }}', "unknown-function"],
  ])("%j", (template, wanted) => expect(values(template)).toEqual(wanted));

  test("a missing object fails that release alone", () => {
    expect(resolve(proxy(), shop, cluster("other")).toJSON().releases).toMatchObject([
      { error: { code: "missing-object", file: "input.yaml" } },
      { version: "", values: null, rule: { field: "version" } },
    ]);
  });
});

describe("the version", () => {
  const ifAtLeast = (bound) => `'{{ if versionGeq .Cluster.spec.topology.version "${bound}" }} 0.30 {{ end }}'`;

  test.each([
    [{ versionMap: "{1.3: old, 1.30: 2.10}" }, "v1.30.7", "2.10"],
    [{ versionMap: "{1.30: 2.10, 1.3: old}" }, "v1.3.0", "old"],
    [{ versionMap: `{"v1.20+": 'wide', v1.30: narrow}` }, "v1.30.0", "wide"],
    [{ version: "&v aliased", versionMap: "{v1.30: *v}" }, "v1.30.0", "aliased"],
    [{ versionMap: "\n    v1.30: >-\n      folded\n    v1.31: b # comment" }, "v1.30.0", "folded"],
    [{ versionMap: "[{0.10: v1.17+}, {v0.9: v1.9-v1.16}]" }, "v1.17.0-gke.1", "0.10"],
    [{ versionMap: "[{0.10: v1.17+}, {v0.9: v1.9-v1.16}]" }, "v1.16.15", "v0.9"],
    [{ versionMap: "{v1.29: a}", version: "usual" }, "v1.30.0", "usual"],
    [{ versionMap: "{v1.29: a}" }, "v1.30.0", "no-version"],
    [{ versionMap: "{v1.0+: a}" }, undefined, "no-version"],
    [{ versionMap: "{v1.0+: a}", version: "usual" }, "latest", "type"],
    [{ versionMap: "{v1.0+: a}" }, 1.3, "type"],
    [{ versionMap: "{newest: a}", version: "usual" }, "v1.30.0", "bad-range"],
    [{ versionMap: "{v1.30: null}" }, "v1.30.0", "type"],
    [{ versionMap: "\n    v1.30:\n      a: b\n      c: d" }, "v1.30.0", "type"],
    [{ versionMap: "[{a: v1.30, b: v1.31}]" }, "v1.30.0", "type"],
    [{ versionMap: "v1.30", version: "usual" }, "v1.30.0", "type"],
    [
      { versionExpression: "if kubernetes >= 1.30 then v2.10 else 'old'", versionMap: "{v1.30: a}" },
      "v1.30.1",
      "v2.10",
    ],
    [{ versionExpression: "if kubernetes >= 1.30 then 'new' else 'old'" }, undefined, "type"],
    [{ versionExpression: "if kubernetes 1.26 - 1.29 then 'new' else 'old'" }, undefined, "type"],
    [{ versionExpression: "controlPlane.spec.version ?? .metadata.name" }, undefined, "shop"],
    [{ versionExpression: "2.10" }, "v1.30.0", "no-version"],
    [{ versionExpression: "metadata" }, "v1.30.0", "unknown-name"],
    [{ versionTemplate: ifAtLeast("1.30"), versionExpression: `"'other'"` }, "v1.30.0+vendor.1", "0.30"],
    [{ versionTemplate: ifAtLeast("1.31"), version: "usual" }, "v1.30.0", "no-version"],
    [{ versionTemplate: ifAtLeast("newest") }, "v1.30.0", "type"],
    [{ versionTemplate: "'{{ .ControlPlane.spec.version }}'" }, "v1.30.0", "no-version"],
  ])("from %j at %s is %s", (fields, kubernetes, wanted) =>
    expect(outcome("version", proxy(fields), at(kubernetes))).toBe(wanted),
  );

  test("goes by the control plane before the topology", () => {
    const upgrading = cluster("shop", { ...PLANE_REF, topology: { version: "v1.31.0" } });
    expect(
      outcome("version", proxy({ versionMap: "{v1.31: new, v1.30: old}" }), upgrading, plane({ version: "v1.30" })),
    ).toBe("old");
  });

  test("the five functions compare as many parts as the bound has", () => {
    const call = (name) => `{{ version${name} .Cluster.spec.topology.version .Cluster.metadata.labels.bound }}`;
    const addon = proxy({ versionTemplate: `'${["Lt", "Leq", "Eq", "Geq", "Gt"].map(call)}'` });
    const numbers = (length) => fc.array(fc.constantFrom(0, 1, 9, 10), { minLength: length, maxLength: 3 });
    fc.assert(
      fc.property(
        numbers(3),
        numbers(2),
        fc.constantFrom("", "+vendor.1", "-eks-a737599"),
        (version, bound, suffix) => {
          const order = bound.map((part, index) => version[index] - part).find(Boolean) ?? 0;
          const shop = at(`v${version.join(".")}${suffix}`, "shop", { labels: { bound: bound.join(".") } });
          expect(outcome("version", addon, shop)).toBe(
            String([order < 0, order <= 0, order === 0, order >= 0, order > 0]),
          );
        },
      ),
    );
  });

  test("a proxy is read whole, with its map in the order written", () => {
    const [source] = sources(proxy({ repoURL: "nowhere", versionMap: "{2: b, 1.30: a, bad: c}" }));
    const [{ partialValue, diagnostics }] = loadFile(source, { tools: [CHARTS], limits: DEFAULT_LIMITS }).documents;
    const { versionMap } = partialValue;
    expect(versionMap.entries.map(({ span }) => spanText(span))).toEqual(["2: b", "1.30: a"]);
    expect(diagnostics.map(({ span }) => spanText(span))).toEqual(["nowhere", "bad"]);
  });
});

describe("emitting", () => {
  const addon = proxy({ versionMap: "{v1.30: 2.10}" });
  const emit = (...documents) => emitProxies(sources(...documents));

  test("pins one proxy to each Cluster, and leaves the server's fields behind", () => {
    const metadata = {
      namespace: "shops",
      uid: "1",
      labels: { a: "b" },
      annotations: { c: "d", "kubectl.kubernetes.io/last-applied-configuration": "{}" },
    };
    const original = proxy(
      { clusterSelector: "{matchLabels: {tier: gold}}", versionMap: "{v1.30: 2.10}", valuesTemplate: "'a: {{ 1 }}'" },
      metadata,
    );
    const shop = at("v1.30.0", "shop", { namespace: "shops", labels: { tier: "gold" } });
    const { proxies } = emit(original, shop);
    expect(proxies).toEqual([
      {
        apiVersion: "addons.cluster.x-k8s.io/v1alpha1",
        kind: "HelmChartProxy",
        metadata: { name: "addon-shop", namespace: "shops", labels: { a: "b" }, annotations: { c: "d" } },
        spec: {
          clusterSelector: { matchLabels: { tier: "gold", [NAME_LABEL]: "shop" } },
          repoURL: "https://example.com",
          chartName: "chart",
          valuesTemplate: "a: {{ 1 }}",
          version: "2.10",
        },
      },
    ]);
    expect(resolve(...proxies, shop).releases).toMatchObject([{ version: "2.10", values: { a: 1 } }]);
  });

  test("keeps the proxy of a paused Cluster, but not of one that is being deleted", () => {
    const paused = cluster("paused", { paused: true, topology: { version: "v1.30.0" } });
    const { proxies } = emit(addon, paused, at("v1.30.0", "gone", { deletionTimestamp: "2025-01-01T00:00:00Z" }));
    expect(proxies.map(({ metadata }) => metadata.name)).toEqual(["addon-paused"]);
  });

  test.each([
    [[proxy(), cluster("bare")], `kubectl label cluster bare -n default ${NAME_LABEL}=bare\``],
    [[proxy(), cluster("bare", {}, { labels: { [NAME_LABEL]: "other" } })], "=bare --overwrite"],
    [[proxy(), cluster("a; b")], "cluster NAME -n"],
    [[proxy(), at("v1.30.0", "n".repeat(58))], "longer than the 63"],
    [[proxy(), proxy({}, { name: "addon-a" }), at("v1.30.0", "a-b"), at("v1.30.0", "b")], "and so would"],
  ])("%#: gives nothing if a proxy could not be pinned", (documents, text) => {
    const { proxies, diagnostics } = emit(...documents, at("v1.30.0"));
    expect([proxies, diagnostics.map(({ message, hint }) => message + hint)]).toEqual([
      [],
      [expect.stringContaining(text)],
    ]);
  });

  test("needs a Cluster", () => expect(failure(() => emit(addon)).code).toBe("empty"));

  test("the command writes nothing if one release fails", () => {
    const input = join([addon, at("v1.30.0"), at("v1.29.0", "old")]);
    expect(kwhen(["chart", "-", "--emit"], { input })).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringContaining("addon fails for default/old"),
    });
    expect(kwhen(["chart", "-"], { input })).toMatchObject({ status: 3, stdout: expect.stringContaining("2.10") });
  });
});

describe("the report", () => {
  test("explains each release", () => {
    const documents = [
      proxy({ versionExpression: "if kubernetes >= 1.30 then 'a' else null" }),
      proxy({}, { name: "plain" }),
      at("v1.30.0"),
      at("v1.29.0", "old"),
      cluster("idle", { paused: true }),
    ];
    expect(formatReleases(resolveCharts(sources(...documents), { explain: true }), true, noPaint))
      .toMatchInlineSnapshot(`
      "CLUSTER       KUBERNETES  PROXY  CHART  VERSION
      default/shop  v1.30.0     addon  chart  a
        from \`versionExpression\` (input.yaml:8)
          if kubernetes >= 1.30 then 'a' else null → "a"
            kubernetes >= 1.30 → true
              kubernetes → v1.30.0
      default/shop  v1.30.0     plain  chart  (latest)
        the proxy names no version (input.yaml:13)
      default/old   v1.29.0     addon  chart  (error)
        \`versionExpression\` gave null, and no chart version
      default/old   v1.29.0     plain  chart  (latest)
        the proxy names no version (input.yaml:13)
      default/idle gets no release of addon: the Cluster is paused
      default/idle gets no release of plain: the Cluster is paused"
    `);
    const elsewhere = cluster("a", {}, { namespace: "other" });
    expect(formatReleases(resolve(proxy(), elsewhere), false, noPaint)).toBe("No releases.");
  });

  test("tells of one mistake once", () => {
    const { releases } = resolve(
      proxy({ valuesTemplate: "'- a'" }),
      ...["a", "b", "c", "d", "e"].map((name) => cluster(name)),
    );
    expect(releaseFailures(releases)).toMatchObject([
      { message: expect.stringContaining("addon fails for default/a, default/b, default/c and 2 more") },
    ]);
  });
});
