// A case is a CRD, with the resources to create and the updates to make. Text stands for the YAML that it holds.
import { parseYaml } from "../../../../src/base/yaml/parse.js";

export const yaml = (text) => (typeof text === "string" ? parseYaml({ name: "case", text }) : text);

/** The names are filled in by `numbered`. `version`, `spec` and `metadata` add to the CRD's own. */
export function withRoot(name, root, { version = {}, spec = {}, metadata = {}, creates = [], updates = [] } = {}) {
  const first = { name: "v1", served: true, storage: true, schema: { openAPIV3Schema: yaml(root) }, ...yaml(version) };
  return {
    name,
    metadata: yaml(metadata),
    spec: { scope: "Namespaced", versions: [first], ...yaml(spec) },
    creates: creates.map(yaml),
    updates: updates.map((pair) => pair.map(yaml)),
  };
}

/** For a schema of `spec`, and values of it. An update is a pair of the stored value and the new one. */
export function withSpec(name, schema, values = [], updates = []) {
  const asResource = (value) => ({ spec: yaml(value) });
  const root = { type: "object", properties: { spec: yaml(schema) } };
  return withRoot(name, root, {
    creates: values.map(asResource),
    updates: updates.map((pair) => pair.map(asResource)),
  });
}

/** Gives each case a group of its own, and so makes whole objects of it. */
export function numbered(topic, cases) {
  return cases.map(({ name, metadata, spec, creates, updates }, index) => {
    const { group = `case${index}.${topic}.example.com`, names = { kind: "Widget", plural: "widgets" } } = spec;
    const whole = (resource, name) => ({
      apiVersion: `${group}/v1`,
      kind: names.kind,
      metadata: { name },
      ...resource,
    });
    return {
      name,
      crd: {
        apiVersion: "apiextensions.k8s.io/v1",
        kind: "CustomResourceDefinition",
        metadata: { name: `${names.plural}.${group}`, ...metadata },
        spec: { group, names, ...spec },
      },
      creates: creates.map((resource) => whole(resource, "new")),
      updates: updates.map((pair, at) => pair.map((resource) => whole(resource, `stored${at}`))),
    };
  });
}

/** One item a line, so that rules need no escaping. */
export const lines = ({ raw }) =>
  raw[0]
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
