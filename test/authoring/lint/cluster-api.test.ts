import { describe, expect, test } from "vitest";
import { brief, findings } from "./support.js";

/** Its own lines start at 8. */
const proxy = (lines) => `apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: mesh}
spec:
  clusterSelector: {}
  repoURL: https://charts.example.com
  chartName: mesh
${lines.replaceAll(/^/gm, "  ")}
`;

describe("a HelmChartProxy", () => {
  test.each([
    ["versionMap:\n  v1.30+: 2.0.0\n  v1.27-v1.29: 1.0.0", []],
    ["versionMap:\n  v1.30: 2.0.0\n  v1.31: 2.1.0\n  v1.30.2-v1.31.4: 3.0.0", ["11 unreachable-outcome"]],
    ["versionMap:\n  v1.30: 2.0.0\n  v1.28: 1.0.0", ["8 uncovered-values"]],
    ["versionMap:\n  v1.30: 2.0.0\n  v1.28: 1.0.0\nversion: 1.5.0", []],
    ["versionMap:\n  v1.30: 2.0.0\n  nine: 1.5.0\n  v1.28: 1.0.0", ["10 bad-range"]],
    ["versionMap:\n  - 1.0.0: v1.30-v1.28", ["9 never-true"]],
    ["versionMap:\n  '<= v1.26': 1.0.0\n  v1.28: 2.0.0", ["8 uncovered-values"]],
    ["versionMap:\n  v1.26: 1.0.0\n  v1.28+: 2.0.0", ["8 uncovered-values"]],
    ["valuesTemplate: 'name: {{ .Clustr.metadata.name }}'", ["8 unknown-name"]],
    ["versionTemplate: '{{ versionGte 1 2 }}'\nversionExpression: kubernets", ["8 unknown-function", "9 unknown-name"]],
    ["version: {{ .Values.version }}\nversionMap: {{ toJson .Values.map }}\nvaluesTemplat: a", ["10 unknown-field"]],
  ])("%j", (lines, want) => expect(brief(proxy(lines))).toEqual(want));

  test("a hole has an example", () => {
    expect(findings(proxy("versionMap: {v1.30: 2.0.0, v1.28: 1.0.0}"))[0].message).toBe(
      "no entry holds when `kubernetes` is 1.29.0",
    );
  });
});

const PATCHES = (operation) => `  variables:
    - name: disk
      required: false
      schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}
  patches:
    - name: disks
      definitions:
        - selector: {apiVersion: example.com/v1, kind: ClusterTemplate, matchResources: {infrastructureCluster: true}}
          jsonPatches:
            - {path: /spec/template/spec/disk, ${operation}}
`;

const patchSet = (operation) =>
  `apiVersion: kwhen/v1\nkind: PatchSet\nmetadata: {name: disks}\nspec:\n${PATCHES(operation)}`;

test.each([
  ["op: add, valueFrom: {template: '{{ .disk.size }} {{ .builtin.cluster.name }}'}", []],
  [
    "op: add, valueFrom: {template: '{{ .dsk }} {{ .disk.sise }} {{ .builtin.clster }}'}",
    ["unknown-name", "unknown-name", "unknown-name"],
  ],
  ["op: add, with_items: '[{a: 1}]', valueFrom: {template: '{{ .a }} {{ .item.a }}'}", []],
  ["op: add, valueFrom: {expression: dsk}", ["unknown-name"]],
  ["op: add, when: disk.size > 2 and disk.size < 1, value: 1", ["never-true"]],
  ["op: add, when: disk.size == null, value: 1", []],
  ["op: move, value: 1", ["unknown-value"]],
])("a PatchSet with %s", (operation, want) =>
  expect(brief(patchSet(operation))).toEqual(want.map((code) => `14 ${code}`)),
);

test("a ClusterClass is checked, and told that it needs an extension", () => {
  const text = (operation) => `apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: shop}
spec:
${PATCHES(operation)}  infrastructure: {templateRef: {apiVersion: example.com/v1, kind: ClusterTemplate, name: a}}
  controlPlane: {templateRef: {apiVersion: example.com/v1, kind: PlaneTemplate, name: b}}
`;
  expect(findings(text("op: add, valueFrom: {variable: disk}"))).toEqual([]);
  expect(findings(text("op: concat, valueFrom: {variable: dsk}"))).toMatchObject([
    { code: "needs-extension", severity: "info" },
    { code: "unknown-name", severity: "error" },
  ]);
});
