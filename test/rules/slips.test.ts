import { describe, expect, test } from "vitest";
import { analyze, lint, memoryDocuments, previewPatches, resolveCharts, validate } from "../../src/index.js";
import { kwhen } from "../support/cli.js";
import { fixed, inSecret, PROXY, SPEC } from "./support.js";

const file = (text, name = "more.yaml") => ({ name, text });
const GOOD = file(SPEC, "good.yaml");
const findings = (text) => lint([GOOD, file(text)]).diagnostics;
const NODES = memoryDocuments({ objects: [{ apiVersion: "v1", kind: "Node", metadata: { name: "a" } }] });
const object = (apiVersion, kind) => `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: a}\nspec: {}\n`;

describe.each([
  [SPEC, "Preflight", "Prefligth"],
  [SPEC, "troubleshoot.sh", "troubleshot.sh"],
  [SPEC, "v1beta2", "v1beta22"],
  [SPEC, "troubleshoot.sh/v1beta2", "troubleshoot.sh"],
  [SPEC, "analyzers", "analysers"],
  [SPEC, "spec:", "spce:"],
  [`${SPEC}  collectors: []\n`, "collectors", "colectors"],
  [inSecret(SPEC), "preflight.yaml", "preflight.yml"],
  [inSecret(SPEC), "preflight.yaml", "checks"],
  [inSecret(SPEC, "preflight.yaml", ""), "preflight.yaml", "preflight.yml"],
  [inSecret(SPEC), "kind: preflight", "kind: prefligth"],
  [inSecret(SPEC), "troubleshoot.sh/kind", "troubleshoot.sh/knd"],
  [inSecret(SPEC), "analyzers", "analysers"],
])("in a spec (%#)", (right, meant, written) => {
  const text = right.replace(meant, written);

  test(`lint finds ${written}, and its fix gives the right file`, () => {
    expect(findings(right)).toEqual([]);
    const [found, ...others] = findings(text);
    expect([found.severity, found.span.source.name, others]).toEqual(["error", "more.yaml", []]);
    expect(fixed(text, found)).toBe(right);
  });

  test("analyze refuses it beside a good file", async () => {
    await expect(analyze([GOOD, file(text)], NODES)).rejects.toMatchObject({
      span: expect.anything(),
      hint: findings(text)[0].hint,
    });
  });
});

test.each([
  ["HelmChartProxy", "HelmChartProxi"],
  ["addons.cluster", "addon.cluster"],
  ["addons.cluster", "cluster"],
])("%s written as %s is an error in lint and in chart", (meant, written) => {
  const text = PROXY.replace(meant, written);
  expect(fixed(text, findings(text)[0])).toBe(PROXY);
  expect(() => resolveCharts([file(PROXY), file(text)])).toThrow(findings(text)[0].message);
});

test.each([
  ["cluster.x-k8s.io/v1beta2", "ClusterClas", "ClusterClass"],
  ["cluster.k8s.io/v1beta2", "Cluster", "cluster.x-k8s.io/v1beta2"],
  ["kwhen.io/v1", "PatchSet", "kwhen/v1"],
])("%s %s is an error in lint and in patch", (apiVersion, kind, meant) => {
  expect(findings(object(apiVersion, kind))).toMatchObject([{ code: "spec", hint: `did you mean \`${meant}\`?` }]);
  expect(() => previewPatches([file(object(apiVersion, kind))])).toThrow(/has no kind|cannot have the API version/);
});

test("a slip in a CRD's kind is named by lint and by validate", () => {
  const text = object("apiextensions.k8s.io/v1", "CustomResourceDefiniton");
  expect(findings(text)[0].hint).toContain("CustomResourceDefinition");
  expect(validate([file(text)]).errors[0].hint).toContain("CustomResourceDefinition");
});

test.each([
  object("source.toolkit.fluxcd.io/v1", "HelmChart"),
  object("addons.cluster.x-k8s.io/v1alpha1", "HelmReleaseProxy"),
  object("postgresql.cnpg.io/v1", "Cluster"),
  object("kind.x-k8s.io/v1alpha4", "Cluster"),
  object("multicluster.x-k8s.io/v1alpha1", "ClusterSet"),
  object("opentelemetry.io/v1beta1", "Collector"),
  "kind: Cluster\nreplicas: 3\n",
  inSecret("colour: green\n", "preflight.yml", ""),
  inSecret(SPEC, "preflight.yaml", "troubleshoot.sh/kind: ours-only"),
  inSecret(SPEC, "support-bundle-spec", "troubleshoot.io/kind: support-bundle"),
])("another's object with a near name is left alone: %j", (text) => expect(findings(text)).toEqual([]));

test("a Secret with the label and no spec says where one goes", () => {
  expect(findings(inSecret("colour: green\n", "settings"))).toMatchObject([
    { hint: "put them under `preflight.yaml`" },
  ]);
});

test("a slip beside the right key gets no fix, which would overwrite it", () => {
  expect(findings(`${SPEC}  analysers: []\n`)).toMatchObject([{ code: "unknown-field", fix: undefined }]);
});

test("a run says where it did not check what the spec seems to say", async () => {
  const text = `${SPEC.replace("outcomes", "filter: {cpuArchitecture: arm64}\n        outcomes")}  uri: https://example.com/a\n`;
  const { results, notes } = await analyze(text, NODES);
  expect(results).toHaveLength(1);
  expect(notes).toMatchObject([
    { code: "spec-uri", severity: "info", line: 10 },
    { code: "unknown-field", severity: "warning", line: 6, hint: "did you mean `filters`?" },
  ]);
});

test("lint reads the specs that a chart and its subcharts define in .tpl files", () => {
  const helper = '{{- define "name" -}}\n{{ .Chart.Name }}: [: is no YAML\n{{- end }}\n';
  const spec = SPEC.replace("nodeResources", "nodeResorces");
  const files = {
    "charts/db/templates/_helpers.tpl": helper,
    "charts/db/templates/_checks.tpl": `${helper}{{- define "checks" -}}\n${spec}{{- end }}\n`,
  };
  expect(JSON.parse(kwhen(["lint", ".", "-o", "json"], { files }).stdout).diagnostics).toMatchObject([
    { file: "charts/db/templates/_checks.tpl", line: 9, code: "unknown-analyzer" },
  ]);
});
