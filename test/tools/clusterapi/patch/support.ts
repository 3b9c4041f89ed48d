// A small class with every kind of target, which each test varies. Documents are written as JSON.
import { previewPatches } from "../../../../src/tools/clusterapi/patch/index.js";

const API = "example.com/v1";
const templateRef = (kind) => ({ templateRef: { apiVersion: API, kind, name: "base" } });
const template = (kind, spec) => ({ apiVersion: API, kind, metadata: { name: "base" }, spec });
const workerClass = (name) => ({
  class: name,
  bootstrap: templateRef("BootTemplate"),
  infrastructure: templateRef("MachineTemplate"),
});

export const AT = "/spec/template/spec";
export const BASE = { size: 1, words: ["a"], empty: [], pairs: [["a", "b"]], tags: { a: "b" }, nothing: null };

export const selector = (kind, matchResources) => ({ apiVersion: API, kind, matchResources });
const SITE = selector("SiteTemplate", { infrastructureCluster: true });
export const PLANE = selector("PlaneTemplate", { controlPlane: true });
export const ALL_MACHINES = selector("MachineTemplate", {
  controlPlane: true,
  machineDeploymentClass: { names: ["*"] },
  machinePoolClass: { names: ["*"] },
});

export const variable = (name, schema = { "x-kubernetes-preserve-unknown-fields": true }, required = false) => ({
  name,
  required,
  schema: { openAPIV3Schema: schema },
});
export const settings = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
export const patch = (jsonPatches, { selector = SITE, definition, ...more } = {}) => ({
  name: "p",
  definitions: [{ selector, jsonPatches, ...definition }],
  ...more,
});
export const add = (path, valueFrom, more) => ({ op: "add", path: `${AT}/${path}`, valueFrom, ...more });
export const patchSet = (name, spec) => ({ apiVersion: "kwhen/v1", kind: "PatchSet", metadata: { name }, spec });
export const toSources = (documents) => [
  { name: "input.yaml", text: documents.map((document) => JSON.stringify(document, null, 1)).join("\n---\n") },
];

/**
 * `values` declares variables that take anything, and sets those that are not undefined. `edit` may change any
 * document.
 */
export function documents({
  patches = [],
  values = {},
  variables = Object.keys(values).map((name) => variable(name)),
  topology,
  more = [],
  edit,
} = {}) {
  const all = {
    clusterClass: {
      apiVersion: "cluster.x-k8s.io/v1beta2",
      kind: "ClusterClass",
      metadata: { name: "base" },
      spec: {
        infrastructure: templateRef("SiteTemplate"),
        controlPlane: { ...templateRef("PlaneTemplate"), machineInfrastructure: templateRef("MachineTemplate") },
        workers: {
          machineDeployments: [workerClass("small-x86"), workerClass("large-arm")],
          machinePools: [workerClass("small-x86")],
        },
        variables,
        patches,
      },
    },
    cluster: {
      apiVersion: "cluster.x-k8s.io/v1beta2",
      kind: "Cluster",
      metadata: { name: "shop" },
      spec: {
        topology: {
          classRef: { name: "base" },
          version: "v1.33.2",
          variables: settings(values).filter(({ value }) => value !== undefined),
          workers: {
            machineDeployments: [
              { name: "a", class: "small-x86" },
              { name: "b", class: "large-arm" },
            ],
            machinePools: [{ name: "c", class: "small-x86" }],
          },
          ...topology,
        },
      },
    },
    site: template("SiteTemplate", { template: { spec: BASE } }),
    plane: template("PlaneTemplate", { template: { spec: {} } }),
    boot: template("BootTemplate", { template: { spec: {} } }),
    machine: template("MachineTemplate", { template: { spec: {} } }),
  };
  const copy = JSON.parse(JSON.stringify(all));
  edit?.(copy);
  return [...Object.values(copy), ...more];
}

export const preview = (input, options) => previewPatches(toSources(documents(input)), options);

/** Each target's `spec.template.spec`. It throws the first error. */
export function specs(input, options) {
  const { items, diagnostics } = preview(input, options);
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error) throw error;
  return Object.fromEntries(items.map(({ target, spec }) => [target, spec.template.spec]));
}

export const site = (operations, values, more) =>
  specs({ patches: [patch(operations, more)], values }).infrastructureCluster;
export const codes = ({ diagnostics }) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);
export const file = (name, ...objects) => ({ ...toSources(objects)[0], name });
