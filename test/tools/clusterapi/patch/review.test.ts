import { describe, expect, test } from "vitest";
import { lint, previewPatches, resolveCharts } from "../../../../src/index.js";
import { add, ALL_MACHINES, AT, codes, documents, patch, patchSet, preview, toSources, variable } from "./support.js";

const linted = (all) =>
  lint(toSources(all))
    .toJSON()
    .diagnostics.filter(({ severity }) => severity !== "info");
const lintCodes = (input) => linted(documents(input)).map(({ code }) => code);

/** `patch` and lint must say the same. */
function expectRefused(input, code, words) {
  const wanted = expect.objectContaining({ code, message: expect.stringContaining(words) });
  expect(() => preview(input)).toThrow(wanted);
  expect(linted(documents(input))).toEqual([wanted]);
}

const expectTaken = (input) => expect([codes(preview(input)), lintCodes(input)]).toEqual([[], []]);

describe("a variable's schema", () => {
  const inObject = (schema) => ({ type: "object", properties: { a: { type: "array", items: schema } } });
  const numbers = (length) => ({ type: "integer", enum: Array.from({ length }, (_, index) => index) });
  const even = { type: "integer", "x-kubernetes-validations": [{ rule: "self % 2 == 0" }] };

  test.each([
    ["minimum", { type: "number", minimum: 0.5 }],
    ["maximum", inObject({ type: "number", maximum: 1.5 })],
    ["additionalProperties", { type: "object", additionalProperties: true }],
    ["additionalProperties", inObject({ type: "object", additionalProperties: false })],
    ["at most 100", numbers(101)],
    ["example", { type: "string", example: 1.31 }],
    ["example", { type: "object", additionalProperties: { type: "string", maxLength: 1, example: "ab" } }],
    ["enum[1]", inObject({ type: "string", enum: ["a", 1] })],
    ["default", inObject({ type: "integer", minimum: 2, default: 1 })],
    ["example", { ...even, example: 3 }],
    ["enum[1]", { ...even, enum: [2, 3] }],
  ])("is refused for its %s", (words, schema) => {
    const variables = [variable("v", schema)];
    expectRefused({ variables }, "bad-schema", words);
    expectRefused({ more: [patchSet("more", { variables })] }, "bad-schema", words);
  });

  test.each([numbers(100), inObject(numbers(101)), { ...even, minimum: -2, example: 2, enum: [2, 4] }])(
    "%# is taken",
    (schema) => expectTaken({ variables: [variable("v", schema)] }),
  );
});

describe("a Cluster", () => {
  const withBlocks = (cidrBlocks) => ({
    edit: ({ cluster }) => (cluster.spec.clusterNetwork = { services: { cidrBlocks } }),
  });
  const withWorker = (more, list = "machineDeployments") => ({
    topology: { workers: { [list]: [{ name: "a", class: "small-x86", ...more }] } },
  });
  const metadata = { annotations: { "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size": "3" } };

  test.each(["10.0.0.0/33", "10.0.0.0", "010.0.0.0/8", ""])("with the block %j", (block) =>
    expectRefused(withBlocks([block]), "bad-cidr", "no CIDR"),
  );
  test("with good blocks", () => expectTaken(withBlocks(["10.0.0.1/16", "fd00::/56", "10.0.0.0/08"])));

  test.each(["md 0", "Md", "a-", "a".repeat(64)])("with the worker %s", (name) =>
    expectRefused(withWorker({ name }, "machinePools"), "bad-name", "worker"),
  );

  test("with replicas beside the autoscaler's annotations", () => {
    const edit = ({ clusterClass }) => (clusterClass.spec.workers.machineDeployments[0].metadata = metadata);
    expectRefused(withWorker({ metadata, replicas: 0 }), "conflicting-fields", "this worker has");
    expectRefused({ ...withWorker({ replicas: 1 }), edit }, "conflicting-fields", "class has");
    expectTaken({ ...withWorker({ metadata }), edit });
    expectTaken(withWorker({ metadata, replicas: 1 }, "machinePools"));
  });

  test("with a variable that is only a placeholder", () => {
    expectRefused({ values: { site: "${SITE}" } }, "placeholder", "SITE");
    expectTaken({ values: { site: "cd ${HOME}" } });
  });
});

describe("a template", () => {
  const object = (properties) => ({ type: "object", properties });
  const crd = (properties) => ({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "sitetemplates.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "SiteTemplate", plural: "sitetemplates" },
      versions: [
        {
          name: "v1",
          served: true,
          storage: true,
          schema: { openAPIV3Schema: object({ spec: object({ template: object({ spec: object(properties) }) }) }) },
        },
      ],
    },
  });
  const edit = ({ site }) => (site.spec.template.spec = { size: 1 });
  const replacing = (key) => [patch([{ op: "replace", path: `${AT}/${key}`, value: 5 }])];

  test("must fit its CRD before any patch", () => {
    const more = [crd({ size: { type: "integer", minimum: 2 } })];
    expectRefused({ patches: replacing("size"), edit, more }, "invalid-template", "size");
  });

  test("has its CRD's defaults", () => {
    const more = [crd({ size: { type: "integer" }, zones: { type: "integer", default: 1 } })];
    expectTaken({ patches: replacing("zones"), edit, more });
  });

  test("whose name is misspelled has a fix", () => {
    const input = { edit: ({ clusterClass }) => (clusterClass.spec.infrastructure.templateRef.name = "bsae") };
    expectRefused(input, "missing-object", "bsae");
    expect(linted(documents(input))[0].fix.edits).toMatchObject([{ text: "base" }]);
  });

  test("of kubeadm's loses an empty list", () => {
    const append = { op: "add", path: `${AT}/empty/-`, value: "a" };
    const found = (operations, kind) => {
      const [{ text }] = toSources(documents({ patches: [patch(operations)] }));
      const sources = [{ name: "a.yaml", text: text.replaceAll("SiteTemplate", kind) }];
      return [codes(previewPatches(sources)), codes(lint(sources))];
    };
    expect(found([append], "KubeadmConfigTemplate")).toEqual([["warning lost-list"], ["warning lost-list"]]);
    expect(found([{ op: "add", path: `${AT}/empty`, value: [] }, append], "KubeadmConfigTemplate")).toEqual([[], []]);
    expect(found([append], "SiteTemplate")).toEqual([[], []]);
  });

  test("is that of the class's own file, where a repository has several", () => {
    const release = (name, change) => ({
      ...toSources(documents({ patches: replacing("size"), edit: change }))[0],
      name,
    });
    const sources = [release("new.yaml"), release("old.yaml", ({ site }) => (site.spec.template.spec = {}))];
    expect(lint(sources).toJSON().diagnostics).toMatchObject([{ file: "old.yaml", code: "missing-path" }]);
  });
});

describe("lint, of a patch", () => {
  const op = (name, path, value = 1) => ({ op: name, path: `${AT}/${path}`, value });
  const sometimes = (operations) => patch(operations, { name: "q", enabledIf: "{{ .v }}" });
  const external = {
    name: "e",
    external: { generatePatchesExtension: "more.x", discoverVariablesExtension: "more-variables.x" },
  };
  const variables = [
    variable("v", { type: "string" }),
    variable("given", { type: "string", default: "a" }),
    variable(
      "box",
      { type: "object", required: ["id"], properties: { id: { type: "string" }, note: { type: "string" } } },
      true,
    ),
  ];
  const edit = (all) => delete all.cluster;
  const check = (patches, more) => lintCodes({ patches, variables, edit, more });

  test.each([
    [["missing-path"], [patch([op("replace", "zone")])]],
    [["missing-path"], [patch([op("add", "zone/name")])]],
    [["missing-path"], [patch([op("remove", "size"), op("replace", "size")])]],
    [["missing-path"], [patch([op("replace", "zone")]), sometimes([op("add", "zone")])]],
    [[], [sometimes([op("add", "zone")]), patch([op("replace", "zone")])]],
    [
      [],
      [
        sometimes([op("remove", "size"), op("add", "tags", {})]),
        patch([op("replace", "size"), op("replace", "tags/a")]),
      ],
    ],
    [[], [patch([add("zone", { variable: "box" }), op("replace", "zone/id")])]],
    [[], [external, patch([op("replace", "zone")])]],
    [[], [patch([{ op: "add", path: "/spec/template/metadata/labels/a", value: "b" }])]],
  ])("finds %j among the paths of %#", (wanted, patches) => expect(check(patches)).toEqual(wanted));

  test("offers a key that is near", () => {
    expect(linted(documents({ patches: [patch([op("replace", "szie")])] }))[0].fix.edits).toMatchObject([
      { text: "size" },
    ]);
  });

  test.each([
    [["unguarded-variable"], { variable: "v" }],
    [["unguarded-variable"], { variable: "box.note" }],
    [["unguarded-variable"], { template: "use {{ .v | upper }}" }],
    [["unguarded-variable"], { template: "{{ if .given }}{{ $.v }}{{ end }}" }],
    [[], { template: "{{ .given }} {{ .box.id }} {{ .v | default 1 }} {{ with .box.note }}{{ . }}{{ end }}" }],
    [[], { variable: "v" }, { enabledIf: "{{ if .v }}true{{ end }}" }],
    [[], { variable: "v" }, { enabledIf: '{{ hasKey . "v" }}' }],
    [[], { variable: "v" }, { when: "v != null" }],
    [["wrong-builtin"], { variable: "builtin.controlPlane.version" }],
    [["wrong-builtin"], { expression: "builtin.machinePool.name" }],
    [["wrong-builtin"], { variable: "given" }, { enabledIf: '{{ semverCompare ">1" .builtin.controlPlane.version }}' }],
    [["wrong-builtin", "wrong-builtin"], { template: "{{ .builtin.machinePool.name }}" }, { selector: ALL_MACHINES }],
    [
      [],
      { template: "{{ if .builtin.machinePool }}{{ .builtin.machinePool.name }}{{ end }}" },
      { selector: ALL_MACHINES },
    ],
  ])("finds %j in %j %j", (wanted, valueFrom, more?) => {
    const patches = [patch([add("zone", valueFrom)], more)];
    expect(check(patches)).toEqual(wanted);
    expect(check([external], [patchSet("more", { variables, patches })])).toEqual(wanted);
    expect(linted(documents({ patches, variables }).slice(0, 1))).toEqual([]);
  });
});

test("`<no value>` is a warning while it is in the result", () => {
  const printing = add("zone", { template: "in {{ .v }}" });
  const found = (...operations) => codes(preview({ patches: [patch(operations)], values: { v: undefined } }));
  expect(found(printing)).toEqual(["warning no-value"]);
  expect(found(printing, { op: "remove", path: `${AT}/zone` })).toEqual([]);
});

describe("a chart", () => {
  const resolve = (spec, clusterSpec = { topology: { version: "v1.33.2" } }) =>
    resolveCharts(
      toSources([
        {
          apiVersion: "addons.cluster.x-k8s.io/v1alpha1",
          kind: "HelmChartProxy",
          metadata: { name: "net" },
          spec: { clusterSelector: {}, repoURL: "oci://example.com", chartName: "net", ...spec },
        },
        { apiVersion: "cluster.x-k8s.io/v1beta2", kind: "Cluster", metadata: { name: "shop" }, spec: clusterSpec },
      ]),
    );
  const tested = "a: {{ if .ControlPlane }}1{{ else }}2{{ end }}";

  test.each(["a: {{ .ControlPlane.spec.version }}", 'a: {{ index . "InfraCluster" | len }}', tested])(
    "cannot know the values of %s",
    (valuesTemplate) => expect(resolve({ valuesTemplate }).releases[0].error.code).toBe("missing-reference"),
  );

  test("knows them if that is not reached, or no reference is to come", () => {
    expect(resolve({ valuesTemplate: "a: 2{{ if false }}{{ .InfraCluster }}{{ end }}" }).releases[0].values).toEqual({
      a: 2,
    });
    expect(resolve({ valuesTemplate: tested }, {}).releases[0].values).toEqual({ a: 2 });
  });

  test("from an http:// repository has a warning", () => {
    expect(codes(resolve({ repoURL: "http://example.com" }))).toEqual(["warning bad-url"]);
  });
});
