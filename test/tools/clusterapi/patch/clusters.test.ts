import { describe, expect, test } from "vitest";
import { lint, previewPatches } from "../../../../src/index.js";
import { formatPatches } from "../../../../src/report/patch.js";
import { noPaint } from "../../../../src/report/terminal.js";
import {
  add,
  AT,
  BASE as SITE_SPEC,
  codes,
  documents,
  file,
  patch,
  patchSet,
  preview,
  settings,
  variable,
} from "./support.js";

const [CLASS, CLUSTER, ...TEMPLATES] = documents({
  patches: [patch([add("zone", { variable: "zone" })])],
  variables: [variable("zone", { type: "string" })],
});
const cluster = (name, zone, className = "base") => ({
  ...CLUSTER,
  metadata: { name },
  spec: {
    topology: { classRef: { name: className }, version: "v1.33.2", variables: settings(zone ? { zone } : {}) },
  },
});
const sized = (size) => [{ ...TEMPLATES[0], spec: { template: { spec: { size } } } }, ...TEMPLATES.slice(1)];
const BASE = file("class.yaml", CLASS, ...TEMPLATES);
const run = (sources, options) => previewPatches(sources, { target: "infrastructureCluster", ...options });
const field = (result, name) => result.items.map(({ cluster, spec }) => `${cluster} ${spec.template.spec[name]}`);
const messages = ({ diagnostics }) => diagnostics.map(({ message }) => message);

describe("several Clusters", () => {
  const fleet = [BASE, file("fleet.yaml", cluster("a", "x"), cluster("b", "y"))];

  test("each gets what it would get alone", () => {
    const alone = (one) => previewPatches([BASE, file("fleet.yaml", one)]).items;
    expect(previewPatches(fleet).items).toEqual([...alone(cluster("a", "x")), ...alone(cluster("b", "y"))]);
    expect(formatPatches(run(fleet), false, noPaint)).toMatch(/^# default\/a: infra[^]*\n---\n# default\/b: infra/);
  });

  test.each([
    ["a patch", [file("bad.yaml", cluster("bad"))], "unset-variable"],
    ["a variable", [file("bad.yaml", cluster("bad", 1))], "invalid-variable"],
    ["a missing class", [file("bad.yaml", cluster("bad", "z", "other"))], "missing-object"],
    ["a placeholder", [file("bad.yaml", cluster("${NAME}", "z"))], "placeholder"],
    ["twins in one file", [file("bad.yaml", cluster("bad", "y"), cluster("bad", "z"))], "duplicate-object"],
    [
      "the file of its class",
      [
        file("bad.yaml", cluster("bad", "z", "other")),
        file("other.yaml", { ...CLASS, metadata: { name: "other", labels: { a: "${A:=b}", c: "${C}" } } }),
      ],
      "placeholder",
    ],
  ])("an error in %s fails that Cluster alone", (_, sources, code) => {
    const result = run([...sources, ...fleet]);
    expect(field(result, "zone")).toEqual(["default/a x", "default/b y"]);
    expect(result.clusters.map(({ error }) => error?.code)).toEqual([code, undefined, undefined]);
    expect(codes(result)).toEqual([`error ${code}`]);
  });

  test("an error that several have is told once, with their names", () => {
    const result = run([BASE, file("fleet.yaml", ..."abcde".split("").map((name) => cluster(name)))]);
    expect(messages(result)).toEqual([
      expect.stringMatching(/^default\/a, default\/b, default\/c and 2 more: the patch/),
    ]);
  });

  test("a broken file or PatchSet that none uses is still an error", () => {
    for (const broken of [{ name: "x.yaml", text: "a: [" }, file("x.yaml", patchSet("Bad Name", { patches: [] }))]) {
      const result = run([...fleet, broken]);
      expect([result.items.length, result.diagnostics[0].severity]).toEqual([2, "error"]);
    }
  });

  test("one without a topology is passed over, unless there is no other", () => {
    const plain = file("plain.yaml", { ...CLUSTER, metadata: { name: "${NAME}" }, spec: {} });
    expect(codes(run([...fleet, plain]))).toEqual(["info no-topology"]);
    expect(() => run([BASE, plain], { placeholders: { NAME: "a" } })).toThrow("names no ClusterClass");
  });

  test("`only` takes a name, a namespace with it, or a file", () => {
    const sources = [...fleet, file("c.yaml", cluster("c", "z")), file("d.yaml", cluster("${NAME}", "z"))];
    sources.push(file("other.yaml", { ...CLASS, metadata: { name: "${CLASS}" } }));
    const result = run(sources, { only: ["default/b", "c.yaml"] });
    expect([field(result, "zone"), codes(result)]).toEqual([["default/b y", "default/c z"], []]);
    expect(field(run(sources, { only: ["a"] }), "zone")).toEqual(["default/a x"]);
    expect(() => run(fleet, { only: ["a", "shop"] })).toThrow(expect.objectContaining({ hint: "use one of: a, b" }));
  });

  test("a target need only be in one of them", () => {
    const target = "machinePool/c/bootstrap";
    const withPool = {
      ...CLUSTER,
      spec: { topology: { ...CLUSTER.spec.topology, variables: settings({ zone: "z" }) } },
    };
    expect(run([...fleet, file("shop.yaml", withPool)], { target }).items).toMatchObject([{ cluster: "default/shop" }]);
    expect(() => run(fleet, { target })).toThrow("no Cluster has the target");
  });
});

describe("one name in several files", () => {
  const shop = cluster("shop", "x");

  test("Clusters are told apart by file, and a copy counts once", () => {
    const result = run([BASE, file("a.yaml", shop), file("b.yaml", cluster("shop", "y")), file("copy.yaml", shop)]);
    expect(result.clusters.map(({ label }) => label)).toEqual(["default/shop (a.yaml)", "default/shop (b.yaml)"]);
    expect(result.items.map(({ clusterFile }) => clusterFile)).toEqual(["a.yaml", "b.yaml"]);
  });

  test("a reference gets what is in its file or its folder, and a note says so", () => {
    const inFiles = [1, 2].map((size) => file(`${size}.yaml`, shop, CLASS, ...sized(size)));
    const inFolders = [1, 2].flatMap((size) =>
      [shop, CLASS, ...sized(size)].map((one, index) => file(`${size}/${index}.yaml`, one)),
    );
    for (const result of [run(inFiles), run(inFolders)]) {
      expect([field(result, "size"), codes(result)]).toEqual([
        ["default/shop 1", "default/shop 2"],
        ["info same-name"],
      ]);
    }
  });

  test("where places do not decide, nothing is guessed", () => {
    const other = { ...CLASS, spec: { ...CLASS.spec, patches: [] } };
    expect(() => run([BASE, file("b.yaml", other), file("c.yaml", shop)])).toThrow(
      "class.yaml:1, b.yaml:1, and they differ",
    );
    const copies = [1, 2].map((size) => file(`${size}.yaml`, CLASS, ...sized(size)));
    expect(() => run([...copies, file("c.yaml", shop)])).toThrow("their templates differ");
  });
});

describe("after a skipped extension", () => {
  const external = { name: "outer", external: { generatePatchesExtension: "one.two" } };
  const late = (op, path) => patch([{ op, path: `${AT}/${path}`, value: [1] }]);
  const skipping = (...patches) => preview({ patches }, { skipExternal: true });

  test.each([
    ["add", "files/-", { files: [[1]] }],
    ["add", "a/b/0", { a: { b: [[1]] } }],
    ["add", "nothing/__proto__/b", { nothing: { ["__proto__"]: { b: [1] } } }],
    ["concat", "a/b", { a: { b: [1] } }],
    ["replace", "tags/b", { tags: { a: "b", b: [1] } }],
    ["remove", "tags/b", {}],
  ])("%s at %s assumes what is missing", (op, path, changed) => {
    const result = skipping(external, late(op, path));
    expect(codes(result).filter((code) => !/external-skipped|needs-extension/.test(code))).toEqual([
      "warning assumed-path",
    ]);
    expect(result.items[0].spec.template.spec).toEqual({ ...SITE_SPEC, ...changed });
  });

  test("nothing is assumed before it, where the path is there, or where another value is in the way", () => {
    expect(codes(skipping(late("add", "absent/a"), external))).toContain("error missing-path");
    expect(codes(skipping(external, late("replace", "nothing")))).toEqual(["warning external-skipped"]);
    expect(codes(skipping(external, late("add", "size/a/b")))).toContain("error missing-path");
    const validating = { name: "outer", external: { validateTopologyExtension: "one.two" } };
    expect(codes(skipping(validating, late("add", "absent/a")))).toContain("error missing-path");
  });
});

describe("lint checks a Cluster against its class", () => {
  const errors = (...sources) => codes(lint(sources)).filter((code) => code.startsWith("error"));
  const needy = { ...CLASS, spec: { ...CLASS.spec, variables: [variable("zone", { type: "string" }, true)] } };

  test.each([
    ["x", []],
    [1, ["error invalid-variable"]],
    [undefined, ["error missing-variable"]],
    ["${ZONE}", ["error placeholder"]],
  ])("with the value %j", (zone, wanted) => {
    expect(errors(file("class.yaml", needy), file("c.yaml", cluster("a", zone)))).toEqual(wanted);
  });

  test("but not without it, nor for a variable that an extension may declare", () => {
    expect(errors(file("class.yaml", CLASS), file("c.yaml", cluster("a", 1, "other")))).toEqual([]);
    const patches = [{ name: "e", external: { generatePatchesExtension: "a.b", discoverVariablesExtension: "c.b" } }];
    const open = { ...CLASS, spec: { ...CLASS.spec, variables: [], patches } };
    expect(errors(file("class.yaml", open), file("c.yaml", cluster("a", 1)))).toEqual([]);
  });
});
