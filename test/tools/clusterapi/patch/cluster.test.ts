import { describe, expect, test } from "vitest";
import { formatPatches } from "../../../../src/report/patch.js";
import { noPaint } from "../../../../src/report/terminal.js";
import { kwhen } from "../../../support/cli.js";
import { failure } from "../../../support/errors.js";
import { add, ALL_MACHINES, AT, codes, documents, patch, PLANE, preview, specs, toSources } from "./support.js";

const COMMON = { "cluster.x-k8s.io/cluster-name": "shop", "topology.cluster.x-k8s.io/owned": "" };
const set = (path, value = 1) => ({ op: "add", path, value });
const showBuiltin = [patch([add("builtin", { expression: "builtin" })], { selector: ALL_MACHINES })];
const builtins = (edit) => Object.values(specs({ patches: showBuiltin, edit })).flatMap(({ builtin }) => builtin ?? []);

describe("builtin", () => {
  test("has each target's own part, without what is unset", () => {
    const [plane, deployment, , pool] = builtins(({ cluster, clusterClass, plane }) => {
      cluster.metadata.annotations = { "kubectl.kubernetes.io/last-applied-configuration": "{}" };
      cluster.spec.clusterNetwork = { pods: { cidrBlocks: ["10.0.0.0/16"] } };
      Object.assign(cluster.spec.topology, {
        version: "1.33.2",
        controlPlane: { replicas: 0, metadata: { labels: { c: "topology" } } },
      });
      clusterClass.spec.controlPlane.metadata = { labels: { b: "class", c: "class" } };
      plane.spec.template.metadata = { labels: { a: "template", b: "template" } };
    });
    expect(plane).toEqual({
      cluster: {
        name: "shop",
        namespace: "default",
        metadata: { labels: COMMON },
        topology: {
          version: "v1.33.2",
          class: "base",
          classNamespace: "default",
          classRef: { name: "base", namespace: "default" },
        },
        network: { pods: ["10.0.0.0/16"] },
      },
      controlPlane: {
        name: "shop-xxxxx",
        version: "v1.33.2",
        replicas: 0,
        machineTemplate: { infrastructureRef: { name: "shop-xxxxx" } },
        metadata: {
          labels: { a: "template", b: "class", c: "topology", ...COMMON },
          annotations: {
            "cluster.x-k8s.io/cloned-from-groupkind": "PlaneTemplate.example.com",
            "cluster.x-k8s.io/cloned-from-name": "base",
          },
        },
      },
    });
    expect(deployment.machineDeployment).toEqual({
      name: "shop-a-xxxxx",
      version: "v1.33.2",
      class: "small-x86",
      topologyName: "a",
      metadata: { labels: { ...COMMON, "topology.cluster.x-k8s.io/deployment-name": "a" } },
      bootstrap: { configRef: { name: "shop-a-xxxxx" } },
      infrastructureRef: { name: "shop-a-xxxxx" },
    });
    expect(Object.keys(pool)).toEqual(["cluster", "machinePool"]);
  });

  test("follows a name template, cuts a long name, and says when a random part shows", () => {
    const [plane, deployment] = builtins(({ cluster, clusterClass }) => {
      cluster.metadata.name = "n".repeat(60);
      clusterClass.spec.workers.machineDeployments[0].naming = {
        template: "{{ .machineDeployment.topologyName }}-{{ .random }}",
      };
    });
    expect([plane.controlPlane.name, deployment.machineDeployment.name]).toEqual([`${"n".repeat(58)}xxxxx`, "a-xxxxx"]);
    expect(codes(preview({ patches: showBuiltin }))).toContain("info random-name");
    expect(codes(preview({ patches: [patch([set(`${AT}/image`, "ami-xxxxx")], { selector: PLANE })] }))).toEqual([]);
  });
});

test("v1beta1 gives what v1beta2 does", () => {
  const toV1beta1 = ({ cluster, clusterClass }) => {
    cluster.apiVersion = clusterClass.apiVersion = "cluster.x-k8s.io/v1beta1";
    Object.assign(cluster.spec.topology, { classRef: undefined, class: "base" });
    const spec = (clusterClass.spec = JSON.parse(JSON.stringify(clusterClass.spec).replaceAll("templateRef", "ref")));
    for (const [list, classes] of Object.entries(spec.workers))
      spec.workers[list] = classes.map(({ class: name, ...template }) => ({ class: name, template }));
  };
  expect(builtins(toV1beta1)).toEqual(builtins());
});

describe("Cluster API's own metadata", () => {
  const label = set("/spec/template/metadata/labels/mine", "yes");

  test("is there to add to, even without a spec, and is left out of the result", () => {
    const { items } = preview({ patches: [patch([label])], edit: ({ site }) => delete site.spec });
    expect(items[0].spec).toEqual({ template: { metadata: { labels: { mine: "yes" } } } });
  });

  test("does not hide what the template says", () => {
    const metadata = { labels: { tier: "template" }, annotations: {} };
    const topology = { controlPlane: { metadata: { labels: { tier: "topology", other: "topology" } } } };
    const { items } = preview(
      { topology, edit: ({ plane }) => (plane.spec.template.metadata = metadata) },
      { target: "controlPlane", diff: true },
    );
    expect(items).toMatchObject([{ changes: [] }]);
    expect(items[0].spec.template.metadata).toEqual(metadata);
  });

  test("is not in a machine's template", () => {
    expect(failure(() => specs({ patches: [patch([label], { selector: ALL_MACHINES })] })).message).toContain(
      'has no "metadata"',
    );
  });
});

test.each([
  [set(`${AT}/version`), {}, ["warning overwritten-field"]],
  [set(`${AT}/replicas`), { replicas: 3 }, ["warning overwritten-field"]],
  [set(`${AT}/replicas`), {}, ["info overwritten-field"]],
  [
    set(`${AT}/machineTemplate`, { spec: { deletion: { nodeDrainTimeoutSeconds: 1 } } }),
    { deletion: { nodeDrainTimeoutSeconds: 5 } },
    ["warning overwritten-field"],
  ],
  [set(`${AT}/machineTemplate`, { other: 1 }), {}, []],
  [set(`${AT}/versions`), {}, []],
  [set("/spec/note"), {}, ["warning unused-field"]],
])("on a control plane, %j with %j gives %j", (operation, controlPlane, wanted) => {
  expect(codes(preview({ patches: [patch([operation], { selector: PLANE })], topology: { controlPlane } }))).toEqual(
    wanted,
  );
});

describe("a provider's CRD", () => {
  const object = (properties) => ({ type: "object", properties });
  const crd = (fields, version) => ({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "planetemplates.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "PlaneTemplate", plural: "planetemplates" },
      versions: [
        {
          name: "v1",
          served: true,
          storage: true,
          ...version,
          schema: { openAPIV3Schema: object({ spec: object({ template: object({ spec: object(fields) }) }) }) },
        },
      ],
    },
  });
  const ports = { type: "array", items: { type: "integer" }, default: [80] };
  const input = (operation, ...more) => ({ patches: [patch([operation], { selector: PLANE })], more });

  test("does not miss a required field in a map that a skipped extension is taken to add", () => {
    const network = { ...object({ name: { type: "string" }, mtu: { type: "integer" } }), required: ["name"] };
    const codesFor = (value) => {
      const { patches, more } = input({ op: "add", path: `${AT}/network/mtu`, value }, crd({ network }));
      const external = { name: "outer", external: { generatePatchesExtension: "one.two" } };
      return codes(preview({ patches: [external, ...patches], more }, { skipExternal: true }));
    };
    expect(codesFor(1500)).toEqual(["warning external-skipped", "warning assumed-path"]);
    expect(codesFor("large")).toContain("error invalid-result");
  });

  test("gives its defaults before patching", () => {
    expect(failure(() => specs(input(set(`${AT}/ports/-`)))).code).toBe("missing-path");
    expect(specs(input(set(`${AT}/ports/-`), crd({ ports }))).controlPlane).toEqual({ ports: [80, 1] });
  });

  test.each([set(`${AT}/ports/-`, "text"), set(`${AT}/prots`)])(
    "refuses the result of %j, at that operation",
    (operation) => {
      const { items, diagnostics } = preview(input(operation, crd({ ports }))).toJSON();
      expect(items).toEqual([]);
      expect(diagnostics).toMatchObject([
        { code: "invalid-result", message: expect.stringContaining('last changed by the patch "p"') },
      ]);
    },
  );

  test("passes on its warnings, and must itself be valid", () => {
    expect(codes(preview({ more: [crd({}, { deprecated: true })] }))).toEqual(["warning crd-warning"]);
    expect(failure(() => preview({ more: [crd({}, { name: "v2" })] })).code).toBe("invalid-template");
    expect(failure(() => preview({ more: [crd({ ports: {} })] })).code).toBe("bad-schema");
  });
});

describe("the report", () => {
  const patches = [
    patch([set(`${AT}/tags/a`, "\x1b[31m"), { ...set(`${AT}/size`), with_items: "[1]", when: "item > 1" }]),
    patch([set(`${AT}/size`)], { name: "off", enabledIf: "no" }),
    patch([set(`${AT}/size`)], { name: "other", selector: PLANE }),
  ];
  const report = (input, options) =>
    formatPatches(preview(input, options), options.explain, noPaint).replaceAll(/:\d+\)/g, ")");

  test("explains a diff", () => {
    expect(report({ patches }, { target: "infrastructureCluster", diff: true, explain: true })).toMatchInlineSnapshot(`
      "# infrastructureCluster
      #   applied p: add /spec/template/spec/tags/a (input.yaml)
      #   skipped p, item 0: \`when\` does not hold (input.yaml)
      #     item > 1 → false
      #       item → 1
      #   skipped off: \`enabledIf\` gave "no" (input.yaml)
      #   no selector matches in: other
      /spec/template/spec/tags/a
      - b
      + "\\e[31m""
    `);
  });

  test("has a document for each target, and says when nothing changed", () => {
    expect(report({}, {}).split("\n---\n")).toHaveLength(9);
    expect(report({}, { diff: true })).toBe("# no patch changes anything");
  });

  test("explains the way to a failure", () => {
    const failing = { patches: [patch([set(`${AT}/size`), set(`${AT}/a/b`)])] };
    expect(report(failing, { explain: true })).toBe(
      `# infrastructureCluster\n#   applied p: add ${AT}/size (input.yaml)`,
    );
    expect(preview(failing, { explain: true }).toJSON().steps).toMatchObject([
      { patch: "p", outcome: "applied", file: "input.yaml" },
    ]);
  });

  test("an unknown target is refused", () => {
    expect(failure(() => preview({}, { target: "controlplane" })).hint).toBe("did you mean `controlPlane`?");
  });
});

test.each([
  [`${AT}/size`, 0],
  ["/metadata/name", 2],
  [`${AT}/a/b`, 3],
])("the command, with a patch at %s, exits with %i", (path, status) => {
  const result = kwhen(["patch", "-"], { input: toSources(documents({ patches: [patch([set(path)])] }))[0].text });
  expect([result.status, result.stdout !== "", result.stderr !== ""]).toEqual([status, status === 0, status !== 0]);
});
