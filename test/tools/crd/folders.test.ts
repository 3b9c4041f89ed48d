import { describe, expect, test } from "vitest";
import { describeSkipped } from "../../../src/report/skipped.js";
import { exclusionOf } from "../../../src/sources/input-file.js";
import { findSkippedFiles } from "../../../src/tools/crd/skipped-files.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { failure } from "../../support/errors.js";
import { brief, source, widget, widgets } from "./support.js";

const named = (files) => Object.entries(files).map(([name, content]) => source(name, content));
const folder = (files) => named(files).map((file) => ({ ...file, inFolder: true }));
const check = (files, options) => validate(folder({ "crd.yaml": widgets(), ...files }), options);

describe("files that are no objects by themselves", () => {
  test.each([
    ["patches: [{path: p.yaml}]", "kustomize-patch"],
    ["patches: [./p.yaml]", "kustomize-patch"],
    ["patchesStrategicMerge: [../a/p.yaml]", "kustomize-patch"],
    ["patchesJson6902: [{path: p.yaml, target: {kind: A}}]", "kustomize-patch"],
    ["resources: []\npatches:\n# on demand\n#- path: p.yaml", "kustomize-patch"],
    ["resources: []\n#patchesStrategicMerge:\n#  - p.yaml", "kustomize-patch"],
    ["transformers: [t.yaml]", "kustomize-patch"],
    ["configurations: [p.yaml]", "kustomize-input"],
    ["replacements: [{path: p.yaml}]", "kustomize-input"],
    ["configMapGenerator: [{files: [key=p.yaml]}]", "kustomize-input"],
    ["helmCharts: [{valuesFile: p.yaml}]", "kustomize-input"],
    ["patches: []\nresources:\n#- p.yaml", undefined],
    ["patches: [{path: p.yaml}]\nresources: [p.yaml]", undefined],
    ["patches: [{path: b/p.yaml}]", undefined],
    ["patches: 1", undefined],
    ["patches: [p.yaml", undefined],
  ])("%j", (text, reason) => {
    const transformer = { apiVersion: "builtin", kind: "PatchTransformer", path: "p.yaml" };
    for (const name of ["kustomization.yaml", "kustomization.yml", "Kustomization"]) {
      const files = { [`./a/${name}`]: text, "a/p.yaml": widget(), "a/t.yaml": transformer };
      expect(findSkippedFiles(folder(files)).get("a/p.yaml")).toBe(reason);
      expect(findSkippedFiles(named(files)).size).toBe(0);
    }
  });

  test.each([
    ["chart/templates/a/b.yaml", "{{ if }}", "helm-template"],
    ["chart/values-test.yaml", "kind: big", "helm-values"],
    ["chart/crds/templates/a.yaml", "a: 1", undefined],
    ["templates/a.yaml", "a: [", undefined],
    ["patches/a.yaml", "a: 1", "kustomize-patch"],
    ["other/patches/a.yaml", "a: 1", undefined],
    ["flux/kustomization.yaml", "apiVersion: kustomize.toolkit.fluxcd.io/v1", undefined],
    ["a.yaml", "{{- if .On }}\nname: {{ .Name }}\n{{- end }}", "go-template"],
    ["a.yaml", "name: '{{ .Name }}'", undefined],
    ["a.yaml", "name: '{{ .Name }}'\nsize: [1", undefined],
    ["a.yaml", "name: {{inputs.name}}", undefined],
  ])("%s with %j", (name, text, reason) => {
    const files = folder({ "chart/Chart.yaml": "name: a", "kustomization.yaml": "resources: []", [name]: text });
    expect(findSkippedFiles(files).get(name)).toBe(reason);
  });

  test("a long list takes one line", () => {
    const templates = Array.from({ length: 50 }, (_, index) => [`templates/${index}.yaml`, "{{"]);
    const { documents } = check({ ...Object.fromEntries(templates), "Chart.yaml": "name: a" });
    expect(describeSkipped(documents)).toEqual([
      "Skipped 1 document that is no Kubernetes object: Chart.yaml",
      "Skipped 50 templates of Helm charts: templates/0.yaml, templates/1.yaml and 48 more",
    ]);
  });
});

describe("documents of a folder", () => {
  test.each([
    [{ apiVersion: "kwhen/v1", kind: "PatchSet", spec: {} }, "own-kind"],
    [{ apiVersion: "config.example.com/v1", kind: "Settings", port: 1 }, "configuration"],
  ])("%j is skipped, unless its file is named", (document, reason) => {
    expect(check({ "a.yaml": document }).documents[1]).toMatchObject({ status: "skipped", skipped: reason });
    expect(validate(named({ "a.yaml": document })).valid).toBe(false);
  });

  test("a resource that has lost all but its kind is not skipped", () => {
    expect(check({ "a.yaml": { apiVersion: "example.com/v1", kind: "Widget" } }).valid).toBe(false);
  });

  test("a broken file is a finding among the others", () => {
    const result = check({ "a.yaml": "kind: [", "b.yaml": widget({ size: "x" }), "c.json": "{a: [", "d.yaml": "" });
    expect(result.errors.map(({ file }) => file)).toEqual(["b.yaml", "a.yaml"]);
    expect(result.warnings.map(({ file }) => file)).toEqual(["c.json", "d.yaml"]);
    expect(failure(() => validate(named({ "a.yaml": "kind: [" }))).code).toBe("yaml");
  });

  test("of two CRDs the nearer counts, or else the one that takes it", () => {
    const crds = { "crd/stable/a.yaml": widgets({}), "crd/beta/a.yaml": widgets() };
    const verdict = (name, size = 1) => {
      const { errors, warnings } = validate(folder({ ...crds, [name]: widget({ size }) }));
      return [errors.length, ...brief(warnings)];
    };
    expect(verdict("examples/beta/a.yaml")).toEqual([0]);
    expect(verdict("examples/stable/a.yaml")).toEqual([1]);
    expect(verdict("a.yaml")).toEqual([0, "ConflictingDefinition spec.size"]);
    expect(verdict("a.yaml", "x")).toEqual([1]);
  });
});

test.each([
  [{ apiVersion: "other.io/v1" }, "skipped"],
  [{ kind: "Gadget" }, "skipped"],
  [{ apiVersion: "serving.other.io/v1", kind: "Service" }, "skipped"],
  [{ apiVersion: "apps.kruise.io/v1", kind: "StatefulSet" }, "skipped"],
  [{ kind: "Widgit" }, "invalid"],
  [{ apiVersion: "exmaple.com/v1" }, "invalid"],
  [{ apiVersion: "example.com/v7" }, "invalid"],
  [{ apiVersion: "v1" }, "invalid"],
])("when missing CRDs are skipped, a resource with %j is %s", (change, status) => {
  expect(check({ "a.yaml": widget({}, change) }, { skipMissingCrds: true }).documents[1].status).toBe(status);
});

describe("SOPS", () => {
  const encrypted = (type) => `ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:${type}]`;
  const sops = { mac: encrypted("str") };
  const crd = widgets({
    size: { type: "integer" },
    token: { type: "string", minLength: 8 },
    key: { type: "string", enum: ["a"] },
  });
  crd.spec.versions[0].schema.openAPIV3Schema.properties.spec["x-kubernetes-validations"] = [
    { rule: "!has(self.size) || self.size > 5" },
  ];

  test.each([
    [{ size: 9, token: encrypted("str") }, [], []],
    [{ size: "x", token: encrypted("str") }, ["FieldValueTypeInvalid spec.size"], ["RulesNotChecked"]],
    [{ size: 1, token: encrypted("str") }, ["FieldValueInvalid spec"], []],
    [{ tokn: encrypted("str") }, ["UnknownField spec.tokn"], []],
    [{ size: encrypted("int") }, [], ["RulesNotChecked spec"]],
    [{ key: encrypted("str") }, [], ["RulesNotChecked"]],
  ])("%j", (spec, errors, warnings) => {
    const result = check({ "crd.yaml": crd, "a.yaml": widget(spec, { sops }) });
    expect([brief(result.errors), brief(result.warnings), result.objects]).toEqual([errors, warnings, []]);
  });

  test("a Secret, and a document that is all encrypted", () => {
    const secret = { apiVersion: "v1", kind: "Secret", data: { a: encrypted("str") } };
    expect(check({ "a.yaml": { ...secret, sops } }).valid).toBe(true);
    expect(check({ "a.yaml": secret }).valid).toBe(false);
    const whole = { apiVersion: encrypted("str"), kind: encrypted("str"), metadata: {}, sops };
    expect(check({ "a.yaml": whole }).documents[1].skipped).toBe("encrypted");
  });
});

describe("an operator's examples", () => {
  const csv = (examples) =>
    `apiVersion: operators.coreos.com/v1alpha1\nkind: ClusterServiceVersion\nmetadata:\n  annotations:\n    alm-examples: |-\n${examples.replaceAll(/^/gm, "      ")}\n`;
  const errorsOf = (examples) => check({ "csv.yaml": csv(examples) }, { skipMissingCrds: true }).errors;

  test("are checked at their lines", () => {
    const examples = `[\n${JSON.stringify(widget({ size: 1 }))},\n${JSON.stringify(widget({ size: "x" }))}\n]`;
    expect(errorsOf(examples)).toMatchObject([{ file: "csv.yaml", line: 8, field: "spec.size", object: "Widget a" }]);
    expect(errorsOf("[]")).toEqual([]);
  });

  test.each(["[{", "- kind: Widget", "{}"])("must be a JSON list, which %j is not", (examples) => {
    expect(errorsOf(examples)).toMatchObject([{ file: "csv.yaml", line: expect.any(Number) }]);
  });
});

test.each([
  ["testdata", "a/testdata/b.yaml", true],
  ["testdata/", "a/testdata/b.yaml", true],
  ["*.json", "a/b.json", true],
  ["a/*.yaml", "a/b.yaml", true],
  ["a/*.yaml", "a/c/b.yaml", false],
  ["a/*.yaml", "c/a/b.yaml", false],
  ["./a/**/b.yaml", "a/b.yaml", true],
  ["**/c/**", "a/c/d/b.yaml", true],
  ["src/repo/a", "a/b.yaml", true],
  ["repo", "a/b.yaml", false],
  ["**/repo/**", "a/b.yaml", false],
  ["", "a/b.yaml", false],
])("the glob %j, for %s in src/repo: %s", (glob, path, isExcluded) => {
  expect(exclusionOf([glob])(path, "src/repo")).toBe(isExcluded);
});

test("a conversion webhook that a patch adds keeps the fields of other versions", () => {
  const version = (name, storage, field) => ({
    name,
    served: true,
    storage,
    schema: { openAPIV3Schema: { type: "object", properties: { [field]: { type: "string" } } } },
  });
  const head = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "as.x.io" },
  };
  const names = { kind: "A", plural: "as" };
  const versions = [version("v1", false, "old"), version("v2", true, "new")];
  const files = {
    "crd.yaml": { ...head, spec: { group: "x.io", scope: "Cluster", names, versions } },
    "a.yaml": { apiVersion: "x.io/v1", kind: "A", metadata: { name: "a" }, old: "kept" },
  };
  const patched = {
    "kustomization.yaml": "patches: [{path: hook.yaml}]",
    "hook.yaml": { ...head, spec: { conversion: { strategy: "Webhook" } } },
  };
  const warnings = (given) =>
    check(given)
      .toJSON()
      .warnings.map(({ reason }) => reason);
  expect([warnings(files), warnings({ ...files, ...patched })]).toEqual([["IgnoredField"], []]);
});
