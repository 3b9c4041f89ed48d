export const source = (name, content) => ({
  name,
  text: typeof content === "string" ? content : JSON.stringify(content, null, 1),
});

/** A CRD for `Widget`, whose `spec` has these properties. */
export function widgets(properties = { size: { type: "integer" } }, { version, ...spec } = {}) {
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, ...version }],
      ...spec,
    },
  };
}

export const widget = (spec = {}, more = {}) => ({
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "a" },
  spec,
  ...more,
});

/** Each problem as `reason field`. */
export const brief = (problems) => problems.map(({ reason, field }) => `${reason} ${field}`.trim());
