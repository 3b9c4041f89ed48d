import { describe, expect, test } from "vitest";
import { utf8 } from "../../../../src/base/values/text.js";
import { PatchHooks } from "../../../../src/tools/clusterapi/patch/hooks.js";
import { replyTo } from "../../../../src/tools/clusterapi/serve/reply.js";
import { failure } from "../../../support/errors.js";
import {
  add,
  ALL_MACHINES,
  AT,
  codes,
  patch,
  patchSet,
  PLANE,
  preview,
  settings,
  specs,
  toSources,
  variable,
} from "./support.js";

const PATCHES = [
  patch([add("got", { template: "[{{ .theirs }}, {{ .ours }}]" }), { op: "concat", path: `${AT}/got`, value: ["é"] }], {
    selector: ALL_MACHINES,
  }),
];
const VARIABLES = [variable("theirs", { type: "string", default: "usual" })];
const SET = patchSet("extra", { variables: VARIABLES, patches: PATCHES });
const calling = (external, more) => ({
  name: "call",
  external: {
    generatePatchesExtension: "extra.config",
    discoverVariablesExtension: "extra-variables.config",
    ...external,
  },
  ...more,
});

describe("an external patch", () => {
  test("runs in its place, with its own variables only, and needs no extension", () => {
    const after = patch([add("got/-", { template: "{{ .ours }} {{ .theirs }}" })], { selector: ALL_MACHINES });
    const topology = { controlPlane: { variables: { overrides: settings({ theirs: "own" }) } } };
    const input = { patches: [calling(), after], values: { ours: "mine" }, topology, more: [SET] };
    expect(specs(input)).toMatchObject({
      "controlPlane/machineInfrastructure": { got: ["own", "<no value>", "é", "mine <no value>"] },
      "machinePool/c/infrastructure": { got: ["usual", "<no value>", "é", "mine <no value>"] },
    });
    expect(codes(preview(input))).toEqual(["warning no-value", "warning no-value"]);
  });

  test.each([
    [calling({}, { enabledIf: "false" }), "warning ignored-field", "usual"],
    [calling({ discoverVariablesExtension: undefined }), "warning variables-not-sent", "<no value>"],
  ])("%j runs with a warning", (call, code, theirs) => {
    expect(codes(preview({ patches: [call], more: [SET] }))).toEqual([code, "warning no-value"]);
    expect(specs({ patches: [call], more: [SET] })["machinePool/c/infrastructure"].got[0]).toBe(theirs);
  });

  test.each([
    [{ patches: [calling()] }, "external-patch"],
    [{ patches: [calling({ validateTopologyExtension: "policy.config" })], more: [SET] }, "external-patch"],
    [{ patches: [calling({ generatePatchesExtension: "extra-variables.config" })], more: [SET] }, "external-patch"],
    [{ patches: [calling({ generatePatchesExtension: "extra" })], more: [SET] }, "bad-name"],
    [{ patches: [calling()], variables: [variable("theirs")], more: [SET] }, "duplicate-name"],
  ])("%# is refused", (input, code) => expect(failure(() => preview(input)).code).toBe(code));

  test("does not run without the handler that declares its variables", () => {
    const input = { patches: [calling({ discoverVariablesExtension: "other.config" })], more: [SET] };
    expect(preview(input, { skipExternal: true }).steps).toEqual([]);
  });

  test("may be skipped, with the variables that it might declare", () => {
    const result = preview({ patches: [calling()], variables: [], values: { theirs: 1 } }, { skipExternal: true });
    expect([result.items.length, ...codes(result)]).toEqual([
      9,
      "warning external-skipped",
      "warning external-skipped",
    ]);
  });
});

describe("the hooks", () => {
  const BASE = "/hooks.runtime.cluster.x-k8s.io/v1alpha1";
  const onPlane = patch([{ op: "remove", path: `${AT}/gone` }], { name: "plane", selector: PLANE });
  const hooks = new PatchHooks(
    toSources([patchSet("extra", { variables: VARIABLES, patches: [...PATCHES, onPlane] })]),
  );
  const ask = (route, request) => {
    const body = utf8(typeof request === "string" ? request : JSON.stringify(request));
    return JSON.parse(replyTo(hooks, { path: `/base${BASE}/${route}`, body }, new AbortController().signal).body);
  };
  const item = (uid, holder, fieldPath, kind, variables = {}) => ({
    uid,
    holderReference: { kind: holder, fieldPath },
    object: { apiVersion: "example.com/v1", kind, spec: { template: { spec: {} } } },
    variables: settings(variables),
  });
  const worker = (variables) =>
    item("w", "MachineDeployment", "spec.template.spec.infrastructureRef", "MachineTemplate", variables);

  test("charge each item for the variables that it is given", () => {
    const variables = Array.from({ length: 200 }, (_, index) => ({ name: `v${index}` }));
    const items = Array(100).fill(item("i", "Cluster", "spec.infrastructureRef", "OtherTemplate"));
    const tight = new PatchHooks(toSources([patchSet("extra", { patches: [onPlane] })]), { limits: { steps: 10_000 } });
    const answer = (request) => tight.answer(`${BASE}/generatepatches/extra`, JSON.stringify(request));
    expect(answer({ items })).toEqual({ items: [] });
    expect(failure(() => answer({ items, variables })).code).toBe("limit");
  });

  test("name their handlers and variables", () => {
    expect(ask("discovery", { kind: "DiscoveryRequest" }).handlers).toMatchObject([
      { name: "extra", requestHook: { apiVersion: BASE.slice(1), hook: "GeneratePatches" }, failurePolicy: "Fail" },
      { name: "extra-variables", requestHook: { hook: "DiscoverVariables" } },
    ]);
    expect(ask("discovervariables/extra-variables", {})).toEqual({ status: "Success", variables: VARIABLES });
  });

  test("answer with plain JSON Patch for the items that change", () => {
    const items = [
      item("s", "Cluster", "spec.infrastructureRef", "SiteTemplate"),
      item("m", "Plane", "spec.machineTemplate.infrastructureRef", "MachineTemplate"),
      worker({ theirs: "own", builtin: { machineDeployment: { class: "any" } } }),
    ];
    const answer = ask("generatepatches/extra", { variables: settings({ theirs: "wide" }), items });
    const operations = (theirs) => [
      { op: "add", path: `${AT}/got`, value: [theirs, "<no value>"] },
      { op: "add", path: `${AT}/got/-`, value: "é" },
    ];
    expect(
      answer.items.map(({ uid, patchType, patch }) => [uid, patchType, JSON.parse(Buffer.from(patch, "base64"))]),
    ).toEqual([
      ["m", "JSONPatch", operations("wide")],
      ["w", "JSONPatch", operations("own")],
    ]);
  });

  test.each([
    ["{", "malformed"],
    ["", "a JSON object"],
    ["[]", "a JSON object"],
    [`${"[".repeat(2000)}${"]".repeat(2000)}`, "too deep"],
    [{ kind: "ValidateTopologyRequest" }, "must be GeneratePatchesRequest"],
    [{}, "`items` must be a list"],
    [{ items: [null] }, "items[0] has no uid"],
    [{ items: [], variables: [1] }, "names and values"],
    [{ items: [], variables: settings({ builtin: 1 }) }, "must be a map"],
    [{ items: [item("a", "Pod", "spec.infrastructureRef", "SiteTemplate")] }, "no place of a template"],
    [{ items: [worker()] }, "builtin.machineDeployment.class"],
    [
      { items: [item("p", "Cluster", "spec.controlPlaneRef", "PlaneTemplate")] },
      'the patch "plane" fails on controlPlane',
    ],
  ])("%#: a bad request is a failure", (request, message) => {
    expect(ask("generatepatches/extra", request)).toEqual({
      status: "Failure",
      message: expect.stringContaining(message),
    });
  });

  test.each(["generatepatches/other", "discovervariables/extra", "discovery/extra"])("%s is no handler", (route) => {
    expect(ask(route, {})).toEqual({ status: "Failure", message: expect.stringContaining("no handler") });
  });

  test.each([
    [[], "empty"],
    [[{ ...SET, apiVersion: "kwhen/v2" }], "spec"],
    [[patchSet("Extra", {})], "bad-name"],
    [[patchSet("n".repeat(54), {})], "bad-name"],
    [[patchSet("extra", { patches: [calling()] })], "unknown-field"],
    [[patchSet("extra")], "missing-field"],
    [[SET, patchSet("extra-variables", {})], "duplicate-name"],
  ])("%#: a bad PatchSet is refused", (sets, code) =>
    expect(failure(() => new PatchHooks(toSources(sets))).code).toBe(code),
  );
});
