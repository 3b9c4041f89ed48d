import { describe, expect, test } from "vitest";
import { comparePatches } from "../../../../src/index.js";
import { formatPatchComparison } from "../../../../src/report/patch-comparison.js";
import { noPaint } from "../../../../src/report/terminal.js";
import { add, AT, codes, documents, file, patch } from "./support.js";

const KUBEADM = { apiVersion: "controlplane.cluster.x-k8s.io/v1beta2", kind: "KubeadmControlPlaneTemplate" };
const kubeadm = ({ clusterClass, plane }) =>
  [plane, clusterClass.spec.controlPlane.templateRef].map((one) => Object.assign(one, KUBEADM));
const version = (name, ...edits) => file(name, ...documents({ edit: (all) => edits.forEach((edit) => edit(all)) }));
const compare = (edit, base = kubeadm, options) =>
  comparePatches([version("new.yaml", base, edit)], [version("old.yaml", base)], options);
const effects = ({ machines }) => Object.fromEntries(machines.map((one) => [one.machines, one.effect]));
const changes = (result) =>
  result.changes.map(({ target, change, paths }) => [target, change, ...paths].join(" ").trim());
const topology = (all) => all.cluster.spec.topology;
const config = (kubeadmConfigSpec) => (all) => (all.plane.spec.template.spec = { kubeadmConfigSpec });
const [A, B, POOL] = ["machineDeployment/a", "machineDeployment/b", "machinePool/c"];
const retype = (template, reference, fields) => (all) => {
  all.retyped = { ...all[template], ...fields };
  Object.assign(reference(all.clusterClass.spec).templateRef, fields);
};
const ofA = (part) => (spec) => spec.workers.machineDeployments[0][part];

describe("which machines roll", () => {
  test.each([
    ["nothing", () => {}, {}],
    ["the infrastructure cluster", (all) => (all.site.spec.template.spec.size = 2), {}],
    [
      "a machine template",
      (all) => (all.machine.spec.template.spec.a = 1),
      { controlPlane: "roll", [A]: "roll", [B]: "roll", [POOL]: "depends" },
    ],
    [
      "a label in a spec",
      (all) => (all.boot.spec.template.metadata = { labels: { a: "b" } }),
      { [A]: "roll", [B]: "roll", [POOL]: "depends" },
    ],
    ["a template's own label", (all) => (all.boot.metadata.labels = { a: "b" }), {}],
    [
      "an empty list",
      (all) => (all.boot.spec.template.spec.files = []),
      { [A]: "depends", [B]: "depends", [POOL]: "depends" },
    ],
    [
      "a template's name",
      (all) => (all.site.metadata.name = all.clusterClass.spec.infrastructure.templateRef.name = "v2"),
      {},
    ],
    ["kubeadm's files", config({ files: [{ path: "/a" }] }), { controlPlane: "roll" }],
    ["no taints", config({ joinConfiguration: { nodeRegistration: { taints: [] } } }), { controlPlane: "roll" }],
    [
      "DNS and defaults",
      config({ clusterConfiguration: { dns: { imageTag: "1" } }, format: "cloud-config", files: [] }),
      { controlPlane: "stay" },
    ],
    ["kubeadm init", config({ initConfiguration: { skipPhases: ["a"] } }), { controlPlane: "depends" }],
    ["remediation", (all) => (all.plane.spec.template.spec.remediation = { maxRetry: 1 }), { controlPlane: "stay" }],
    [
      "the version",
      (all) => (topology(all).version = "v1.34.0"),
      { controlPlane: "roll", [A]: "roll", [B]: "roll", [POOL]: "depends" },
    ],
    [
      "a class's failure domain",
      (all) => (all.clusterClass.spec.workers.machineDeployments[1].failureDomain = "z"),
      { [B]: "roll" },
    ],
    [
      "rollout.after",
      (all) => (topology(all).controlPlane = { rollout: { after: "2030-01-01T00:00:00Z" } }),
      { controlPlane: "roll" },
    ],
    [
      "a worker's name",
      (all) => (topology(all).workers.machineDeployments[0].name = "n"),
      { "machineDeployment/n": "created", [A]: "deleted" },
    ],
    ["a bootstrap kind", retype("boot", ofA("bootstrap"), { kind: "OtherTemplate" }), { [A]: "roll" }],
    ["a machine's kind", retype("machine", ofA("infrastructure"), { kind: "OtherTemplate" }), { [A]: "refused" }],
    [
      "the site's kind",
      retype("site", (spec) => spec.infrastructure, { kind: "OtherTemplate" }),
      { infrastructureCluster: "refused" },
    ],
    [
      "machineInfrastructure",
      (all) => delete all.clusterClass.spec.controlPlane.machineInfrastructure,
      { controlPlane: "refused" },
    ],
  ])("%s", (_, edit, wanted) => expect(effects(compare(edit))).toEqual(wanted));

  test("another control plane's provider decides, and OnDelete waits", () => {
    const onDelete = (all) =>
      (topology(all).workers.machineDeployments[0].rollout = { strategy: { type: "OnDelete" } });
    const result = compare((all) => (all.machine.spec.template.spec.a = 1), onDelete);
    expect(effects(result)).toEqual({ controlPlane: "depends", [A]: "depends", [B]: "roll", [POOL]: "depends" });
  });
});

describe("changes", () => {
  const resize = (all) => (all.site.spec.template.spec.size = 2);
  const failing = (all) => (all.clusterClass.spec.patches = [patch([{ op: "remove", path: `${AT}/absent` }])]);
  const named = (name) => (all) => (all.cluster.metadata.name = name);

  test("have their values only with `diff`", () => {
    expect(formatPatchComparison(compare(resize), noPaint)).toBe(
      `default/shop\n  infrastructureCluster\n    ${AT}/size\n\n1 of 1 Cluster changed`,
    );
    expect(compare(resize, kubeadm, { diff: true }).changes[0].changes).toEqual([
      { path: `${AT}/size`, before: 1, after: 2 },
    ]);
    expect(compare(resize, kubeadm, { target: "controlPlane" }).changes).toEqual([]);
  });

  test("can be narrowed to the topology", () => {
    const edit = (all) => (topology(all).version = `v1.99.${(all.site.spec.template.spec.size = 2)}`);
    expect(compare(edit, kubeadm, { target: "topology" }).changes.map(({ target }) => target)).toEqual(["topology"]);
  });

  test("leave out a renamed template whose old class is not given, with a warning", () => {
    let old;
    const now = version("new.yaml", ({ site, boot }) => (old = [boot, { ...site, metadata: { name: "v0" } }]));
    const { diagnostics } = comparePatches([now], [file("old.yaml", ...old)]);
    expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringMatching(/v0.* nothing is compared/)]);
  });

  test("include targets, Clusters and errors that come or go", () => {
    expect(changes(compare((all) => topology(all).workers.machinePools.pop()))).toEqual(
      ["bootstrap", "infrastructure"].map((part) => `${POOL}/${part} removed /spec`),
    );
    expect(changes(compare(named("lab")))).toEqual(["added", "removed"]);
    expect(changes(compare(named("lab"), kubeadm, { only: ["shop"] }))).toEqual(["removed"]);
    expect(changes(compare(failing))).toEqual(["fails"]);
    expect(changes(compare((all) => (all.clusterClass.spec.patches = []), failing))).toEqual(["mended"]);
  });

  test("are not known of a Cluster that fails on both sides", () => {
    const result = compare(resize, failing);
    expect(formatPatchComparison(result, noPaint)).toContain("1 not compared");
    expect(codes(result)).toEqual(["error missing-path"]);
  });

  test("pair flavours by the ends of their paths, and never by elimination", () => {
    const before = [version("old/a/c.yaml"), version("old/b/c.yaml"), version("old/gone.yaml", resize)];
    const now = [version("new/b/c.yaml", resize), version("new/a/c.yaml"), version("new/come.yaml", resize)];
    expect(comparePatches(now, before).changes.map((one) => `${one.clusterFile} ${one.change}`)).toEqual([
      "new/b/c.yaml changed",
      "new/come.yaml added",
      "old/gone.yaml removed",
    ]);
  });

  test("follow an earlier library", () => {
    const library = (body) => ({
      apiVersion: "kwhen/v1",
      kind: "RuleLibrary",
      metadata: { name: "site" },
      spec: { functions: [{ name: "siteSize", body: String(body) }] },
    });
    const input = file("all.yaml", ...documents({ patches: [patch([add("size", { expression: "siteSize()" })])] }));
    const result = comparePatches([input], [file("old.yaml", library(2))], {
      libraries: [file("lib.yaml", library(3))],
    });
    expect(changes(result)).toEqual([`infrastructureCluster changed ${AT}/size`]);
  });

  test("a baseline that nothing is compared with is refused", () => {
    const [clusterClass] = documents();
    const against = (object) => () => comparePatches([version("new.yaml")], [file("old.yaml", object)]);
    expect(against({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } })).toThrow("holds nothing");
    expect(against({ ...clusterClass, metadata: { name: "renamed" } })).toThrow(
      "no Cluster uses a class of the baseline",
    );
  });
});
