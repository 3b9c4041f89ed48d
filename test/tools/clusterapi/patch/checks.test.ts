import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../../src/base/diagnostics/limits.js";
import { spanText } from "../../../../src/base/diagnostics/source.js";
import { loadFile } from "../../../../src/rules/load.js";
import { PATCHES } from "../../../../src/tools/clusterapi/patch/patch-set.js";
import { previewPatches } from "../../../../src/tools/clusterapi/patch/index.js";
import { failure } from "../../../support/errors.js";
import {
  add,
  ALL_MACHINES,
  AT,
  codes,
  documents,
  patch,
  preview,
  selector,
  settings,
  specs,
  toSources,
  variable,
} from "./support.js";

const SET = { op: "add", path: `${AT}/got`, value: 1 };
const operation = (more) => ({ patches: [patch([{ ...SET, ...more }], { enabledIf: "false" })] });
const from = (valueFrom) => operation({ value: undefined, valueFrom });
const patchWith = (more) => ({ patches: [patch([SET], more)] });
const names = (...list) =>
  patchWith({ selector: selector("BootTemplate", { machineDeploymentClass: { names: list } }) });
const external = (more) => ({ patches: [{ name: "p", external: { generatePatchesExtension: "a.b" }, ...more }] });
const workers = (...machineDeployments) => ({ topology: { workers: { machineDeployments } } });
const edit = (change) => ({ edit: change });

describe("before any patch runs", () => {
  test.each([
    [{ patches: [patch([SET]), patch([SET])] }, "duplicate-name", '"p" is here twice'],
    [{ patches: ["p"] }, "type", "an item of `patches` must be a map"],
    [{ patches: {} }, "type", "must be a list"],
    [patchWith({ name: "inline" }), "bad-name", "inline"],
    [patchWith({ name: "" }), "missing-field", "`name` is empty"],
    [patchWith({ definitions: [] }), "missing-field", "no `definitions`"],
    [patchWith({ enableIf: "false" }), "unknown-field", "enableIf"],
    [patchWith({ enabledIf: false }), "type", "must be text"],
    [patchWith({ when: null }), "missing-field", "`when`"],
    [patchWith({ when: "'text'" }), "type", "a condition"],
    [patchWith({ with_items: ["a"] }), "type", "must be text"],
    [patchWith({ external: { generatePatchesExtension: "a.b" } }), "conflicting-fields", "both"],
    [external({ external: {} }), "missing-field", "generatePatchesExtension"],
    [external({ when: "true" }), "ignored-field", "no effect"],
    [operation({ op: "move" }), "unknown-value", "move"],
    [operation({ path: "/metadata/name" }), "bad-path", "/spec"],
    [operation({ path: `${AT}/words/1` }), "bad-path", "number 1"],
    [operation({ op: "remove", path: `${AT}/words/0` }), "bad-path", "number 0"],
    [operation({ value: null }), "missing-field", "needs one of"],
    [operation({ valueFrom: { template: "a" } }), "conflicting-fields", "only one"],
    [from({ template: "a", expression: "1" }), "conflicting-fields", "only one"],
    [from({ variable: "other.field" }), "unknown-name", '"other"'],
    [from({ variable: "item" }), "unknown-name", '"item"'],
    [from({ variable: "builtin.cluster.network.pods[0]" }), "unknown-name", "builtin"],
    [from({ template: "{{ if }}" }), "syntax", ""],
    [from({ template: "{{ now }}" }), "unknown-function", "now"],
    [from({ expression: "spec" }), "unknown-name", "`spec`"],
    [from({ expression: "1 +" }), "syntax", ""],
    [patchWith({ selector: null }), "missing-field", "`selector`"],
    [
      patchWith({ selector: selector("SiteTemplate", { infrastructureCluster: false }) }),
      "bad-selector",
      "selects nothing",
    ],
    [patchWith({ selector: selector("SiteTemplate", { infrastructureCluster: "yes" }) }), "type", "true or false"],
    [
      patchWith({ selector: selector("SiteTemplate", { controlPlane: true }) }),
      "bad-selector",
      "`controlPlane` selects no",
    ],
    [names("small-x86", "a"), "bad-selector", '"a" selects no'],
    [names("s*l"), "bad-selector", "`*`"],
    [names("*l*"), "bad-selector", "`*`"],
    [{ variables: [variable("builtin")] }, "bad-name", "taken"],
    [{ variables: [variable("a.b")] }, "bad-name", "dot"],
    [{ variables: [variable("a", undefined, null)] }, "missing-field", "`required`"],
    [{ variables: [variable("a", {})] }, "bad-schema", "type"],
    [{ variables: [variable("a", { type: "integer", minimum: 2, default: 1 })] }, "bad-schema", "default"],
    [{ topology: { version: "v1.33" } }, "bad-version", "no full"],
    [{ topology: { version: "v1.033.0" } }, "bad-version", "no full"],
    [{ topology: { varaibles: [] } }, "unknown-field", "varaibles"],
    [{ topology: { controlPlane: { replicas: "3" } } }, "type", "whole number"],
    [{ topology: { controlPlane: [] } }, "type", "a map"],
    [{ topology: { classRef: null } }, "missing-field", "no ClusterClass"],
    [{ topology: { classRef: { name: "base", namespace: "other" } } }, "missing-object", "ClusterClass other/base"],
    [workers({ name: "a", class: "gpu" }), "unknown-name", '"gpu"'],
    [workers({ name: "a", class: "large-arm" }, { name: "a", class: "large-arm" }), "duplicate-name", "twice"],
    [
      edit(({ clusterClass }) => (clusterClass.spec.kubernetesVersions = ["v1.32.0"])),
      "bad-version",
      "kubernetesVersions",
    ],
    [edit(({ clusterClass }) => (clusterClass.spec.infrastructure = {})), "missing-field", "templateRef"],
    [
      edit(({ clusterClass }) => (clusterClass.spec.infrastructure.templateRef.namespace = "other")),
      "bad-reference",
      "namespace",
    ],
    [
      edit(({ clusterClass }) => (clusterClass.spec.controlPlane.naming = { template: "{{ .other }}" })),
      "bad-name",
      "<no value>",
    ],
    [edit(({ cluster }) => (cluster.apiVersion = "cluster.x-k8s.io/v1alpha4")), "spec", "v1alpha4"],
    [edit(({ site }) => (site.apiVersion = "example.com/v2")), "missing-object", "only its provider could convert"],
    [edit(({ site }) => (site.metadata.namespace = "other")), "missing-object", "SiteTemplate default/base"],
    [{ ...workers(), edit: (all) => delete all.boot }, "missing-object", "BootTemplate"],
    [edit((all) => (all.again = { ...all.site, spec: {} })), "duplicate-object", "differ"],
    [edit((all) => delete all.cluster), "empty", "no Cluster"],
  ])("%#: %j is refused", (input, code, message) => {
    expect(failure(() => preview(input))).toMatchObject({ code, message: expect.stringContaining(message) });
  });

  test("reading a class gives every mistake, and each rule with its names", () => {
    const operations = [
      { ...SET, op: "copy" },
      add("a", { variable: "nope" }),
      add("b", { template: "{{ .item }}" }, { with_items: "disk.lsit" }),
    ];
    const variables = [
      variable("disk", { type: "object", properties: { list: { type: "array", items: { type: "string" } } } }),
    ];
    const [source] = toSources(documents({ patches: [patch(operations)], variables }));
    const [read] = loadFile(source, { tools: [PATCHES], limits: DEFAULT_LIMITS }).documents;
    expect(codes(read)).toEqual(["error unknown-value", "error unknown-name", "error unknown-name"]);
    expect(spanText(read.diagnostics[0].span)).toBe('"copy"');
    const [loop, template] = ["expression", "template"].map((kind) => read.sites.find((site) => site.kind === kind));
    expect(loop.source.text).toBe("disk.lsit");
    expect(Object.keys(template.dataType.fields)).toEqual(["disk", "builtin", "item", "index"]);
    expect(template.dataType.open).toBe(true);
  });

  test("a List, a repeated object and other documents change nothing", () => {
    const all = documents(patchWith());
    const mixed = toSources([
      { kind: "List", items: all.toReversed() },
      all[0],
      "text",
      { kind: "Cluster", apiVersion: "other.io/v1" },
    ]);
    expect(previewPatches(mixed).items).toEqual(preview(patchWith()).items);
  });
});

describe("variables", () => {
  const disk = {
    type: "object",
    "x-metadata": { labels: { a: "b" } },
    properties: { size: { type: "integer", default: 10, allOf: [{ maximum: 99 }] }, name: { type: "string" } },
    "x-kubernetes-validations": [{ rule: "self.size != 13", message: "unlucky" }],
  };
  const read = (schema, value, topology, required) =>
    specs({
      variables: [variable("v", schema, required)],
      values: { v: value },
      patches: [patch([add("got", { expression: "v" })], { selector: ALL_MACHINES })],
      topology,
    });

  test.each([
    [disk, undefined, null],
    [disk, { size: null }, { size: 10 }],
    [{ ...disk, default: { size: 1, name: "a" } }, undefined, { size: 1, name: "a" }],
    [{ ...disk, default: { size: 1, name: "a" } }, {}, { size: 10 }],
    [{ type: "array", items: disk }, [{}], [{ size: 10 }]],
    [{ type: "string", default: "a" }, "", ""],
  ])("%#: are defaulted", (schema, value, got) =>
    expect(read(schema, value)["machinePool/c/infrastructure"].got).toEqual(got),
  );

  test.each([
    [{ size: 100 }, "less than or equal to 99", "100"],
    [{ size: 13 }, "unlucky", expect.anything()],
    [{ szie: 1 }, "unknown field", '"szie"'],
    [{ name: null }, "must be of type string", "null"],
    [null, "`value` is missing", "null"],
  ])("%j is refused", (value, message, at) =>
    expect(failure(() => read(disk, value))).toMatchObject({ message: expect.stringContaining(message), at }),
  );

  test("an override replaces the whole variable for its own targets, and does not satisfy `required`", () => {
    const topology = { controlPlane: { variables: { overrides: settings({ v: { name: "own" } }) } } };
    expect(read(disk, { size: 5 }, topology)).toMatchObject({
      "controlPlane/machineInfrastructure": { got: { name: "own", size: 10 } },
      "machineDeployment/a/infrastructure": { got: { size: 5 } },
    });
    expect(failure(() => read(disk, undefined, topology, true)).code).toBe("missing-variable");
  });

  test("one that is not declared is refused", () => {
    expect(failure(() => preview({ variables: [variable("region")], values: { regoin: 1 } })).hint).toBe(
      "did you mean `region`?",
    );
  });

  test("a keyword that Cluster API lacks is ignored, with a warning", () => {
    const variables = [variable("v", { type: "array", items: { type: "integer", multipleOf: 2 } })];
    expect(codes(preview({ variables, values: { v: [3] } }))).toEqual(["warning ignored-field"]);
  });
});
